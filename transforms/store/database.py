"""An output's tables as views in DuckDB, for work over all of it."""

import glob
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from importlib import resources
from tempfile import TemporaryDirectory
from typing import Any

import duckdb
import pyarrow as pa
from duckdb import DuckDBPyConnection as Database

from gazetteers import files
from transforms.store.reading import OutputReader
from transforms.tables.schemas import SCHEMAS

_SETTINGS: dict[str, Any] = {
    "memory_limit": "800MB",  # what does not fit goes to the scratch folder
    "threads": min(4, os.cpu_count() or 1),  # each needs its own part of that memory
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
}
BATCH = 20_000  # rows that Python holds at a time


@contextmanager
def open_database(reader: OutputReader) -> Iterator[Database]:
    """A scratch database, in which `stored.officers` and so on show a local output's parts."""
    with (
        TemporaryDirectory(prefix="ampersand-") as scratch,
        duckdb.connect(config={**_SETTINGS, "temp_directory": scratch}) as database,
    ):
        database.execute(
            "set TimeZone = 'UTC'; set enable_progress_bar = false; create schema stored"
        )
        try:
            for table, schema in SCHEMAS.items():
                add_view(database, f"stored.{table}", reader.paths(table), schema)
            run_script(database, __package__, "keyed.sql")
            yield database
        except duckdb.Error as error:
            raise files.StorageError(f"Cannot read the output: {error}") from error
        except RuntimeError as error:
            if str(error) == "Query interrupted":  # as DuckDB reports Ctrl-C
                database.interrupt()  # its other threads go on otherwise
                raise KeyboardInterrupt from None
            raise


def interruptibly(database: Database, work: Callable[[], None]) -> None:
    """DuckDB may not heed Ctrl-C within a statement, so the work is done in another thread."""
    with ThreadPoolExecutor(1) as thread:
        working = thread.submit(work)
        try:
            working.result()
        except KeyboardInterrupt:
            while not wait([working], 0.05).done:
                database.interrupt()
            raise


def add_view(database: Database, name: str, paths: Sequence[str], schema: pa.Schema) -> None:
    """A view of these Parquet files. A column that they lack is null."""
    types = database.from_arrow(schema.empty_table()).types
    columns = dict(zip(schema.names, types, strict=True))
    source, present = "(select 1) where false", []
    if paths:
        # DuckDB takes every path for a pattern, and a folder such as "a=1" for a column.
        listed = ", ".join(quoted(glob.escape(path)) for path in paths)
        source = f"read_parquet([{listed}], union_by_name = true, hive_partitioning = false)"
        present = database.sql(f"from {source}").columns
    chosen = ", ".join(
        f'{f"files.{column}" if column in present else "null"}::{type} as "{column}"'
        for column, type in columns.items()
    )
    database.execute(f"create or replace view {name} as select {chosen} from (from {source}) files")


def add_table(database: Database, name: str, rows: pa.Table) -> None:
    database.execute(f"drop table if exists {name}")
    database.from_arrow(rows).create(name)


def add_rows(
    database: Database, name: str, rows: Sequence[Sequence[Any]], columns: Mapping[str, pa.DataType]
) -> None:
    """Append to a table, which is made if need be."""
    values = zip(*rows, strict=True) if rows else [()] * len(columns)
    table = pa.table(list(map(list, values)), schema=pa.schema(columns))
    database.register("appended", table)
    database.execute(f"create table if not exists {name} as from appended limit 0")
    database.execute(f"insert into {name} from appended")
    database.unregister("appended")


def stream(database: Database, query: str) -> Iterator[Any]:
    """A query's rows, a batch in memory at a time. Other queries may run meanwhile."""
    with database.cursor() as cursor:
        cursor.execute(query)
        while rows := cursor.fetchmany(BATCH):
            yield from rows


def count_rows(database: Database, rows: str) -> int:
    """`rows` is what follows "from" in a query."""
    return database.sql(f"select count(*) from {rows}").fetchall()[0][0]


def run_script(database: Database, package: str, name: str) -> None:
    database.execute(read_script(package, name))


def read_script(package: str, name: str) -> str:
    return (resources.files(package) / name).read_text(encoding="utf-8")


def quoted(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"
