"""How a table is declared. docs/output.md describes each column."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import pyarrow as pa

from transforms.records.analysis import Analysis

FORMAT_VERSION = 2
FORMAT_KEY = "ampersand_format"

Row = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Table:
    name: str
    schema: pa.Schema
    # A document's rows, without the columns that `to_tables` stamps on them
    rows: Callable[[Analysis], Iterable[Row]]
    since: int = 1  # the first format that has it


def versioned(**columns: pa.DataType) -> pa.Schema:
    """A schema whose files carry the format version."""
    return pa.schema(columns, metadata={FORMAT_KEY: str(FORMAT_VERSION)})


def build_table(rows: Iterable[Mapping[str, Any]], schema: pa.Schema) -> pa.Table:
    """Unlike pyarrow's own `from_pylist`, this takes a missing column for the fault that it is."""
    listed = list(rows)
    arrays = [
        pa.array([row[name] for row in listed], kind)
        for name, kind in zip(schema.names, schema.types, strict=True)
    ]
    return pa.Table.from_arrays(arrays, schema=schema)


def printable(text: str) -> str:
    """Escape the bytes of a file name that are not UTF-8, which Parquet cannot hold."""
    return text.encode(errors="backslashreplace").decode()
