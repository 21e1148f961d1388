"""A party's documents over time, laid out as a bar chart."""

import datetime
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

LEFT, RIGHT, TOP, BOTTOM = 52, 400, 10, 110  # of the plot, in the chart's own units
_WIDEST_BAR, _MOST_TICKS = 48, 4


class Bar(NamedTuple):
    period: str
    documents: int
    x: float
    height: float


class Chart(NamedTuple):
    unit: str  # "Day", "Month" or "Year"
    peak: int
    width: float  # of a bar
    bars: list[Bar]  # of the periods that have documents
    ticks: list[Bar]  # of those that are labelled


def chart(by_day: Sequence[tuple[datetime.date, int]]) -> Chart | None:
    if not by_day:
        return None
    unit, counts = timeline(by_day)
    peak, step = max(counts.values()), (RIGHT - LEFT) / len(counts)
    bars = [
        Bar(period, count, round(LEFT + (place + 0.5) * step, 1), (BOTTOM - TOP) * count / peak)
        for place, (period, count) in enumerate(counts.items())
    ]
    every = -(-len(bars) // _MOST_TICKS)
    width = round(min(_WIDEST_BAR, 0.8 * step), 1)
    return Chart(unit, peak, width, [bar for bar in bars if bar.documents], bars[::every])


def timeline(by_day: Sequence[tuple[datetime.date, int]]) -> tuple[str, dict[str, int]]:
    """Counts summed into the finest periods that make a readable chart, the empty ones too."""
    first, last = min(by_day)[0], max(by_day)[0]
    days = (last - first).days
    if days < 62:
        unit, label = "Day", "%-d %b %Y"
        periods = [first + datetime.timedelta(day) for day in range(days + 1)]
    elif last.year - first.year < 8:
        unit, label = "Month", "%b %Y"
        months = range(first.year * 12 + first.month - 1, last.year * 12 + last.month)
        periods = [datetime.date(month // 12, month % 12 + 1, 1) for month in months]
    else:
        unit, label = "Year", "%Y"
        periods = [datetime.date(year, 1, 1) for year in range(first.year, last.year + 1)]
    totals = Counter({period.strftime(label): 0 for period in periods})
    for day, count in by_day:
        totals[day.strftime(label)] += count
    return unit, totals
