"""A file of rows, as a worker has parsed it for the launcher.

    _ampersand/plan/UNIT-N.parquet    its rows, as stored text
    _ampersand/plan/UNIT.parquet      a listing of them, written last

The launcher reads only the listing.
"""

import json
from collections.abc import Iterable, Iterator
from hashlib import sha256
from typing import NamedTuple

import pyarrow as pa

from transforms.records.document import Document, Failure
from transforms.store.extracted import to_extracted
from transforms.store.folder import OutputFolder
from transforms.store.parquet import row_groups, to_bytes
from transforms.tables.table import build_table, printable

PER_DOCUMENT = 200  # what a document weighs beside its characters
_FILE_WEIGHT = 16_000_000
_GROUPS = 64  # in such a file, so that a unit reads little more than its own rows
_LISTING = pa.schema(
    {
        **dict.fromkeys(("record_id", "sha256", "version", "error_code", "error"), pa.string()),
        **dict.fromkeys(("weight", "file", "row"), pa.int64()),
    }
)


class ParsedRow(NamedTuple):
    document: Document  # without its text and fields, if they are stored
    version: str
    weight: int  # the characters of those
    stored: tuple[str, int] | None = None  # the file that has them, and the row


def parsed_row(row: Document) -> ParsedRow:
    """Its version changes when it does. Outputs store these, so the way they are made is fixed."""
    content = [row.sha256, sorted(row.metadata.items()), repr(row.failure)]
    version = sha256(json.dumps(content).encode()).hexdigest()[:16]
    return ParsedRow(row, version, len(row.text) + sum(map(len, row.metadata.values())))


def write_parsed(folder: OutputFolder, unit: str, documents: Iterable[Document]) -> None:
    listing = []
    for file, rows in enumerate(_in_files(map(parsed_row, documents))):
        table = to_extracted((row.document for row in rows), (row.version for row in rows))
        data = to_bytes(table, group_rows=len(rows) // _GROUPS + 1)
        folder.write(_rows_path(folder, unit, file), data, durable=False)
        listed = (_listed(row) | {"file": file, "row": place} for place, row in enumerate(rows))
        listing.append(build_table(listed, _LISTING))
    folder.write_table(folder.plan_path(unit, "parquet"), pa.concat_tables(listing), durable=False)


def read_parsed(folder: OutputFolder, unit: str, uri: str) -> Iterator[ParsedRow]:
    """The rows of the file at `uri`. One that failed has no text, and so comes whole."""
    for group in row_groups(folder.plan_path(unit, "parquet")):
        for batch in group.to_batches(10_000):
            for row in batch.to_pylist():
                failure = Failure(row["error_code"], row["error"]) if row["error_code"] else None
                document = Document(uri, row["record_id"], row["sha256"], failure=failure)
                stored = None if failure else (_rows_path(folder, unit, row["file"]), row["row"])
                yield ParsedRow(document, row["version"], row["weight"], stored)


def _rows_path(folder: OutputFolder, unit: str, file: int) -> str:
    return folder.plan_path(f"{unit}-{file}", "parquet")


def _listed(row: ParsedRow) -> dict[str, object]:
    document, failure = row.document, row.document.failure
    return {
        "record_id": document.record_id,
        "sha256": document.sha256,
        "version": row.version,
        "error_code": failure.code if failure else None,
        "error": printable(failure.message) if failure else None,
        "weight": row.weight,
    }


def _in_files(rows: Iterable[ParsedRow]) -> Iterator[list[ParsedRow]]:
    held: list[ParsedRow] = []
    weight = 0
    for row in rows:
        if weight >= _FILE_WEIGHT:
            yield held
            held, weight = [], 0
        held.append(row)
        weight += row.weight + PER_DOCUMENT
    yield held
