"""Read and write the output's Parquet files. A column that an older format lacks reads as null."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import pyarrow as pa
import pyarrow.parquet as pq

from gazetteers import files
from transforms.tables.table import FORMAT_KEY, FORMAT_VERSION

COMPRESSION = "zstd"


class DamagedFile(files.StorageError):
    """One of the output's files was read, and does not hold what we wrote."""


def to_bytes(table: pa.Table, group_rows: int | None = None) -> bytes:
    sink = pa.BufferOutputStream()
    pq.write_table(table, sink, group_rows, compression=COMPRESSION)
    return sink.getvalue().to_pybytes()


@contextmanager
def opened(path: str) -> Iterator[pq.ParquetFile]:
    """The file, of which only what is asked for is read."""
    try:
        with files.open_file(path) as stream:
            file = pq.ParquetFile(stream)
            metadata = file.schema_arrow.metadata or {}
            if int(metadata.get(FORMAT_KEY.encode(), 0)) > FORMAT_VERSION:
                raise files.StorageError(
                    f"{path} was written by a newer Ampersand; upgrade this one"
                )
            yield file
    except (pa.ArrowException, OSError):
        # pyarrow raises OSError for damage, as storage does when it is down. The bytes tell which.
        for _ in row_groups(path):
            pass
        raise


def read_columns(path: str, schema: pa.Schema, columns: Sequence[str]) -> pa.Table:
    with opened(path) as file:
        present = [column for column in columns if column in file.schema_arrow.names]
        stored = file.read(present, use_threads=False)
    return conform(stored, pa.schema(map(schema.field, columns)))


def row_groups(path: str, data: bytes | None = None) -> Iterator[pa.Table]:
    """The whole file, which is fetched at once and unpacked a row group at a time."""
    data = files.read_bytes(path) if data is None else data
    try:
        file = pq.ParquetFile(pa.BufferReader(data))
        for group in range(file.num_row_groups):
            yield file.read_row_group(group, use_threads=False)
    except (pa.ArrowException, OSError) as error:
        raise DamagedFile(
            f"{path} is damaged; delete it, and the next run on its output does its documents again"
        ) from error


def conform(rows: pa.Table, schema: pa.Schema) -> pa.Table:
    if rows.schema.equals(schema):
        return rows
    present = rows.column_names
    columns = [
        rows[column.name] if column.name in present else pa.nulls(len(rows), column.type)
        for column in schema
    ]
    return pa.Table.from_arrays(columns, schema=schema)
