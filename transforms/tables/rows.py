"""Turn analyses into Arrow tables, a column at a time."""

import datetime
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import pyarrow as pa

from transforms.extract.boxes import locate
from transforms.records.analysis import Analysis
from transforms.records.document import Document
from transforms.records.entity import parents
from transforms.tables.schemas import SCHEMAS

Row = tuple[Any, ...]  # in the order of its table's schema


def to_tables(analyses: Sequence[Analysis], *, run_id: str | None, model_id: str | None) -> dict[str, pa.Table]:
    """The documents, entities, conjunctions and officers tables, by name."""
    audit = (run_id, datetime.datetime.now(datetime.UTC), model_id)
    rows: dict[str, Iterable[Row]] = {
        "documents": ((*_document(analysis), *audit) for analysis in analyses),
        "entities": (row for analysis in analyses for row in _entities(analysis)),
        "conjunctions": (row for analysis in analyses for row in _conjunctions(analysis)),
        "officers": (row for analysis in analyses for row in _officers(analysis)),
    }
    return {name: build_table(rows[name], schema) for name, schema in SCHEMAS.items()}


def build_table(rows: Iterable[Row], schema: pa.Schema) -> pa.Table:
    columns = list(zip(*rows, strict=True)) or [()] * len(schema)
    arrays = [pa.array(column, field.type) for column, field in zip(columns, schema, strict=True)]
    return pa.Table.from_arrays(arrays, schema=schema)


def printable(text: str) -> str:
    """Escape the bytes of a file name that are not UTF-8, which Parquet cannot hold."""
    return text.encode(errors="backslashreplace").decode()


def _document(analysis: Analysis) -> Row:
    document, facts, failure = analysis.document, analysis.facts, analysis.document.failure
    return (
        document.doc_id,
        printable(document.uri),
        document.record_id,
        document.sha256,
        *(("failed", printable(failure.message), failure.code) if failure else ("ok", None, None)),
        facts.issuer,
        facts.ticker,
        facts.date,
        facts.title,
        list(facts.metadata.items()),
        None if failure else document.text,
        document.page_offsets,
        document.unread_pages,
        document.warning,
    )


def _entities(analysis: Analysis) -> Iterator[Row]:
    document, doc_id = analysis.document, analysis.document.doc_id
    running = sorted(document.running_spans)
    running_starts = [start for start, _ in running]
    depths: list[int] = []
    for entity_id, (entity, parent) in enumerate(zip(analysis.entities, parents(analysis.entities), strict=True)):
        depths.append(0 if parent is None else depths[parent] + 1)
        page, boxes = locate(document, entity.start, entity.end)
        before = bisect_right(running_starts, entity.start)
        yield (
            doc_id,
            entity_id,
            parent,
            depths[-1],
            entity.type,
            entity.start,
            entity.end,
            entity.text,
            entity.name,
            entity.canonical_name,
            entity.name_key,
            entity.register_code,
            page,
            None if page is None else boxes,
            before > 0 and entity.start < running[before - 1][1],
            entity.confidence,
        )


def _conjunctions(analysis: Analysis) -> Iterator[Row]:
    document, doc_id = analysis.document, analysis.document.doc_id
    for found in analysis.conjunctions:
        yield (
            doc_id,
            found.start,
            found.end,
            document.text[found.start : found.end],
            _page(document, found.start),
            found.pattern,
            found.label,
            found.confidence,
            [(join.offset, join.label, join.confidence) for join in found.joins],
            found.names,
        )


def _officers(analysis: Analysis) -> Iterator[Row]:
    document, doc_id = analysis.document, analysis.document.doc_id
    for position in analysis.positions:
        yield (
            doc_id,
            position.entity_id,
            position.person,
            position.role,
            position.organisation,
            position.organisation_from_issuer,
            position.event,
            _page(document, analysis.entities[position.entity_id].start),
        )


def _page(document: Document, offset: int) -> int | None:
    return bisect_right(document.page_offsets, offset) if document.page_offsets else None
