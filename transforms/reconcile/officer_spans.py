"""An OFFICER is by definition a person and the positions beside them, so its span must follow theirs."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import prod

import regex

from gazetteers.tokens import tidy
from gazetteers.wordlists import HONORIFICS, any_of, word_set
from transforms.records.analysis import Analysis
from transforms.records.entity import Entity, parents, reading_order

_HONORIFIC = any_of(word_set(HONORIFICS, "usual"))
# Spaces, marks, "and", an honorific or letters after a name; but no full stop, and no blank line.
_BETWEEN = (
    r"(?:[ \t\xa0,:|(&/–—-]|(?<!\n[ \r]{0,9})\r?\n"
    rf"|\b(?:and|(?i:{_HONORIFIC})\b\.?|A[OMC]|OAM|PhD)(?!\w)){{0,16}}"
)
_BESIDE = regex.compile(_BETWEEN + "+")
_AFTER_PERSON = regex.compile(rf"\s*+{_BETWEEN}+(\w.*)", regex.DOTALL)
_BEFORE_PERSON = regex.compile(rf"(.*?\w)\s*{_BETWEEN}\s*", regex.DOTALL)
_BLANK_LINE = regex.compile(r"\n\s*\n|\f")
_LONGEST = 300  # characters of an OFFICER whose position is looked for


def mend_officers(analysis: Analysis) -> Analysis:
    """Make every OFFICER one person with positions, and join the people and positions that are left over."""
    entities, text = analysis.entities, analysis.document.text
    inside: dict[int | None, list[Entity]] = {}
    for entity, parent in zip(entities, parents(entities), strict=True):
        inside.setdefault(parent, []).append(entity)
    kept = []
    for index, entity in enumerate(entities):
        parts = inside.get(index, [])
        if entity.type != "OFFICER" or _is_whole(entity, parts):
            kept.append(entity)
        elif role := _missing_role(entity, parts, text):
            kept += [entity, role]
    ordered = reading_order(kept)
    outermost = [
        entity for entity, parent in zip(ordered, parents(ordered), strict=True) if parent is None
    ]
    return replace(analysis, entities=reading_order([*ordered, *_joined(outermost, text)]))


def _missing_role(officer: Entity, parts: Sequence[Entity], text: str) -> Entity | None:
    """A ROLE around an ORG is a level higher than a plain one, and the CRF may skip that level: it is all the rest."""
    people, others = (
        [part for part in parts if part.type == "PER"],
        [part for part in parts if part.type != "PER"],
    )
    if (
        len(people) != 1
        or any(part.type in ("ROLE", "OFFICER") for part in others)
        or len(officer.text) > _LONGEST
    ):
        return None
    if people[0].start == officer.start:
        rest = _AFTER_PERSON.fullmatch(text, people[0].end, officer.end)
    else:
        rest = (
            _BEFORE_PERSON.fullmatch(text, officer.start, people[0].start)
            if people[0].end == officer.end
            else None
        )
    if not rest or _BLANK_LINE.search(rest[1]):
        return None
    start, end = rest.span(1)
    fits = all(start <= part.start and part.end <= end and part.text != rest[1] for part in others)
    return Entity(start, end, "ROLE", rest[1], tidy(rest[1]), officer.confidence) if fits else None


def _is_whole(officer: Entity, parts: Sequence[Entity]) -> bool:
    types = [part.type for part in parts]
    fits = bool(parts) and parts[0].start == officer.start and parts[-1].end == officer.end
    return fits and types.count("PER") == 1 and "ROLE" in types


def _joined(outermost: Sequence[Entity], text: str) -> Iterator[Entity]:
    """Only a person with positions on one side, and nobody else there, is certain."""
    chains: list[list[Entity]] = []
    for entity in outermost:
        if entity.type in ("PER", "ROLE"):
            if chains and _BESIDE.fullmatch(text, chains[-1][-1].end, entity.start):
                chains[-1].append(entity)
            else:
                chains.append([entity])
    for chain in chains:
        people = [entity for entity in chain if entity.type == "PER"]
        if len(people) == 1 < len(chain) and people[0] in (chain[0], chain[-1]):
            start, end = chain[0].start, chain[-1].end
            confidence = prod(entity.confidence for entity in chain)
            yield Entity(start, end, "OFFICER", text[start:end], tidy(text[start:end]), confidence)
