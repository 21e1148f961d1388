"""A form's fields: the text between one label and the next, with what is printed there blanked."""

import datetime
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise

from gazetteers.tokens import tidy
from transforms.dates import MONTH, ORDINAL, dates_in, month_number

_NUMERAL = r"[a-hA-H]|[ivx]{1,4}|[1-9]\d?(?:\.\d(?=\)))?"
# "(a)", "2." or "b)" at the start of a line, and the first kind also after a semicolon or "and"
_MARK = re.compile(
    rf"(?:^[ \t]*|(?:(?<=[;,:.])|(?<=and))[ \t]+(?=\())(?:\(({_NUMERAL})\)|({_NUMERAL})[.)])(?=\s)",
    re.MULTILINE,
)
_NOTHING = re.compile(r"\b(?:nil|none|n/?a|not\s+applicable|0)\b|[\W_]", re.IGNORECASE)
_EARLIER_DAY = re.compile(
    rf"(?<![\d/.(])(\d\d?){ORDINAL}(?:\s({MONTH}))?\s?(?:[,&–—-]|to|and|until)\s?(?=\d|and)",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Field:
    """Some characters of a form, whose blanked `text` keeps the document's offsets."""

    text: str
    start: int = 0
    end: int = 0

    def __str__(self) -> str:
        return tidy(self.text[self.start : self.end]).strip(" :;,")

    @property
    def is_nil(self) -> bool:
        """Whether it is empty, or says no more than "Nil"."""
        return not _NOTHING.sub("", _MARK.sub("", self.text[self.start : self.end]))

    def cut(self, start: int, end: int) -> "Field":
        return replace(self, start=start, end=end)

    def matches(self, pattern: re.Pattern[str]) -> Iterator[re.Match[str]]:
        return pattern.finditer(self.text, self.start, self.end)

    def parts(self) -> list[tuple[str, "Field"]]:
        """Its lettered or numbered parts, after what comes before them, whose mark is ""."""
        marks = list(_MARK.finditer(self.text[self.start : self.end]))
        ends = [*(self.start + mark.start() for mark in marks), self.end]
        return [
            ("", self.cut(self.start, ends[0])),
            *(
                ((mark[1] or mark[2]).lower(), self.cut(self.start + mark.end(), end))
                for mark, end in zip(marks, ends[1:], strict=True)
            ),
        ]

    def part(self, mark: str) -> "Field | None":
        return next((part for own, part in self.parts() if mark and own == mark), None)

    def first_day(self) -> datetime.date | None:
        """The earliest that it names, as of "3, 4 and 7 July 2025"."""
        words, days, done = str(self), [], 0
        for match, day in dates_in(words, 0, len(words), month_first=False):
            days.append(day)
            for earlier in _EARLIER_DAY.finditer(words, done, match.start() + 1):
                month = month_number(earlier[2]) if earlier[2] else day.month
                with suppress(ValueError):
                    days.append(
                        datetime.date(day.year - (month > day.month), month, int(earlier[1]))
                    )
            done = match.end()
        return min(days, default=None)


def label(words: str) -> str:
    """A pattern for these words, however they are spaced or wrapped."""
    return words.replace(" ", r"\s*")


def labels(patterns: Mapping[str, str]) -> re.Pattern[str]:
    """One pattern for all these labels, whose `lastgroup` is the name of the one that matched."""
    named = "|".join(f"(?P<{name}>{label(own)})" for name, own in patterns.items())
    return re.compile(rf"(?<![a-z])(?:{named})", re.IGNORECASE | re.MULTILINE)


def labelled(form: Field, pattern: re.Pattern[str]) -> Iterator[tuple[str, Field]]:
    """Each label's name and its value, in order."""
    found = [*form.matches(pattern), None]
    for match, following in pairwise(found):
        assert match and match.lastgroup
        yield match.lastgroup, form.cut(match.end(), following.start() if following else form.end)
