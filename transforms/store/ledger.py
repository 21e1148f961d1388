"""Which documents an output holds already, read from the few columns of its stored text that say so."""

import sys
from collections.abc import Iterable
from typing import NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

from gazetteers import files
from transforms.store.folder import STORE, OutputFolder

_COLUMNS = ["doc_id", "uri", "version", "failed", "error_code", "warning", "characters"]


class Entry(NamedTuple):
    path: str
    row: int
    uri: str
    version: str
    characters: int
    failed: bool
    unread: int  # 0 when extraction read it all, 1 when it missed some pages, 2 when it failed


def read_ledger(folder: OutputFolder, parts: Iterable[str]) -> dict[str, Entry]:
    """By `doc_id`, in the order of the files. A later part's entry replaces an earlier one's."""
    paths = [folder.part_path(STORE, part) for part in parts]
    ledger = {}
    for path, table in zip(
        paths, files.for_each(_read_columns, paths, at=folder.root), strict=True
    ):
        rows = zip(*(table[column].to_pylist() for column in _COLUMNS), strict=True)
        for row, (doc_id, uri, version, failed, error_code, warning, characters) in enumerate(rows):
            unread = 2 if error_code else 1 if warning else 0
            ledger[doc_id] = Entry(path, row, sys.intern(uri), version, characters, failed, unread)
    return ledger


def _read_columns(path: str) -> pa.Table:
    try:
        with files.open_file(path) as stream:
            return pq.ParquetFile(stream).read(_COLUMNS, use_threads=False)
    except pa.ArrowInvalid as error:
        raise files.StorageError(
            f"{path} is damaged; delete it, and its documents will be read again"
        ) from error
