"""Copy the rows of several parts into one, in little memory."""

import secrets
from collections.abc import Iterator, Mapping, Sequence

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from gazetteers import files
from transforms.store.folder import PARQUET_OPTIONS, STORE, OutputFolder, State
from transforms.tables.table import FORMAT_VERSION

PART_BYTES = 64_000_000  # of stored text, in a merged part; under half of this is small
_ROW_GROUP_BYTES = 8_000_000


def holds_any(folder: OutputFolder, part: str, doc_ids: pa.Array) -> bool:
    with files.open_file(folder.part_path(STORE, part)) as stream:
        return bool(
            pc.any(pc.is_in(pq.ParquetFile(stream).read(["doc_id"])["doc_id"], doc_ids)).as_py()
        )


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
    schemas: Mapping[str, pa.Schema],
    dropped: pa.Array,
) -> str:
    """Copy parts into one, a row group at a time, and give its name."""
    name = f"{state.output_id}-merged-{secrets.token_hex(6)}"
    for table, schema in schemas.items():
        sink, waiting, waiting_bytes = pa.BufferOutputStream(), [], 0
        with pq.ParquetWriter(sink, schema, **PARQUET_OPTIONS) as writer:
            for rows in _row_groups([folder.part_path(table, part) for part in parts], state):
                rows = _conform(rows.filter(pc.invert(pc.is_in(rows["doc_id"], dropped))), schema)
                waiting.append(rows)
                waiting_bytes += rows.nbytes
                if waiting_bytes >= _ROW_GROUP_BYTES:
                    writer.write_table(pa.concat_tables(waiting))
                    waiting, waiting_bytes = [], 0
            if waiting:
                writer.write_table(pa.concat_tables(waiting))
        folder.write(folder.part_path(table, name), sink.getvalue().to_pybytes())
    return name


def _row_groups(paths: Sequence[str], state: State) -> Iterator[pa.Table]:
    for path in paths:
        if state.format < FORMAT_VERSION and not files.exists(path):
            continue
        try:
            file = pq.ParquetFile(pa.BufferReader(files.read_bytes(path)))
            yield from (
                file.read_row_group(group, use_threads=False)
                for group in range(file.num_row_groups)
            )
        except pa.ArrowInvalid as error:
            raise files.StorageError(
                f"{path} is damaged; delete it, and its documents will be done again"
            ) from error


def _conform(rows: pa.Table, schema: pa.Schema) -> pa.Table:
    """Columns that an older format lacked are null."""
    columns = [
        rows[f.name] if f.name in rows.column_names else pa.nulls(len(rows), f.type) for f in schema
    ]
    return pa.Table.from_arrays(columns, schema=schema)
