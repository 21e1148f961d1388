"""Lists of names of one type, such as "Wirra, Brell and Tane Basins", among a text's mentions."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from gazetteers.candidates import Word
from gazetteers.plurals import stem
from gazetteers.tokens import Gap
from gazetteers.wordlists import HONORIFICS, any_of, word_set
from models.conjunctions.tagged_text import TaggedText
from models.crf.labels import Span

_NO_NAMES = ("ROLE", "OFFICER")
_SPACE = r"[^\S\n\f]*+\n?[^\S\n\f]*+"  # but no blank line
_COMMA = re.compile(rf"[™®]?,{_SPACE}")
_LEAD_IN = f"the|{any_of(word_set(HONORIFICS, 'usual'))}"
_CONJUNCTION = re.compile(
    rf"[.™®]?,?{_SPACE}(and|or|&){_SPACE}(?:({_LEAD_IN})\b\.?\s*)?",
    re.IGNORECASE,
)
_LONGEST_GAP, _LONGEST_LIST, _LONGEST_NAME = 24, 24, 12  # characters, names, words


@dataclass(frozen=True, slots=True)
class Item:
    span: Span
    words: list[Word]


@dataclass(frozen=True, slots=True)
class Siblings:
    """Names with commas between them, and a conjunction before the last."""

    items: list[Item]
    at: int  # the conjunction's offset
    conjunction: str  # in lower case, as is what follows
    lead_in: str  # "the" or an honorific before the last name, or nothing


def find_siblings(tagged: TaggedText, spans: Iterable[Span]) -> Iterator[Siblings]:
    by_type: dict[str, list[Span]] = {}
    for span in sorted(spans):
        if span.type not in _NO_NAMES:
            by_type.setdefault(span.type, []).append(span)
    for own in by_type.values():
        yield from _lists(tagged, list(_outermost(own)))


def _outermost(spans: list[Span]) -> Iterator[Span]:
    end = 0
    for span in sorted(spans, key=lambda span: (span.start, -span.end)):
        if span.start >= end:
            end = span.end
            yield span


def _lists(tagged: TaggedText, spans: list[Span]) -> Iterator[Siblings]:
    first = 0
    for last, (left, right) in enumerate(pairwise(spans), 1):
        is_near = right.start - left.end <= _LONGEST_GAP
        if is_near and _COMMA.fullmatch(tagged.text, left.end, right.start):
            continue
        if is_near and (joint := _CONJUNCTION.fullmatch(tagged.text, left.end, right.start)):
            listed = spans[max(first, last + 1 - _LONGEST_LIST) : last + 1]
            items = [Item(span, _words(tagged, span)) for span in listed]
            if all(0 < len(item.words) <= _LONGEST_NAME for item in items):
                yield Siblings(items, joint.start(1), joint[1].lower(), (joint[2] or "").lower())
        first = last


def _words(tagged: TaggedText, span: Span) -> list[Word]:
    """What white space parts."""
    tokens = tagged.tokens
    start, end = tokens.covering(span.start, span.end)
    firsts = [at for at in range(start, end) if at == start or tagged.gaps[at] != Gap.NONE]
    words = []
    for first, after in pairwise([*firsts, end]):
        parts = [at for at in range(first, after) if tokens.words[at][0].isalnum()] or [first]
        begins, ends = tokens.starts.item(first), tokens.ends.item(after - 1)
        word = Word(
            kind="word",
            text=tagged.text[begins:ends],
            start=begins,
            end=ends,
            first=first,
            last=after - 1,
            bits=tagged.bits.item(parts[-1]),
            lead=stem(tokens.words[parts[0]]),
            head=stem(tokens.words[parts[-1]]),
            opens_line=tagged.gaps[first] >= Gap.LINE,
        )
        words.append(word)
    return words
