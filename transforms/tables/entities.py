"""One row for each mention."""

from bisect import bisect_right
from collections.abc import Iterator

import pyarrow as pa

from transforms.records.analysis import Analysis
from transforms.records.entity import parents
from transforms.tables.boxes import locate
from transforms.tables.table import Row, Table, versioned

_SIDES = [(side, pa.float32()) for side in ("x0", "top", "x1", "bottom")]
_BOX = pa.struct([("page", pa.int32()), *_SIDES])
_SCHEMA = versioned(
    doc_id=pa.string(),
    entity_id=pa.int32(),
    parent_id=pa.int32(),
    depth=pa.int32(),
    type=pa.string(),
    start_char=pa.int32(),
    end_char=pa.int32(),
    text=pa.string(),
    name=pa.string(),
    canonical_name=pa.string(),
    name_key=pa.string(),
    register_code=pa.string(),
    page=pa.int32(),
    boxes=pa.list_(_BOX),
    in_running_text=pa.bool_(),
    confidence=pa.float32(),
)


def _rows(analysis: Analysis) -> Iterator[Row]:
    running = sorted(analysis.document.running_spans)
    running_starts = [start for start, _ in running]
    parent_ids = parents(analysis.entities)
    depths: list[int] = []
    for entity_id, entity in enumerate(analysis.entities):
        parent_id = parent_ids[entity_id]
        depths.append(0 if parent_id is None else depths[parent_id] + 1)
        page, boxes = locate(analysis.document, entity.start, entity.end)
        before = bisect_right(running_starts, entity.start)
        yield {
            "entity_id": entity_id,
            "parent_id": parent_id,
            "depth": depths[-1],
            "type": entity.type,
            "start_char": entity.start,
            "end_char": entity.end,
            "text": entity.text,
            "name": entity.name,
            "canonical_name": entity.canonical_name,
            "name_key": entity.name_key,
            "register_code": entity.register_code,
            "page": page,
            "boxes": None if page is None else boxes,
            "in_running_text": before > 0 and entity.start < running[before - 1][1],
            "confidence": entity.confidence,
        }


ENTITIES = Table("entities", _SCHEMA, _rows)
