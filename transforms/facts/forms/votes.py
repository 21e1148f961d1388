"""The votes and the voting power in a holder's notice."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from transforms.dates import DATE_WITH_WEEKDAY
from transforms.facts.forms.fields import Field

_FIGURE = re.compile(
    r"(?<![\w$.,/])(?:(?P<percent>\d{1,3}(?:\.\d+)?(?=\s?%)|\d{1,3}\.\d+(?![\d.,]))\s?%?"
    r"|(?P<votes>\d{1,3}(?:,\s?\d{3})+|\d{1,3}(?: \d{3})+|\d{4,13}|0|(?i:nil))(?![\w/]|[.,]\d))"
)
_NOT_THE_HOLDERS = re.compile(
    r"(?:\b(?:based\son|of|than)\s+"
    r"|(?:[</]|\b(?:below|under|act|section|form|rule|A[BC]N|ARSN):?) *)\Z",
    re.IGNORECASE,
)
_TOTAL = re.compile(r"(?i)\btotal\b(?!\s+(?:number\s+of\s+votes|votes\s+in|of|issued|shares\s+on))")
_MOST_GROWTH = 3  # times, of the company's shares between two notices


class Votes(NamedTuple):
    before: int | None = None
    percent_before: float | None = None
    after: int | None = None
    percent_after: float | None = None
    end: int = 0

    @property
    def is_plausible(self) -> bool:
        """Whether before and after imply about the same number of shares on issue."""
        if not (self.before and self.percent_before and self.after and self.percent_after):
            return True
        growth = self.after / self.percent_after / (self.before / self.percent_before)
        return 1 / _MOST_GROWTH < growth < _MOST_GROWTH


class _Figure(NamedTuple):
    value: float
    is_percent: bool
    end: int


def votes_in(table: Field, form: str) -> Votes | None:
    """Those of the table's total, if it has one, or else of its first class."""
    wanted = {"603": 1, "604": 2}.get(form, 0)
    for start in reversed([table.start, *(match.end() for match in table.matches(_TOTAL))]):
        pairs = _paired(list(_figures(table.cut(start, table.end))), wanted)
        if wanted and len(pairs) >= wanted:
            return _votes(pairs[:wanted])
    return None


def scattered_votes(page: Field, form: str) -> Votes | None:
    """Where figures stand apart from their labels, the page's first, if they agree."""
    wanted = {"603": 1, "604": 2}.get(form, 0)
    figures = [
        own for own in _figures(page) if own.is_percent or "," in page.text[own.end - 4 : own.end]
    ]
    percents = [own for own in figures if own.is_percent]
    votes = [own for own in figures if not own.is_percent]
    if not wanted or len(percents) != wanted or len(votes) < wanted:
        return None
    found = _votes(list(zip(votes, percents, strict=False)))
    is_clear = found.is_plausible if wanted == 2 else votes[0].value == votes[:2][-1].value
    return found if is_clear else None


def _figures(field: Field) -> Iterator[_Figure]:
    dates = [range(*match.span()) for match in field.matches(DATE_WITH_WEEKDAY)]
    for match in field.matches(_FIGURE):
        before = field.text[max(match.start() - 20, field.start) : match.start()]
        if _NOT_THE_HOLDERS.search(before) or any(match.start() in date for date in dates):
            continue
        if match["percent"] and float(match["percent"]) <= 100:
            yield _Figure(float(match["percent"]), True, match.end())
        elif match["votes"]:
            yield _Figure(int(re.sub(r"\D", "", match["votes"]) or 0), False, match.end())


def _paired(figures: list[_Figure], wanted: int) -> list[tuple[_Figure, _Figure]]:
    """Each percentage with the votes just before it, unless the table came column by column."""
    if wanted == 2 and [own.is_percent for own in figures[:4]] == [False, False, True, True]:
        return [(figures[0], figures[2]), (figures[1], figures[3])]
    return [
        (votes, percent)
        for votes, percent in pairwise(figures)
        if not votes.is_percent and (percent.is_percent or votes.value == percent.value == 0)
    ]


def _votes(pairs: list[tuple[_Figure, _Figure]]) -> Votes:
    votes, percent = pairs[-1]
    after = Votes(None, None, int(votes.value), percent.value, max(votes.end, percent.end))
    if len(pairs) == 1:
        return after
    return after._replace(before=int(pairs[0][0].value), percent_before=pairs[0][1].value)
