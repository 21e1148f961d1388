"""The two tables of notices: directors' numbers of securities, and holders' votes."""

import pyarrow as pa

from transforms.tables.placed import placed_rows
from transforms.tables.table import Table, versioned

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

DIRECTOR_INTERESTS = Table(
    "director_interests", _INTERESTS, lambda own: placed_rows(own, own.director_interests), since=2
)
SUBSTANTIAL_HOLDINGS = Table(
    "substantial_holdings",
    _HOLDINGS,
    lambda own: placed_rows(own, own.substantial_holdings),
    since=2,
)
