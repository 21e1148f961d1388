"""Documents as extraction left them, with all that is needed to tag them without their files.

An output keeps these beside its tables. They tell a later run what is done, and they are what
`--reprocess` and a second job read. The rows of a JSON Lines or Parquet input reach the workers in
the same form.
"""

import json
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import pyarrow as pa

from transforms.records.document import Document, Failure, GivenLine, WordBoxes
from transforms.store.parquet import conform, opened
from transforms.tables.table import Row, build_table, printable, versioned

EXTRACTED = versioned(
    doc_id=pa.string(),
    uri=pa.string(),
    version=pa.string(),
    failed=pa.bool_(),  # in any step
    error_code=pa.string(),  # of extraction alone: one that failed later can be tagged again
    characters=pa.int32(),
    warning=pa.string(),
    error=pa.string(),
    record_id=pa.string(),
    sha256=pa.string(),
    text=pa.string(),
    page_offsets=pa.list_(pa.int32()),
    unread_pages=pa.list_(pa.int32()),
    running_spans=pa.list_(pa.list_(pa.int32())),
    metadata=pa.map_(pa.string(), pa.string()),
    word_spans=pa.binary(),  # the arrays of WordBoxes, as `_pack` lays them out
    word_pages=pa.binary(),
    word_boxes=pa.binary(),
    given=pa.string(),  # its line of a metadata file, as JSON; null before format 2
)


def to_extracted(documents: Iterable[Document], versions: Iterable[str]) -> pa.Table:
    return build_table((_row(*pair) for pair in zip(documents, versions, strict=True)), EXTRACTED)


def read_extracted(path: str, rows: Sequence[int]) -> Iterator[tuple[Document, str]]:
    """Some rows of a file, in its order, with their versions. Only their row groups are read."""
    with opened(path) as file:
        first = 0
        for group in range(file.num_row_groups):
            size = file.metadata.row_group(group).num_rows
            if wanted := [row - first for row in rows if first <= row < first + size]:
                stored = file.read_row_group(group, use_threads=False).take(wanted)
                for row in conform(stored, EXTRACTED).to_pylist():
                    yield to_document(row), row["version"] or ""
            first += size


def parse_given(stored: str) -> GivenLine | None:
    line = json.loads(stored)
    return GivenLine(*line) if line else None


def _row(document: Document, version: str) -> Row:
    failure = None if document.text else document.failure
    spans, pages, boxes = _pack(document.words) if document.words else (None, None, None)
    return {
        "doc_id": document.doc_id,
        "uri": printable(document.uri),
        "version": version,
        "failed": document.failure is not None,
        "error_code": failure.code if failure else None,
        "characters": len(document.text),
        "warning": document.warning,
        "error": printable(failure.message) if failure else None,
        "record_id": document.record_id,
        "sha256": document.sha256,
        "text": document.text,
        "page_offsets": document.page_offsets,
        "unread_pages": document.unread_pages,
        "running_spans": document.running_spans,
        "metadata": list(document.metadata.items()),
        "word_spans": spans,
        "word_pages": pages,
        "word_boxes": boxes,
        "given": json.dumps(document.given),
    }


def to_document(row: Row) -> Document:
    """From a row with every column of `EXTRACTED`, of which any but `uri` may be null."""
    packed = row["word_spans"], row["word_pages"], row["word_boxes"]
    return Document(
        uri=row["uri"],
        record_id=row["record_id"],
        sha256=row["sha256"],
        text=row["text"] or "",
        page_offsets=None if row["page_offsets"] is None else tuple(row["page_offsets"]),
        unread_pages=tuple(row["unread_pages"] or ()),
        words=None if None in packed else _unpack(*packed),
        running_spans=tuple((start, end) for start, end in row["running_spans"] or ()),
        warning=row["warning"],
        metadata=dict(row["metadata"] or ()),
        failure=Failure(row["error_code"], row["error"] or "") if row["error_code"] else None,
        given=parse_given(row["given"]) if row["given"] else None,
    )


def _pack(words: WordBoxes) -> tuple[bytes, bytes, bytes]:
    """Offsets as differences, and boxes a side at a time, which halves their compressed size."""
    steps = np.diff(words.spans.ravel(), prepend=0)
    return (
        steps.astype("<i4").tobytes(),
        words.pages.astype("<i4").tobytes(),
        words.boxes.T.astype("<f4").tobytes(),
    )


def _unpack(steps: bytes, pages: bytes, sides: bytes) -> WordBoxes:
    return WordBoxes(
        spans=np.frombuffer(steps, "<i4").cumsum(dtype=np.int32).reshape(-1, 2),
        pages=np.frombuffer(pages, "<i4"),
        boxes=np.ascontiguousarray(np.frombuffer(sides, "<f4").reshape(4, -1).T),
    )
