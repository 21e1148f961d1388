"""Documents as extraction left them, in Parquet, with all that is needed to tag them without their files.

An output keeps these beside its tables. They tell a later run what is done, and they are what `--reprocess` and a
second job read. The rows of a JSON Lines or Parquet input reach the workers in the same form.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from gazetteers import files
from transforms.records.document import Document, Failure, WordBoxes
from transforms.tables.table import Row, build_table, printable, versioned

EXTRACTED = versioned(
    doc_id=pa.string(),
    uri=pa.string(),
    version=pa.string(),
    failed=pa.bool_(),  # in any step
    error_code=pa.string(),  # of extraction alone: a document that failed later can be tagged again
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
)


def to_extracted(documents: Iterable[Document], versions: Iterable[str]) -> pa.Table:
    return build_table((_row(*pair) for pair in zip(documents, versions, strict=True)), EXTRACTED)


def read_extracted(path: str, rows: Sequence[int]) -> Iterator[tuple[Document, str]]:
    """Some rows of a file, in its order, each with its version. Only the row groups that hold them are read."""
    with files.open_file(path) as stream:
        file, first = pq.ParquetFile(stream), 0
        for group in range(file.num_row_groups):
            size = file.metadata.row_group(group).num_rows
            if wanted := [row - first for row in rows if first <= row < first + size]:
                for row in file.read_row_group(group, use_threads=False).take(wanted).to_pylist():
                    yield _document(row), row["version"]
            first += size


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
    }


def _document(row: dict[str, Any]) -> Document:
    return Document(
        uri=row["uri"],
        record_id=row["record_id"],
        sha256=row["sha256"],
        text=row["text"],
        page_offsets=None if row["page_offsets"] is None else tuple(row["page_offsets"]),
        unread_pages=tuple(row["unread_pages"]),
        words=None
        if row["word_spans"] is None
        else _unpack(row["word_spans"], row["word_pages"], row["word_boxes"]),
        running_spans=tuple((start, end) for start, end in row["running_spans"]),
        warning=row["warning"],
        metadata=dict(row["metadata"]),
        failure=Failure(row["error_code"], row["error"]) if row["error_code"] else None,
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
