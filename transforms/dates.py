"""The one grammar of dates: those written in a document, and those that a user gives.

A user's come from any locale, so the order of their day and month is never assumed.
"""

import datetime
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from dateutil import parser

WEEKDAY = r"\b(?:mon|tues|wednes|thurs|fri|satur|sun)day,?\s*"
_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()
MONTH = (
    r"(?:jan|febr?)(?:uary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|(?:sept?|nov|dec)(?:ember)?|oct(?:ober)?"
)
ORDINAL = r"(?:\s?(?:st|nd|rd|th))?"
# A group's first letter says whether it is the day, the month or the year.
_DAY_FIRST = (
    rf"(?P<d1>\d\d?){ORDINAL}(?:\s+day)?(?:\s+of)?[\s/-]{{0,3}}(?P<m1>{MONTH})\.?"
    r"(?:[\s,/-]{0,3}(?P<y1>\d{4})|-(?P<y5>\d\d))"
)
_MONTH_FIRST = rf"(?P<m2>{MONTH})\.?\s{{0,3}}(?P<d2>\d\d?){ORDINAL}[\s,]{{1,4}}(?P<y2>\d{{4}})"
_IN_DIGITS = (
    r"(?P<d3>\d\d?)\s?(?P<separator>[/.-])\s?(?P<m3>\d\d?)\s?(?P=separator)\s?"
    r"(?P<y3>\d{4}|(?<=/)\d\d)"
)
_YEAR_FIRST = r"(?P<y4>\d{4})(?P<between>[/.-])(?P<m4>\d\d)(?P=between)(?P<d4>\d\d)"
_FROM_DIGITS = rf"(?<![\w/.$-])(?:{_DAY_FIRST}|{_IN_DIGITS}|{_YEAR_FIRST})"
_ANY = rf"(?:{_FROM_DIGITS}|\b{_MONTH_FIRST})(?![\d/]|\.\d)"
_DATE = re.compile(_ANY, re.IGNORECASE)
DATE_WITH_WEEKDAY = re.compile(rf"(?:{WEEKDAY})?{_ANY}", re.IGNORECASE)
_YEAR = re.compile(r"(?:19|20)\d\d|[/-]\d\d\b")  # far cheaper to look for than a date

_NUMERIC = re.compile(r"(?:[A-Za-z]{3,9},?\s)?(\d\d?)[/. -]+(\d\d?)[/. -]+\d\d(?:\d\d)?\b")
_UNLIKE_DEFAULTS = (datetime.datetime(2000, 1, 1), datetime.datetime(2004, 3, 3))
_MILLISECONDS_A_DAY = 86_400_000


def dates_in(
    text: str, start: int, end: int, month_first: bool
) -> Iterator[tuple[re.Match[str], datetime.date]]:
    """Each date whose year is written in `text[start:end]`, with where it stands."""
    done = start
    for year in _YEAR.finditer(text[start:end]):
        year_start, year_end = start + year.start(), start + year.end()
        match = _DATE.search(text, max(done, year_start - 32), year_end + 8)
        if match and match.start() <= year_start and year_end <= match.end():
            done = match.end()
            if date := _date_of(match, month_first):
                yield match, date


def month_number(name: str) -> int:
    return _MONTHS.index(name[:3].casefold()) + 1


def _date_of(match: re.Match[str], month_first: bool) -> datetime.date | None:
    parts = {name[0]: value for name, value in match.groupdict().items() if value}
    day, year = int(parts["d"]), int(parts["y"])
    month = int(parts["m"]) if parts["m"].isdigit() else month_number(parts["m"])
    if match["separator"] and day <= 12 and (month_first or month > 12):
        day, month = month, day
    if year < 100:
        year += 1900 if year >= 70 else 2000
    try:
        return datetime.date(year, month, day) if 1970 <= year < 2100 else None
    except ValueError:
        return None


def readings(value: str) -> list[datetime.date]:
    """The days that a given value can mean: none, one, or day-first and then month-first."""
    # pandas writes a date in JSON as milliseconds.
    if re.fullmatch(r"\d{12,13}", value) and int(value) % _MILLISECONDS_A_DAY == 0:
        return [datetime.date(1970, 1, 1) + datetime.timedelta(milliseconds=int(value))]
    is_number = value.replace(".", "", 1).isdigit()
    if len(value) > 60 or (is_number and not re.fullmatch(r"(?:19|20)\d{6}", value)):
        return []
    with suppress(ValueError):
        return [datetime.datetime.fromisoformat(value).date()]
    found = []
    orders = (True, False) if _NUMERIC.match(value) else (False,)
    for day_first in orders:
        with suppress(ValueError, OverflowError):
            # A part that the value lacks, as in "July 2025", is filled from the default, and the
            # two then differ.
            one, other = (
                parser.parse(value, default=default, ignoretz=True, dayfirst=day_first)
                for default in _UNLIKE_DEFAULTS
            )
            if one == other and one.year >= 1900:
                found.append(one.date())
    return list(dict.fromkeys(found))


def shown_order(values: Iterable[str]) -> int | None:
    """Which of two readings a column's other dates call for, if any do and they agree."""
    pairs = [(int(match[1]), int(match[2])) for value in values if (match := _NUMERIC.match(value))]
    orders = {0 if first > 12 else 1 for first, second in pairs if max(first, second) > 12}
    return orders.pop() if len(orders) == 1 else None


def problem(value: str, days: list[datetime.date]) -> str:
    """Why a value with these readings cannot be used, and what to do."""
    if days:
        return f"the date {value!r} could be {days[0]} or {days[1]}; write it as YYYY-MM-DD"
    return f"{value[:60]!r} is not a whole date; write it as YYYY-MM-DD"
