"""An answer's rows as plain values."""

from collections.abc import Iterator
from typing import Any

import pyarrow as pa
from duckdb import DuckDBPyRelation

from transforms.store.database import BATCH

_AMOUNTS = ("quantity", "amount", "votes_before", "votes_after")


def python_rows(rows: DuckDBPyRelation) -> Iterator[list[Any]]:
    """A list or a map is text, and a time is in UTC."""
    for batch in rows.to_arrow_reader(BATCH):
        yield from map(list, zip(*map(_values, batch.columns), strict=True))


def is_amount(heading: str) -> bool:
    """Whether a column's numbers are to have their thousands marked, as a year's are not."""
    return heading in _AMOUNTS


def _values(column: pa.Array) -> list[Any]:
    if pa.types.is_timestamp(column.type):
        column = column.cast(pa.timestamp("us"), safe=False)
    if pa.types.is_float32(column.type):  # 0.93, and not 0.9300000071525574
        return [value and float(f"{value:.6g}") for value in column.to_pylist()]
    if pa.types.is_nested(column.type):
        return [None if value is None else _joined(value) for value in column.to_pylist()]
    return column.to_pylist()


def _joined(value: Any) -> str:
    if isinstance(value, dict):
        value = list(value.items())
    if isinstance(value, tuple):
        return " ".join(map(_joined, value))
    return "; ".join(map(_joined, value)) if isinstance(value, list) else str(value)
