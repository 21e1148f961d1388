"""The days that a document names, and how old they are when it is issued."""

import calendar
import datetime
import re
from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress

from models.facts.reading import Bit, Kind, Mention
from transforms.dates import MONTH, ORDINAL, dates_in, month_number
from transforms.facts.date import is_month_first
from transforms.records.analysis import Analysis

YEARS = {str(year): year for year in range(1900, 2100)}
_MONTH = re.compile(r"\b(?:Jan|Feb|Ma[ry]|Apr|Ju[nl]|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}\b")
_WHOLE_MONTH = re.compile(rf"(?:{MONTH})\b", re.IGNORECASE)
_DAY_BEFORE = re.compile(rf"(?:(?<![\d.,])(\d\d?){ORDINAL}(?:\sof)?|\bend(?:\sof)?)\s\Z")
_DAY_AFTER = re.compile(rf"\s(\d\d?){ORDINAL}\b(?![.,]?\d)")
_YEAR_AFTER = re.compile(r",?\s(?:of\s)?((?:19|20)\d\d)\b")
_YEAR_END = re.compile(r"end\sof\s(?:(20\d\d)\b(?!\s?[A-Z/-])|(?:this|the)\s(?:calendar\s)?year\b)")
_AGES = (-30, 0, 30, 120, 450)  # days before the document's date
_OFTEN = 3  # times that a year is written, to be taken for an undated document's
_PARAGRAPH = 1500  # characters


class Days:
    def __init__(self, analysis: Analysis) -> None:
        self._text, self._today = analysis.document.text, analysis.facts.date
        self._month_first = is_month_first(analysis.document)
        years = Counter(() if self._today else filter(None, map(YEARS.get, analysis.tokens.words)))
        self._usual_year = next((year for year, n in years.most_common(1) if n >= _OFTEN), 0)

    def year_flag(self, year: int) -> int:
        return self._age_flag((self._today or datetime.date.min).replace(year, day=1))

    def within(self, start: int, end: int) -> Iterator[Mention]:
        """Whole dates, and months with a day or a year. "June 2025" has no `day`."""
        text, whole = self._text, set[int]()
        for match, day in dates_in(text, start, end, self._month_first):
            whole.update(range(*match.span()))
            yield Mention(Kind.DAY, *match.span(), flags=self._age_flag(day), day=day)
        for match in _YEAR_END.finditer(text, start, end):
            if year := int(match[1]) if match[1] else self._today and self._today.year:
                day = datetime.date(year, 12, 31)
                yield Mention(Kind.DAY, *match.span(), flags=self._age_flag(day), day=day)
        for month in _MONTH.finditer(text, start, end):
            is_free = month.start() not in whole and _WHOLE_MONTH.fullmatch(month[0])
            if is_free and (found := self._partial(month)):
                yield found

    def nows(self, spans: Sequence[tuple[int, int]], days: Sequence[Mention]) -> Iterator[Mention]:
        """Each "today" is the document's day, and "immediately" too unless told "On" another."""
        text = self._text
        told = [own for own in days if own.day and text.endswith("On ", 0, own.start)]
        told.sort(key=lambda own: own.start)
        for start, end in spans:
            day, earlier = self._today, bisect(told, start, key=lambda own: own.start)
            if earlier and text[start:end].lower() != "today":
                opening = told[earlier - 1]
                if start - opening.end < _PARAGRAPH and "\n\n" not in text[opening.end : start]:
                    day = opening.day
            yield Mention(Kind.DAY, start, end, flags=1 << Bit.UNTAGGED, day=day)

    def _age_flag(self, day: datetime.date | None) -> int:
        """Of an undated document, it is known only that a day is long before its usual year."""
        if day and self._today:
            return 1 << Bit.AGE + 1 + bisect(_AGES, (self._today - day).days)
        is_old = day and day.year < self._usual_year - 1
        return 1 << Bit.AGE + (1 + len(_AGES) if is_old else 0)

    def _partial(self, month: re.Match[str]) -> Mention | None:
        """Without a year, the day is the one nearest to the document's."""
        text, today = self._text, self._today
        before = _DAY_BEFORE.search(text, max(month.start() - 12, 0), month.start())
        after, year = _DAY_AFTER.match(text, month.end()), _YEAR_AFTER.match(text, month.end())
        if not (before or after or year):
            return None
        numbered = before if before and before[1] else after
        if year:
            years = [int(year[1])]
        else:
            years = [today.year - 1, today.year, today.year + 1] if today else []
        days, number = [], month_number(month[0])
        for own in years:
            last = calendar.monthrange(own, number)[1]
            with suppress(ValueError):
                days.append(datetime.date(own, number, int(numbered[1]) if numbered else last))
        nearest = min(days, key=lambda day: abs(day - (today or day)), default=None)
        start = (before or month).start()
        end = (year or (after if numbered is after else None) or month).end()
        day = nearest if before or after else None
        return Mention(Kind.DAY, start, end, flags=self._age_flag(nearest), day=day)
