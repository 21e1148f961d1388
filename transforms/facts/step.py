"""The facts step."""

from dataclasses import replace

from transforms.facts.header import read_header
from transforms.facts.positions import find_positions
from transforms.metadata import Metadata
from transforms.records.analysis import Analysis


def read_facts(analysis: Analysis, metadata: Metadata) -> Analysis:
    """Fill in `facts` and `positions`, and note on the document the line that it was given."""
    facts = read_header(analysis, metadata.given(analysis.document))
    positions = find_positions(
        analysis.document.text, analysis.entities, facts.issuer, analysis.companies.fullest
    )
    document = replace(analysis.document, given=metadata.line_of(analysis.document))
    return replace(analysis, document=document, facts=facts, positions=positions)
