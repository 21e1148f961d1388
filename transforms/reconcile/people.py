"""Mend the ends of people's names: part stacked table cells, and take in a "Jr" that was left."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from gazetteers import tags
from gazetteers.tokens import tidy
from gazetteers.wordlists import any_of, word_set
from transforms.reconcile.mentions import Mentions
from transforms.records.analysis import Analysis
from transforms.records.entity import Entity

_PARTICLES = word_set("rules/particles")
_AFTER_NAME = word_set("rules/post_nominals")
_WORD = re.compile(r"\S+")
_INITIALS = re.compile(r"(?:[A-Z]\.?){1,2}")
_GENERATION = any_of(word_set("rules/post_nominals", "generation") - {"junior"})
# Not the "Sr." of "Sr. Vice President"
_LEFT_GENERATION = re.compile(rf",? (?=[A-Z])(?i:{_GENERATION})\b(?!\.?\s[A-Z]|[-/])")


def mend_people(analysis: Analysis) -> Analysis:
    people = (entity for entity in analysis.entities if entity.type == "PER")
    changed = {own: spans for own in people if (spans := _spans(analysis, own)) != [_span(own)]}
    if not changed:
        return analysis
    mentions = Mentions(entity for entity in analysis.entities if entity not in changed)
    for person, spans in changed.items():
        added = [mentions.add(_at(analysis, person, start, end)) for start, end in spans]
        if not any(added):
            mentions.add(person)
    return replace(analysis, entities=mentions.in_order())


def may_be_stacked(text: str) -> bool:
    """Whether what was taken for one person's name could be two cells of a table."""
    return next(_cuts(text), None) is not None


def last_cell(text: str) -> str:
    """The name that ends a text, if it may be stacked; else all of it."""
    return text[max((next_.start() for _, next_ in _cuts(text)), default=0) :]


def _cuts(text: str) -> Iterator[tuple[re.Match[str], re.Match[str]]]:
    """The pairs of words between which one whole name could end and another begin."""
    words, first = list(_WORD.finditer(text)), 0
    for place, (last, next_) in enumerate(pairwise(words[:-1]), 1):
        is_inside = (
            _INITIALS.fullmatch(last[0])
            or {last[0].lower(), next_[0].lower()} & _PARTICLES
            or words[place + 1][0].lower().strip(".,") in _AFTER_NAME
        )
        if place - first < 2 or is_inside:
            continue
        begins_again = next_[0] == words[first][0] or (
            _INITIALS.fullmatch(next_[0]) and _INITIALS.fullmatch(words[first][0])
        )
        if begins_again or text[last.end() : next_.start()].strip(" \xa0"):
            first = place
            yield last, next_


def _spans(analysis: Analysis, person: Entity) -> list[tuple[int, int]]:
    if person.name != tidy(person.text):  # it was completed
        return [_span(person)]
    spans, start = [], person.start
    for last, next_ in _cuts(person.text):
        # "Robert James⏎Anthony Marsh" may be one name that wraps.
        wraps = "\n" in person.text[last.end() : next_.start()] and not _INITIALS.fullmatch(
            next_[0]
        )
        if not (wraps and _is_given_name(analysis, person.start + last.start())):
            spans.append((start, person.start + last.end()))
            start = person.start + next_.start()
    generation = _LEFT_GENERATION.match(analysis.document.text, person.end)
    return [*spans, (start, generation.end() if generation else person.end)]


def _is_given_name(analysis: Analysis, start: int) -> bool:
    token, _ = analysis.tokens.covering(start, start + 1)
    return bool(analysis.tags[token] & tags.GIVEN_NAME)


def _span(entity: Entity) -> tuple[int, int]:
    return entity.start, entity.end


def _at(analysis: Analysis, person: Entity, start: int, end: int) -> Entity:
    text = analysis.document.text[start:end]
    return replace(person, start=start, end=end, text=text, name=tidy(text))
