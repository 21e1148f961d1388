"""Any document's text, in any order, without holding an output's texts in memory.

DuckDB would copy a text for each row that it is joined to. Here a row group is unpacked once, when
one of its documents is first asked for, into a scratch file.
"""

import os
import threading
from functools import cached_property, lru_cache
from typing import IO

from transforms.store.parquet import opened
from transforms.store.reading import OutputReader

_AT_A_TIME = 100  # texts


class Texts:
    def __init__(self, reader: OutputReader, scratch: IO[bytes]) -> None:
        self._reader, self._scratch, self._lock = reader, scratch, threading.Lock()
        self._places: dict[str, tuple[int, int]] = {}  # in the scratch file: offset and length
        self.of = lru_cache(4)(self._read)

    def _read(self, doc_id: str) -> str:
        with self._lock:
            if doc_id not in self._places:
                self._unpack(*self._groups[doc_id])
            offset, length = self._places[doc_id]
            self._scratch.seek(offset)
            return self._scratch.read(length).decode()

    @cached_property
    def _groups(self) -> dict[str, tuple[str, int]]:
        """The file and the row group of each document."""
        groups = {}
        for path in self._reader.paths("documents"):
            with opened(path) as file:
                for group in range(file.num_row_groups):
                    doc_ids = file.read_row_group(group, ["doc_id"], use_threads=False)[0]
                    groups.update(dict.fromkeys(doc_ids.to_pylist(), (path, group)))
        return groups

    def _unpack(self, path: str, group: int) -> None:
        self._scratch.seek(0, os.SEEK_END)
        with opened(path) as file:
            for batch in file.iter_batches(_AT_A_TIME, [group], ["doc_id", "text"], False):
                for row in batch.to_pylist():
                    text = (row["text"] or "").encode()
                    self._places[row["doc_id"]] = self._scratch.tell(), len(text)
                    self._scratch.write(text)
