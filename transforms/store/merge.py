"""Copy the rows of several parts into one, in little memory, changing some on the way."""

import secrets
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from gazetteers import files
from transforms.store.folder import PART_SCHEMAS, STORE, OutputFolder
from transforms.store.parquet import COMPRESSION, conform, read_columns, row_groups
from transforms.store.state import State
from transforms.tables.table import FORMAT_VERSION

PART_BYTES = 64_000_000  # of stored text, in a merged part; under half of this is small
_ROW_GROUP_BYTES = 8_000_000
_TABLES_AT_ONCE = 3

Edit = Callable[[pa.Table], pa.Table]  # of any table's rows


class Move(NamedTuple):
    """The columns that change with a document's path."""

    doc_id: str
    uri: str
    version: str


def with_ids(doc_ids: Collection[str]) -> Edit:
    wanted = pa.array(doc_ids, pa.string())
    return lambda rows: rows.filter(pc.is_in(rows["doc_id"], wanted))


def without_ids(doc_ids: Collection[str]) -> Edit:
    unwanted = pa.array(doc_ids, pa.string())
    return lambda rows: rows.filter(pc.invert(pc.is_in(rows["doc_id"], unwanted)))


def moving(moves: Mapping[str, Move]) -> Edit:
    """`moves` is by each document's old id."""
    old_ids = pa.array(list(moves), pa.string())
    new = pa.Table.from_pylist([move._asdict() for move in moves.values()])

    def edit(rows: pa.Table) -> pa.Table:
        moved = new.take(pc.index_in(rows["doc_id"], old_ids))  # null where a row stays
        for column in set(Move._fields) & set(rows.column_names):
            values = pc.coalesce(moved[column], rows[column])
            rows = rows.set_column(rows.column_names.index(column), column, values)
        return rows

    return edit


def parts_with(folder: OutputFolder, parts: Sequence[str], doc_ids: Collection[str]) -> set[str]:
    """Those of the parts that hold any of these documents."""
    if not doc_ids:
        return set()
    select = with_ids(doc_ids)

    def holds_any(part: str) -> bool:
        ids = read_columns(folder.part_path(STORE, part), PART_SCHEMAS[STORE], ["doc_id"])
        return len(select(ids)) > 0

    holds = files.for_each(holds_any, parts, at=folder.root)
    return {part for part, held in zip(parts, holds, strict=True) if held}


def group_by_size(parts: Sequence[str], size: Mapping[str, int]) -> Iterator[list[str]]:
    group: list[str] = []
    total = 0
    for part in parts:
        if group and total + size[part] > PART_BYTES:
            yield group
            group, total = [], 0
        group.append(part)
        total += size[part]
    if group:
        yield group


def merge_parts(
    folder: OutputFolder,
    state: State,
    parts: Sequence[str],
    tables: Collection[str],
    edit: Edit,
    done: Callable[[int], object] = lambda files: None,
) -> str:
    """Copy these tables of the parts into one part of the present format, and give its name.

    `done` is told of the files that have been copied.
    """
    name = f"{state.output_id}-merged-{secrets.token_hex(6)}"

    def merged(table: str) -> bytes:
        paths = [folder.part_path(table, part) for part in parts]
        if state.format < FORMAT_VERSION:  # which may have had fewer tables
            paths = list(filter(files.exists, paths))
        groups = chain.from_iterable(map(row_groups, paths, files.read_all(paths)))
        return _merged(groups, PART_SCHEMAS[table], edit)

    with ThreadPoolExecutor(_TABLES_AT_ONCE) as threads:
        for table, data in zip(tables, threads.map(merged, tables), strict=True):
            folder.write(folder.part_path(table, name), data)
            done(len(parts))
    return name


def _merged(groups: Iterator[pa.Table], schema: pa.Schema, edit: Edit) -> bytes:
    sink, waiting, waiting_bytes = pa.BufferOutputStream(), [], 0
    with pq.ParquetWriter(sink, schema, compression=COMPRESSION) as writer:
        for rows in groups:
            waiting.append(conform(rows, schema))
            waiting_bytes += waiting[-1].get_total_buffer_size()
            if waiting_bytes >= _ROW_GROUP_BYTES:
                writer.write_table(edit(pa.concat_tables(waiting).combine_chunks()))
                waiting, waiting_bytes = [], 0
        if waiting:
            writer.write_table(edit(pa.concat_tables(waiting).combine_chunks()))
    return sink.getvalue().to_pybytes()
