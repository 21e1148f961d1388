"""An OFFICER is by definition a person and the positions beside them, so it follows their spans."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import prod

import regex

from gazetteers.tokens import tidy
from gazetteers.wordlists import HONORIFICS, any_of, word_set
from transforms.records.analysis import Analysis
from transforms.records.entity import Entity, is_whole_officer, parents, reading_order

_HONORIFIC = any_of(word_set(HONORIFICS, "usual"))
_SPACE_OR_MARK = r"[ \t\xa0,:|(&/–—-]"  # but no full stop
_LINE_BREAK = r"(?<!\n[ \r]{0,9})\r?\n"  # but no blank line
_LETTERS_AFTER_NAME = "A[OMC]|OAM|PhD"
_LINKING_WORD = rf"\b(?:and|(?i:{_HONORIFIC})\b\.?|{_LETTERS_AFTER_NAME})(?!\w)"
_BETWEEN = f"(?:{_SPACE_OR_MARK}|{_LINE_BREAK}|{_LINKING_WORD}){{0,16}}"
_BESIDE = regex.compile(_BETWEEN + "+")
_AFTER_PERSON = regex.compile(rf"\s*+{_BETWEEN}+(\w.*)", regex.DOTALL)
_BEFORE_PERSON = regex.compile(rf"(.*?\w)\s*{_BETWEEN}\s*", regex.DOTALL)
_BLANK_LINE = regex.compile(r"\n\s*\n|\f")
_LONGEST = 300  # characters of an OFFICER whose position is looked for


def mend_officers(analysis: Analysis) -> Analysis:
    """Make every OFFICER one person with positions, and join the people and positions left over."""
    entities, text = analysis.entities, analysis.document.text
    inside: dict[int | None, list[Entity]] = {}
    for entity, parent in zip(entities, parents(entities), strict=True):
        inside.setdefault(parent, []).append(entity)
    kept = []
    for index, entity in enumerate(entities):
        parts = inside.get(index, [])
        if entity.type != "OFFICER" or is_whole_officer(entity, parts):
            kept.append(entity)
        elif role := _missing_role(entity, parts, text):
            kept += [entity, role]
    ordered = reading_order(kept)
    with_parents = zip(ordered, parents(ordered), strict=True)
    outermost = [entity for entity, parent in with_parents if parent is None]
    return replace(analysis, entities=reading_order([*ordered, *_joined(outermost, text)]))


def _missing_role(officer: Entity, parts: Sequence[Entity], text: str) -> Entity | None:
    """All of an OFFICER but its person, as a ROLE.

    A ROLE around an ORG is a level higher than a plain one, and the CRF may skip that level.
    """
    people = [part for part in parts if part.type == "PER"]
    others = [part for part in parts if part.type != "PER"]
    has_position = any(part.type in ("ROLE", "OFFICER") for part in others)
    if len(people) != 1 or has_position or len(officer.text) > _LONGEST:
        return None
    person = people[0]
    if person.start == officer.start:
        rest = _AFTER_PERSON.fullmatch(text, person.end, officer.end)
    elif person.end == officer.end:
        rest = _BEFORE_PERSON.fullmatch(text, officer.start, person.start)
    else:
        return None
    if not rest or _BLANK_LINE.search(rest[1]):
        return None
    start, end = rest.span(1)
    fits = all(start <= part.start and part.end <= end and part.text != rest[1] for part in others)
    return Entity(start, end, "ROLE", rest[1], tidy(rest[1]), officer.confidence) if fits else None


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
        if len(chain) > 1 and len(people) == 1 and people[0] in (chain[0], chain[-1]):
            start, end = chain[0].start, chain[-1].end
            confidence = prod(entity.confidence for entity in chain)
            yield Entity(start, end, "OFFICER", text[start:end], tidy(text[start:end]), confidence)
