"""How much it says for two people being one, that their names agree.

A weight is -log10 of the share of people whose names would agree as well by chance.
"""

from functools import cache, lru_cache
from math import log10
from typing import NamedTuple

import pyarrow as pa
from nicknames import NickNamer
from rapidfuzz.distance import DamerauLevenshtein

from gazetteers.wordlists import read_list, word_set
from transforms.names.keys import GENERATIONS, person_words
from transforms.names.order import Reading, readings
from transforms.names.rarity import family_share, given_share, is_given_name
from transforms.reconcile.people import last_cell

_ABROAD = word_set("rules/family_names")
_WRITTEN_FIRST = word_set("rules/family_names", "first")
# The census is of one country and of both sexes, and most of those in announcements are men.
_OVER_CENSUS = 2
_LEAST_KNOWN, _LEAST_UNKNOWN, _LEAST_ABROAD, _ONE_SYLLABLE = 1e-3, 2e-4, 2e-3, 2e-2
_INITIAL = 1.1
_FAMILIAR, _MISSPELLED = -1.0, -2.0  # beside the weight of the commoner given name
_SAME_MIDDLE, _NO_MIDDLE, _OTHER_ORDER = 1.0, -0.2, -0.3

COLUMNS = {
    "shown": pa.string(),
    "key": pa.string(),
    "stem": pa.string(),  # the first given name and the family name
    "families": pa.list_(pa.string()),
}


class Likeness(NamedTuple):
    weight: float
    difference: str = ""  # between the two names, in words for `reason`
    needs_context: bool = False  # however rare they are, the names alone join nobody


def read_person(name: str) -> tuple[str, str, str, list[str]]:
    """A row of COLUMNS. Older rules let stacked cells rename a person, who is the last of them."""
    shown = last_cell(name)
    key = " ".join(person_words(shown))
    own = readings_of(key)
    stem = f"{own[0].given[0]} {own[0].family}" if own else key
    return shown, key, stem, list(dict.fromkeys(reading.family for reading in own))


@lru_cache(maxsize=2**14)
def readings_of(key: str) -> tuple[Reading, ...]:
    found = readings(tuple(key.split()))
    # "F. Colm Eskerdale" goes by Colm.
    by_middle = (
        reading._replace(given=reading.given[1:])
        for reading in found
        if len(reading.given) > 1 and len(reading.given[0]) == 1 < len(reading.given[1])
    )
    run_together = (  # "Mary Anne" is "Maryanne"
        reading._replace(given=("".join(reading.given),))
        for reading in found[:1]
        if len(reading.given) == 2 and min(map(len, reading.given)) > 1
    )
    return tuple(dict.fromkeys((*found, *by_middle, *run_together)))


@lru_cache(maxsize=2**16)
def likeness(one: str, other: str) -> Likeness | None:
    """Of two keys. None if they cannot be one person's."""
    if _generation(one) != _generation(other):
        return None
    ours, theirs = readings_of(one), readings_of(other)
    found = []
    for our in ours:
        for their in theirs:
            if like := _compare(our, their):
                if one != other and (our is not ours[0] or their is not theirs[0]):
                    like = Likeness(like.weight + _OTHER_ORDER, "name order", like.needs_context)
                found.append(like)
    # Equal names are as common as their commonest reading.
    return (min if one == other else max)(found, default=None)


def _generation(key: str) -> str:
    last = key.rpartition(" ")[2]
    return last if last in GENERATIONS else ""


def _compare(one: Reading, other: Reading) -> Likeness | None:
    seconds = {one.second_family, other.second_family}
    if one.family != other.family or len(seconds - {""}) > 1:
        return None
    first = _compare_given(one.given[0], other.given[0], one.family)
    middles = list(zip(one.given[1:], other.given[1:], strict=False))
    if first is None or not all(_may_be_short(*pair) for pair in middles):
        return None
    weight = first.weight - log10(family_share(one.family)) + _SAME_MIDDLE * len(middles)
    if "" not in seconds:
        weight -= log10(family_share(one.second_family))
    difference = first.difference or ("middle name" if one.given != other.given else "")
    if len(one.given) != len(other.given):
        weight += _NO_MIDDLE
    return Likeness(weight, difference, first.needs_context)


def _compare_given(one: str, other: str, family: str) -> Likeness | None:
    short, long = sorted((one, other), key=len)
    if len(short) == 1:
        fits = any(name[0] == short for name in full_names(long))
        return Likeness(_INITIAL, "initials" if one != other else "", True) if fits else None
    weight = min(_given_weight(one, family), _given_weight(other, family))
    if one == other:
        return Likeness(weight)
    if short in full_names(long) or long in full_names(short):
        return Likeness(weight + _FAMILIAR, "familiar name")
    if _is_misspelling(one, other):
        return Likeness(weight + _MISSPELLED, "spelling", True)
    return None


def _given_weight(given: str, family: str) -> float:
    least = _LEAST_KNOWN if is_given_name(given) else _LEAST_UNKNOWN
    if family in _WRITTEN_FIRST and len(given) <= 4:
        least = _ONE_SYLLABLE
    elif family in _ABROAD:
        least = _LEAST_ABROAD
    return -log10(max(least, given_share(given) * _OVER_CENSUS))


def _may_be_short(one: str, other: str) -> bool:
    short, long = sorted((one, other), key=len)
    return short in (long, long[0])


def _is_misspelling(one: str, other: str) -> bool:
    """Two known names, or two unknown ones, may as well be those of two brothers."""
    if is_given_name(one) == is_given_name(other) or min(len(one), len(other)) < 5:
        return False
    if one.startswith(other) or other.startswith(one):  # as a woman's name is made from a man's
        return False
    most = 1 if min(len(one), len(other)) < 6 else 2
    return one[:2] == other[:2] and DamerauLevenshtein.distance(one, other) <= most


@lru_cache(maxsize=2**14)
def full_names(given: str) -> frozenset[str]:
    """A given name, and those that it is a familiar form of."""
    # The library's list is a genealogist's, for whom Ian is John: only its shortenings are taken.
    shortened = {
        full
        for full in _library().canonicals_of(given)
        if len(given) < len(full) and (given[:3] == full[:3] or given in full)
    }
    return frozenset({given, *shortened, *_own_familiar().get(given, ())})


@cache
def _library() -> NickNamer:
    return NickNamer()


@cache
def _own_familiar() -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for line in read_list("rules/nicknames"):
        for short in line.marks:
            found.setdefault(short, []).append(line.entry)
    return found
