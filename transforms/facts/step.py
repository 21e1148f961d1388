"""The facts step."""

from dataclasses import replace

from transforms.facts.header import read_header
from transforms.facts.positions import find_positions
from transforms.metadata import Metadata
from transforms.records.analysis import Analysis


def read_facts(analysis: Analysis, metadata: Metadata) -> Analysis:
    """Fill in `facts` and `positions`."""
    facts = read_header(analysis, metadata.given(analysis.document))
    positions = find_positions(
        analysis.document.text, analysis.entities, facts.issuer, analysis.companies.fullest
    )
    return replace(analysis, facts=facts, positions=positions)
