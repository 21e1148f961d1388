"""The two tables of notices: directors' numbers of securities, and holders' votes."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict

import pyarrow as pa

from transforms.records.analysis import Analysis
from transforms.records.notices import DirectorInterest, SubstantialHolding
from transforms.tables.boxes import page_of
from transforms.tables.table import Row, Table, versioned

_PLACE = {
    "page": pa.int32(),
    "confidence": pa.float32(),
    "start_char": pa.int32(),
    "end_char": pa.int32(),
}
_INTERESTS = versioned(
    doc_id=pa.string(),
    form=pa.string(),
    director=pa.string(),
    director_key=pa.string(),
    company=pa.string(),
    company_key=pa.string(),
    changed_on=pa.date32(),
    direction=pa.string(),
    quantity=pa.int64(),
    security=pa.string(),
    nature=pa.string(),
    consideration=pa.string(),
    price=pa.float64(),
    amount=pa.float64(),
    currency=pa.string(),
    registered_holders=pa.list_(pa.string()),
    registered_holder_keys=pa.list_(pa.string()),
    registered_holder_ids=pa.list_(pa.int32()),
    **_PLACE,
)
_HOLDINGS = versioned(
    doc_id=pa.string(),
    form=pa.string(),
    holder=pa.string(),
    holder_key=pa.string(),
    company=pa.string(),
    company_key=pa.string(),
    changed_on=pa.date32(),
    votes_before=pa.int64(),
    percent_before=pa.float64(),
    votes_after=pa.int64(),
    percent_after=pa.float64(),
    **_PLACE,
)


def _rows(
    analysis: Analysis, records: Iterable[DirectorInterest | SubstantialHolding]
) -> Iterator[Row]:
    for record in records:
        page = page_of(analysis.document, record.start)
        yield asdict(record) | {"page": page, "start_char": record.start, "end_char": record.end}


DIRECTOR_INTERESTS = Table(
    "director_interests", _INTERESTS, lambda own: _rows(own, own.director_interests), since=2
)
SUBSTANTIAL_HOLDINGS = Table(
    "substantial_holdings", _HOLDINGS, lambda own: _rows(own, own.substantial_holdings), since=2
)
