"""Count who is mentioned where into a scratch SQLite file.

No page then needs more than its own rows in memory.
"""

import sqlite3
from collections import Counter
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from transforms.names.keys import name_key
from transforms.store.reading import OutputReader, Row, file_name

LISTED_TYPES = ("ORG", "PER")
_DOCUMENT_COLUMNS = (
    "doc_id uri record_id title issuer ticker date unread_pages error_code error".split()
)
_OFFICER_COLUMNS = (
    "doc_id person role organisation organisation_from_issuer event status page".split()
)
_NOT_IN_OFFICE = {"held": "formerly", "proposed": "proposed"}
_NAME_COLUMNS = "doc_id type name canonical_name name_key register_code".split()


def build_index(reader: OutputReader, path: Path, *, max_documents: int) -> sqlite3.Connection:
    """The tables are in schema.sql and derive.sql."""
    index = sqlite3.connect(path)
    index.row_factory = sqlite3.Row
    index.executescript((files("pipeline.report") / "schema.sql").read_text(encoding="utf-8"))
    total = 0
    for part in reader.parts:
        rows = reader.table("documents", part, _DOCUMENT_COLUMNS).to_pylist()
        documents = {row["doc_id"]: row | {"id": id} for id, row in enumerate(rows, total)}
        total += len(rows)
        index.executemany(
            "insert into documents values (?,?,?,?,?,?,?,?,?,?,0)",
            map(_document, documents.values()),
        )
        counts = _counts(reader.table("entities", part, _NAME_COLUMNS), documents)
        index.executemany("insert into counts values (?,?,?,?,?,?,?,?)", counts)
        officers = _officers(reader.table("officers", part, _OFFICER_COLUMNS), documents)
        index.executemany("insert into officers values (?,?,?,?,?,?,?,?,?)", officers)
    index.executescript((files("pipeline.report") / "derive.sql").read_text(encoding="utf-8"))
    latest = "select id from documents where error_code is null order by date desc, id limit ?"
    index.execute(f"update documents set shown = 1 where id in ({latest})", [max_documents])
    return index


def key_of(row: Row) -> str | None:
    """The key under which a mention is listed: none if it is ambiguous, or a lone surname."""
    return row["name_key"] if row["type"] in LISTED_TYPES and row["canonical_name"] else None


def _document(row: Row) -> tuple[object, ...]:
    record = "" if row["record_id"] is None else f" #{row['record_id']}"
    label = row["title"] or file_name(row["uri"]) + record
    return (
        row["id"],
        row["doc_id"],
        label,
        row["uri"] + record,
        row["issuer"],
        row["ticker"],
        _day(row),
        ", ".join(map(str, row["unread_pages"] or ())),
        row["error_code"],
        row["error"],
    )


def _day(document: Row) -> str | None:
    return document["date"] and document["date"].isoformat()


def _counts(entities: pa.Table, documents: dict[str, Row]) -> Iterator[tuple[object, ...]]:
    is_listed = pc.field("type").isin(LISTED_TYPES) & pc.field("canonical_name").is_valid()
    listed = entities.filter(is_listed & pc.field("name_key").is_valid())
    keys = ["doc_id", "type", "name_key"]
    aggregates = [("canonical_name", "first"), ("register_code", "max"), ([], "count_all")]
    counts = listed.group_by(keys, use_threads=False).aggregate(aggregates)
    counts = counts.sort_by([("doc_id", "ascending"), ("count_all", "descending")])
    counts = counts.select([*keys, "canonical_name_first", "register_code_max", "count_all"])
    places: Counter[str] = Counter()
    for batch in counts.to_batches(10_000):
        for doc_id, *values in zip(*(column.to_pylist() for column in batch.columns), strict=True):
            if document := documents.get(doc_id):
                places[doc_id] += 1
                yield document["id"], places[doc_id], *values, _day(document)


def _officers(officers: pa.Table, documents: dict[str, Row]) -> Iterator[tuple[object, ...]]:
    for row in officers.to_pylist():
        if document := documents.get(row["doc_id"]):
            person, organisation = row["person"], row["organisation"]
            yield (
                document["id"],
                person,
                name_key(person, "PER"),
                row["role"],
                organisation,
                organisation and name_key(organisation),
                row["organisation_from_issuer"],
                row["event"] or _NOT_IN_OFFICE.get(row["status"]),
                row["page"],
            )
