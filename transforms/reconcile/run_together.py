"""Part the listed companies that the model read as one: "Brell A/S, Tane Limited"."""

from collections.abc import Iterator
from dataclasses import replace

from gazetteers import tags
from gazetteers.tokens import tidy
from transforms.reconcile.mentions import Mentions
from transforms.records.analysis import Analysis
from transforms.records.entity import Entity


def part_companies(analysis: Analysis) -> Analysis:
    """A legal form and a comma end a company, if another name with a legal form follows."""
    suspects = [e for e in analysis.entities if e.type == "ORG" and "," in e.text]
    parted = {entity: parts for entity in suspects if len(parts := [*_parts(analysis, entity)]) > 1}
    if not parted:
        return analysis
    mentions = Mentions(entity for entity in analysis.entities if entity not in parted)
    for parts in parted.values():
        for part in parts:
            mentions.add(part)
    return replace(analysis, entities=mentions.in_order())


def _parts(analysis: Analysis, entity: Entity) -> Iterator[Entity]:
    tokens, start = analysis.tokens, entity.start
    first, after = tokens.covering(entity.start, entity.end)
    is_form = (analysis.tags[first:after] & tags.COMP_DESIG > 0).tolist()
    words = tokens.words[first:after]
    for at in range(2, len(words) - 2):
        ends_name = is_form[at - 1] or (words[at - 1] == "." and is_form[at - 2])
        opens_name = words[at + 1][0].isupper() and not is_form[at + 1]
        if words[at] == "," and ends_name and opens_name and any(is_form[at + 2 :]):
            yield _part(analysis, entity, start, tokens.ends.item(first + at - 1))
            start = tokens.starts.item(first + at + 1)
    yield _part(analysis, entity, start, entity.end)


def _part(analysis: Analysis, whole: Entity, start: int, end: int) -> Entity:
    text = analysis.document.text[start:end]
    return replace(whole, start=start, end=end, text=text, name=tidy(text))
