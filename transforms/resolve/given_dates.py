"""Dates that a user gives. Unlike a document's, these come from any locale, so their order is never assumed."""

import datetime
import re
from collections.abc import Iterable
from contextlib import suppress

from dateutil import parser

_NUMERIC = re.compile(r"(?:[A-Za-z]{3,9},?\s)?(\d\d?)[/. -]+(\d\d?)[/. -]+\d\d(?:\d\d)?\b")
_UNLIKE_DEFAULTS = (datetime.datetime(2000, 1, 1), datetime.datetime(2004, 3, 3))
_MILLISECONDS_A_DAY = 86_400_000


def readings(value: str) -> list[datetime.date]:
    """The days that a value can mean: none, one, or the day-first and then the month-first."""
    if re.fullmatch(r"\d{12,13}", value) and int(value) % _MILLISECONDS_A_DAY == 0:  # as pandas writes JSON
        return [datetime.date(1970, 1, 1) + datetime.timedelta(milliseconds=int(value))]
    if len(value) > 60 or (value.replace(".", "", 1).isdigit() and not re.fullmatch(r"(?:19|20)\d{6}", value)):
        return []
    with suppress(ValueError):
        return [datetime.datetime.fromisoformat(value).date()]
    found = []
    for day_first in (True, False) if _NUMERIC.match(value) else (False,):
        with suppress(ValueError, OverflowError):
            # A part that the value lacks, as in "July 2025", is filled from the default, and the two then differ.
            one, other = (
                parser.parse(value, default=default, ignoretz=True, dayfirst=day_first) for default in _UNLIKE_DEFAULTS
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
