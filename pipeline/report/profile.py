"""What the page of one company or person shows."""

import datetime
import sqlite3
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

MOST_DOCUMENTS, MOST_POSITIONS, MOST_COMPANIONS = 200, 200, 20
NAMES_PER_DOCUMENT = 40  # an annual report names hundreds, and pairing them all would be quadratic

_BY_DAY = "select date, sum(mentions) from counts where type = :type and key = :key group by 1"
_DOCUMENTS = """
select d.*, c.mentions
from (
    select document, mentions from counts where type = :type and key = :key
    order by date desc limit :documents
) c
join documents d on d.id = c.document
order by d.date desc, d.id"""
_COMPANIONS = """
select n.*, n.rowid as place, together
from (
    select c.type, c.key, count(*) as together, sum(c.mentions) as weight
    from (
        select document from counts where type = :type and key = :key
        order by date desc limit :documents
    ) own
    cross join counts c on c.document = own.document and c.place <= :names
    where (c.type, c.key) != (:type, :key)
    group by c.type, c.key
    order by together desc, weight desc limit :companions
)
join names n using (type, key)
order by together desc, weight desc"""
# SQLite takes the ungrouped columns from the row that has the one max() of a query.
_POSITIONS = """
select o.*, d.doc_id, d.shown, d.label, max(coalesce(d.date, '')) as latest,
       count(distinct d.id) as documents, sum(not from_issuer) as stated, count(*) over () as total
from officers o join documents d on d.id = o.document
where {column} = :key
group by person_key, lower(role), organisation_key, event
order by latest desc, person limit :positions"""


@dataclass(frozen=True, slots=True)
class Profile:
    timeline: list[tuple[str, int]]  # each day, month or year from the first mention to the last
    undated: int
    positions: list[sqlite3.Row]
    companions: list[sqlite3.Row]
    documents: list[sqlite3.Row]


def read_profile(index: sqlite3.Connection, type: str, key: str) -> Profile:
    given = {
        "type": type,
        "key": key,
        "documents": MOST_DOCUMENTS,
        "positions": MOST_POSITIONS,
        "companions": MOST_COMPANIONS,
        "names": NAMES_PER_DOCUMENT,
    }
    by_day = dict(index.execute(_BY_DAY, given))
    undated = by_day.pop(None, 0)
    positions = _POSITIONS.format(column="person_key" if type == "PER" else "organisation_key")
    return Profile(
        timeline=timeline(list(by_day.items())),
        undated=undated,
        positions=index.execute(positions, given).fetchall(),
        companions=index.execute(_COMPANIONS, given).fetchall(),
        documents=index.execute(_DOCUMENTS, given).fetchall(),
    )


def timeline(by_day: Sequence[tuple[str, int]]) -> list[tuple[str, int]]:
    """Counts by ISO date, summed into the finest periods that make a readable chart.

    The empty periods are there too.
    """
    if not by_day:
        return []
    first = datetime.date.fromisoformat(min(by_day)[0])
    last = datetime.date.fromisoformat(max(by_day)[0])
    days = (last - first).days
    if days < 62:
        periods = [(first + datetime.timedelta(day)).isoformat() for day in range(days + 1)]
    elif last.year - first.year < 8:
        months = range(first.year * 12 + first.month - 1, last.year * 12 + last.month)
        periods = [f"{month // 12:04}-{month % 12 + 1:02}" for month in months]
    else:
        periods = [f"{year:04}" for year in range(first.year, last.year + 1)]
    totals: Counter[str] = Counter()
    for day, count in by_day:
        totals[day[: len(periods[0])]] += count
    return [(period, totals[period]) for period in periods]
