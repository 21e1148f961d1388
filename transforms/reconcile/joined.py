"""Tie each conjunction's row to the names that it joins or lies in."""

from collections.abc import Iterator
from dataclasses import replace

from models.conjunctions.records import Conjunction, Join
from transforms.reconcile.mentions import Mentions
from transforms.reconcile.overrule import names_beside
from transforms.records.analysis import Analysis
from transforms.records.entity import Entity


def tie_conjunctions(analysis: Analysis) -> Analysis:
    """Fill in `entity_ids`. The entities must be final."""
    if not analysis.conjunctions:
        return analysis
    mentions = Mentions(analysis.entities)
    ids = {(entity.start, entity.end): id for id, entity in enumerate(analysis.entities)}
    rows = []
    for row in analysis.conjunctions:
        names = [name for join in row.joins for name in _names(analysis, row, join, mentions)]
        own = sorted({ids[name.start, name.end] for name in names})
        rows.append(replace(row, entity_ids=tuple(own)))
    return replace(analysis, conjunctions=tuple(rows))


def _names(analysis: Analysis, row: Conjunction, join: Join, mentions: Mentions) -> list[Entity]:
    if across := mentions.across(join.offset):
        return across[-1:]
    left, right = names_beside(analysis, join.offset, mentions)
    if left and right:
        alike = ((one, other) for one in left for other in right if one.type == other.type)
        pair = next(alike, (left[0], right[0]))
        return [*_listed_before(pair[0], row, mentions), *pair]
    # Beside other words a name must be a whole item, as "ASX" in "ASX and Media Release" is not.
    is_whole = (left and left[0].start <= row.start) or (right and row.end <= right[0].end)
    return (left or right)[:1] if is_whole and join.label == "external" else []


def _listed_before(name: Entity, row: Conjunction, mentions: Mentions) -> Iterator[Entity]:
    """The names before the commas of a list."""
    for comma in reversed(row.commas):
        if comma < name.start and (earlier := mentions.ending_at(comma)):
            name = earlier[0]
            yield name
