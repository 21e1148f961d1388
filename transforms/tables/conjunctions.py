"""One row for each candidate string that holds "and" or "&"."""

from collections.abc import Iterator

import pyarrow as pa

from transforms.records.analysis import Analysis
from transforms.tables.boxes import page_of
from transforms.tables.table import Row, Table, versioned

_JOIN = pa.struct(
    [("start_char", pa.int32()), ("label", pa.string()), ("confidence", pa.float32())]
)
_SCHEMA = versioned(
    doc_id=pa.string(),
    start_char=pa.int32(),
    end_char=pa.int32(),
    text=pa.string(),
    page=pa.int32(),
    pattern=pa.string(),
    label=pa.string(),
    confidence=pa.float32(),
    joins=pa.list_(_JOIN),
    names=pa.list_(pa.string()),
    entity_ids=pa.list_(pa.int32()),
)


def _rows(analysis: Analysis) -> Iterator[Row]:
    for found in analysis.conjunctions:
        yield {
            "start_char": found.start,
            "end_char": found.end,
            "text": analysis.document.text[found.start : found.end],
            "page": page_of(analysis.document, found.start),
            "pattern": found.pattern,
            "label": found.label,
            "confidence": found.confidence,
            "joins": [(join.offset, join.label, join.confidence) for join in found.joins],
            "names": found.names,
            "entity_ids": found.entity_ids,
        }


CONJUNCTIONS = Table("conjunctions", _SCHEMA, _rows)
