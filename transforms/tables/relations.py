"""One row for each relation that a document states."""

from collections.abc import Iterator

import pyarrow as pa

from transforms.records.analysis import Analysis
from transforms.tables.boxes import page_of
from transforms.tables.table import Row, Table, versioned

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


def _rows(analysis: Analysis) -> Iterator[Row]:
    for relation in analysis.relations:
        yield {
            "relation": relation.relation,
            "subject": relation.subject,
            "subject_key": relation.subject_key,
            "object": relation.object,
            "object_key": relation.object_key,
            "value": relation.value,
            "amount": relation.amount,
            "currency": relation.currency,
            "percent": relation.percent,
            "page": page_of(analysis.document, relation.start),
            "confidence": relation.confidence,
            "start_char": relation.start,
            "end_char": relation.end,
        }


RELATIONS = Table("relations", _SCHEMA, _rows, since=2)
