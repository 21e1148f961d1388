"""The way in: a file's bytes to its documents, whatever the bytes are."""

import io
import weakref
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from hashlib import sha256
from itertools import islice
from typing import BinaryIO, Self

from transforms.extract.child import Child, Crash
from transforms.extract.readers import UNKNOWN, Source, reader_for, reader_for_content
from transforms.extract.refusal import Refusal
from transforms.extract.settings import ExtractSettings
from transforms.records.document import Document


class Extractor:
    """Reads files within the settings' limits.

    Threads may share one, and a pickled one starts afresh.
    All but plain text and JSON Lines is parsed in a child process, which is started when first
    needed and then reused.
    """

    def __init__(self, settings: ExtractSettings | None = None) -> None:
        self.settings = settings or ExtractSettings()
        self._idle: list[Child] = []
        weakref.finalize(self, _close_all, self._idle)

    def read(self, uri: str, data: bytes | BinaryIO) -> Iterator[Document]:
        """At least one document.

        Bad input gives failed documents; only a failure to read the stream is raised.
        Given a stream, a JSON Lines file is never held whole.
        """
        digest = None
        try:
            if (reader := reader_for(uri)).streamed:
                stream = io.BytesIO(data) if isinstance(data, bytes) else data
                yield from reader.read(Source(uri, stream, self.settings))
                return
            content = data if isinstance(data, bytes) else data.read(self.settings.max_bytes + 1)
            if len(content) > self.settings.max_bytes:
                message = (
                    f"The file has over {self.settings.max_bytes:,} bytes; "
                    "raise --max_bytes to read it"
                )
                raise Refusal("too_large", message)
            digest = sha256(content).hexdigest()
            for document in self._read_whole(uri, content):
                yield replace(document, sha256=digest) if document.record_id is None else document
        except Refusal as refusal:
            yield Document(uri, sha256=digest, failure=refusal.failure)

    def close(self) -> None:
        """End the child process. A later `read` starts another."""
        _close_all(self._idle)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __reduce__(self) -> tuple[type[Self], tuple[ExtractSettings]]:
        return type(self), (self.settings,)

    def _read_whole(self, uri: str, data: bytes) -> Iterator[Document]:
        reader = reader_for_content(uri, data, self.settings)
        if not data and reader is not UNKNOWN:
            raise Refusal("empty", "The file is empty")
        if not reader.sandboxed:
            yield from reader.read(Source(uri, io.BytesIO(data), self.settings))
            return
        given = 0
        try:
            for document in self._read_in_child(uri, data):
                yield document
                given += 1
        except Crash:  # the child may have been killed from outside, so another gets one try
            yield from islice(self._read_in_child(uri, data), given, None)

    def _read_in_child(self, uri: str, data: bytes) -> Iterator[Document]:
        child, finished = self._take_child(), False
        try:
            yield from child.parse(uri, data)
            finished = True
        finally:
            if finished and not child.bloated:
                self._idle.append(child)
            else:
                child.close()

    def _take_child(self) -> Child:
        while True:
            try:
                child = self._idle.pop()
            except IndexError:
                return Child(self.settings)
            if child.usable:
                return child
            child.close()


@lru_cache(maxsize=2)
def shared_extractor(settings: ExtractSettings) -> Extractor:
    """One for the process: Dask sets a DoFn up for each element, and a child is slow to start."""
    return Extractor(settings)


def _close_all(children: list[Child]) -> None:
    while children:
        children.pop().close()
