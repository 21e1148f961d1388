"""Read the report's queries: rows by name, and several sorted queries side by side."""

import sys
from collections import namedtuple
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any, TypeVar

from tqdm import tqdm

from transforms.store.database import Database, stream

Item = TypeVar("Item")


def named_rows(database: Database, query: str) -> Iterator[Any]:
    row_type = namedtuple("Row", database.sql(query).columns)  # type: ignore[misc]
    return map(row_type._make, stream(database, query))


class ByPlace:
    """A query's rows, which are ordered by `place`, for a loop that goes through the places."""

    def __init__(self, database: Database, query: str) -> None:
        self._groups = groupby(named_rows(database, query), lambda row: row.place)
        self._next = next(self._groups, None)

    def take(self, place: int) -> list[Any]:
        if self._next is None or self._next[0] != place:
            return []
        rows = list(self._next[1])
        self._next = next(self._groups, None)
        return rows


def progress(items: Iterable[Item], label: str, total: int) -> Iterable[Item]:
    """A bar, once a step has taken a while. A log gets it too, but seldom."""
    on_terminal = sys.stderr.isatty()
    pause = 0.2 if on_terminal else 10
    return tqdm(
        items, label, total, leave=not on_terminal, delay=1 if on_terminal else 3, mininterval=pause
    )
