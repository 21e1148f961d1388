"""Which documents an output holds, read from the few columns of its stored text that say so."""

import sys
from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from gazetteers import files
from transforms.store.extracted import EXTRACTED
from transforms.store.folder import STORE, OutputFolder
from transforms.store.parquet import read_columns
from transforms.tables.table import Row

_COLUMNS = "doc_id uri record_id version sha256 failed error_code warning characters given".split()
ALL_READ, PARTLY_READ, NOT_READ = range(3)


class Entry(NamedTuple):
    path: str  # of the file that stores its text
    row: int
    uri: str
    record_id: str | None
    version: str  # of its input; empty if that is unknown
    sha256: str | None
    characters: int
    failed: bool  # in any step
    error_code: str | None  # of extraction
    has_warning: bool
    given: str | None  # as it is stored

    @property
    def unread(self) -> int:
        """How much extraction missed."""
        if self.error_code:
            return NOT_READ
        return PARTLY_READ if self.has_warning else ALL_READ


Ledger = dict[str, Entry]


def read_ledger(folder: OutputFolder, parts: Iterable[str]) -> Ledger:
    """By `doc_id`, in the order of the files. A later part's entry replaces an earlier one's."""
    paths = [folder.part_path(STORE, part) for part in parts]
    read = partial(read_columns, schema=EXTRACTED, columns=_COLUMNS)
    ledger = {}
    for path, table in zip(paths, files.for_each(read, paths, at=folder.root), strict=True):
        for index, row in enumerate(table.to_pylist()):
            ledger[row["doc_id"]] = _entry(path, index, row)
    return ledger


def _entry(path: str, index: int, row: Row) -> Entry:
    return Entry(
        path=path,
        row=index,
        uri=sys.intern(row["uri"]),
        record_id=row["record_id"],
        version=row["version"] or "",
        sha256=row["sha256"],
        characters=row["characters"] or 0,
        failed=bool(row["failed"] or row["error_code"]),
        error_code=row["error_code"],
        has_warning=bool(row["warning"]),
        given=row["given"],
    )
