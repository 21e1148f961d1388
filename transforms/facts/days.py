"""The days that a sentence names, and how old they are when the document is issued."""

import calendar
import datetime
import re
from bisect import bisect
from collections.abc import Iterator
from contextlib import suppress

from models.facts.reading import Bit, Kind, Mention
from transforms.dates import MONTH, ORDINAL, dates_in, month_number

_MONTH = re.compile(r"\b(?:Jan|Feb|Ma[ry]|Apr|Ju[nl]|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}\b")
_WHOLE_MONTH = re.compile(rf"(?:{MONTH})\b", re.IGNORECASE)
_DAY_BEFORE = re.compile(rf"(?:(?<![\d.,])(\d\d?){ORDINAL}(?:\sof)?|\bend(?:\sof)?)\s\Z")
_DAY_AFTER = re.compile(rf"\s(\d\d?){ORDINAL}\b(?![.,]?\d)")
_YEAR_AFTER = re.compile(r",?\s(?:of\s)?((?:19|20)\d\d)\b")
_YEAR_END = re.compile(r"end\sof\s(?:(20\d\d)\b(?!\s?[A-Z/-])|(?:this|the)\s(?:calendar\s)?year\b)")
_AGES = (-30, 0, 30, 120, 450)  # days before the document's date


def age_flag(day: datetime.date | None, today: datetime.date | None) -> int:
    if day is None or today is None:
        return 1 << Bit.AGE
    return 1 << Bit.AGE + 1 + bisect(_AGES, (today - day).days)


def days_in(
    text: str, start: int, end: int, today: datetime.date | None, *, month_first: bool
) -> Iterator[Mention]:
    """Whole dates, and months with a day or a year. "June 2025" is a mention without a `day`."""
    whole: set[int] = set()
    for match, day in dates_in(text, start, end, month_first):
        whole.update(range(*match.span()))
        yield Mention(Kind.DAY, *match.span(), flags=age_flag(day, today), day=day)
    for match in _YEAR_END.finditer(text, start, end):
        if year := int(match[1]) if match[1] else today and today.year:
            day = datetime.date(year, 12, 31)
            yield Mention(Kind.DAY, *match.span(), flags=age_flag(day, today), day=day)
    for month in _MONTH.finditer(text, start, end):
        is_free = month.start() not in whole and _WHOLE_MONTH.fullmatch(month[0])
        if is_free and (found := _partial(text, month, today)):
            yield found


def _partial(text: str, month: re.Match[str], today: datetime.date | None) -> Mention | None:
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
    return Mention(Kind.DAY, start, end, flags=age_flag(nearest, today), day=day)
