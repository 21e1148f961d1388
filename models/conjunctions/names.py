"""The names that a candidate stands for, once each of its conjunctions has a class."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from math import prod

from gazetteers.plurals import singular
from gazetteers.tokens import tidy
from models.conjunctions.records import Conjunction, Copy, Join

_COMMA_OR_CONJUNCTION = r"(?:\W|\S+)"
_ARTICLE = r"(?:(?:the|The|THE|an?)\s+)"
_SEPARATOR = re.compile(rf"{_COMMA_OR_CONJUNCTION}\s*{_ARTICLE}?")
_NOT_AFTER_INITIAL = r"(?<!\.[A-Z])(?<!^[A-Z])"
_TRAILING = re.compile(rf"{_NOT_AFTER_INITIAL}\.$|\s*,$")
_HEAD = re.compile(r"\w+(?=\s+(?:of|OF|Of)\b|\W*$)")

Offsets = tuple[int, int]


def describe(
    text: str, span: Offsets, pattern: str, joins: Sequence[Join], commas: Sequence[int]
) -> Conjunction:
    """A candidate's row. Its label is a copy's if it has one, and internal if nothing splits it."""
    splitting = [join for join in joins if join.label != "internal"]
    copying = [join for join in splitting if join.label != "external"]
    top = (copying or splitting or joins)[0]
    names = tuple(_names(text, span, splitting, commas))
    confidence = prod(join.confidence for join in joins)
    return Conjunction(*span, pattern, top.label, confidence, tuple(joins), names, tuple(commas))


def items_of(
    text: str, span: Offsets, splitting: Sequence[Join], commas: Sequence[int]
) -> tuple[list[Offsets], list[range]]:
    """The items of a candidate, and which of them each splitting conjunction joins.

    A conjunction joins the items beside it and beside the commas before it.
    """
    offsets = [join.offset for join in splitting]
    listing_commas = [comma for comma in commas if offsets and comma < offsets[-1]]
    cuts = sorted(offsets + listing_commas)
    starts = [span[0], *(_after_separator(text, cut) for cut in cuts)]
    items = list(zip(starts, [*cuts, span[1]], strict=True))
    lasts = [bisect_left(cuts, offset) + 1 for offset in offsets]
    return items, [range(first, last + 1) for first, last in zip([0, *lasts], lasts, strict=False)]


def _after_separator(text: str, cut: int) -> int:
    separator = _SEPARATOR.match(text, cut)
    return separator.end() if separator else cut


def make_singular(phrase: str) -> str:
    """Make the head of a phrase singular: its last word, or the one before "of"."""
    return _HEAD.sub(lambda head: singular(head[0]), phrase, count=1)


def clean(name: str) -> str:
    """Tidy a name's white space, and drop a comma or full stop after it."""
    return _TRAILING.sub("", tidy(name))


def _names(text: str, span: Offsets, splitting: Sequence[Join], commas: Sequence[int]) -> list[str]:
    items, groups = items_of(text, span, splitting, commas)
    own = list(items)
    starts, ends = [""] * len(items), [""] * len(items)
    for join, group in zip(splitting, groups, strict=True):
        copy = join.copy if join.copy and join.label != "external" else Copy()
        first, last = group[0], group[-1]
        if copy.start_ends is not None and own[first][0] < copy.start_ends < own[first][1]:
            shared = text[own[first][0] : copy.start_ends]
            if copy.singular and copy.end_starts is None:
                shared = make_singular(shared)
            starts[first : last + 1] = [shared] * len(group)
            own[first] = (copy.start_ends, own[first][1])
        if copy.end_starts is not None and own[last][0] < copy.end_starts < own[last][1]:
            shared = text[copy.end_starts : own[last][1]]
            if copy.singular:
                shared = make_singular(shared)
            ends[first : last + 1] = [shared] * len(group)
            own[last] = (own[last][0], copy.end_starts)
    middles = [tidy(text[start:end]).removesuffix(",") for start, end in own]
    return [clean(" ".join(parts)) for parts in zip(starts, middles, ends, strict=True)]
