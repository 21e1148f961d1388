"""The two steps that read facts: the header, and then what the text states."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from models.facts.model import FactsModel, Scale
from models.facts.questions import Claim, Questions
from models.facts.reading import Reading
from transforms.facts.forms.settled import with_notices
from transforms.facts.header import read_header
from transforms.facts.identifiers import numbers_after_names
from transforms.facts.positions import find_positions
from transforms.facts.reading import make_reading
from transforms.facts.relations import find_relations
from transforms.facts.stated import Stated
from transforms.metadata import Metadata
from transforms.records.analysis import Analysis, apply_late_step


def read_facts(analysis: Analysis, metadata: Metadata) -> Analysis:
    """Fill in `facts` and the companies' numbers, and note the document's line of metadata."""
    facts = read_header(analysis, metadata.given(analysis.document))
    document = replace(analysis.document, given=metadata.line_of(analysis.document))
    numbers = dict.fromkeys(numbers_after_names(document.text, analysis.entities))
    companies = replace(analysis.companies, identifiers=(*analysis.companies.identifiers, *numbers))
    return replace(analysis, document=document, facts=facts, companies=companies)


def read_statements(analyses: Sequence[Analysis], model: FactsModel) -> list[Analysis]:
    """Fill in `positions` and `relations`.

    The documents share batches, but one that this fails on gets a warning alone.
    """
    try:
        return _read_together(analyses, model)
    except Exception:
        alone = partial(_read_alone, model=model)
        return [apply_late_step("statements", alone, analysis) for analysis in analyses]


def with_claims(
    analysis: Analysis, reading: Reading, claims: Sequence[Claim], scales: Mapping[str, Scale]
) -> Analysis:
    stated = Stated(analysis, reading.mentions, claims, scales)
    found = replace(analysis, positions=find_positions(stated), relations=find_relations(stated))
    return with_notices(found) if found.notices else found


def _read_together(analyses: Sequence[Analysis], model: FactsModel) -> list[Analysis]:
    from models.facts.claims import find_claims  # imports torch

    asked = {
        place: Questions(make_reading(analysis))
        for place, analysis in enumerate(analyses)
        if analysis.entities and not analysis.document.failure
    }
    found = list(analyses)
    for place, claims in zip(asked, find_claims(model.network, list(asked.values())), strict=True):
        found[place] = with_claims(found[place], asked[place].reading, claims, model.scales)
    return found


def _read_alone(analysis: Analysis, model: FactsModel) -> Analysis:
    return _read_together([analysis], model)[0]
