"""One row for each relation that a document states."""

import pyarrow as pa

from transforms.tables.placed import placed_rows
from transforms.tables.table import Table, versioned

_SCHEMA = versioned(
    doc_id=pa.string(),
    relation=pa.string(),
    subject=pa.string(),
    subject_key=pa.string(),
    object=pa.string(),
    object_key=pa.string(),
    value=pa.string(),
    amount=pa.float64(),
    currency=pa.string(),
    percent=pa.float64(),
    page=pa.int32(),
    confidence=pa.float32(),
    start_char=pa.int32(),
    end_char=pa.int32(),
)

RELATIONS = Table("relations", _SCHEMA, lambda own: placed_rows(own, own.relations), since=2)
