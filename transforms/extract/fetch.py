"""Hand an input file to extraction, and tell an unreadable file from broken storage."""

import errno
import io
import stat
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from hashlib import sha256
from pathlib import Path
from typing import BinaryIO

from gazetteers import files
from transforms.extract.archive import Archive, Member, archive_of
from transforms.extract.extractor import Extractor
from transforms.extract.readers import READERS, UNKNOWN, reader_for
from transforms.extract.refusal import Refusal, check_size, expands_too_far
from transforms.extract.sheet import OPENING, has_text_column
from transforms.records.document import Document, Failure

_CANNOT = "The file cannot be read"
GONE = Failure("unreadable", f"{_CANNOT}: No such file or directory")
_OF_THE_FILE = (
    errno.EACCES,
    errno.EPERM,
    errno.EISDIR,
    errno.ENOTDIR,
    errno.ELOOP,
    errno.ENAMETOOLONG,
)
_NEIGHBOURS_TRIED = 8


def fetch(uri: str, size: int | None, extractor: Extractor) -> Iterator[Document]:
    """The documents of one file. For many files, a `Fetcher` is quicker."""
    with Fetcher(extractor) as fetcher:
        yield from fetcher.documents(uri, size)


class Fetcher(ExitStack):
    """Opens files and the members of archives, for one thread. The last archive stays open.

    Its methods raise StorageError if it is the disk or the bucket that is at fault.
    """

    def __init__(self, extractor: Extractor) -> None:
        super().__init__()
        self._extractor, self._settings = extractor, extractor.settings
        self._archive: Archive | None = None

    def documents(self, uri: str, size: int | None) -> Iterator[Document]:
        """At least one. An archive's are those of its members."""
        try:
            if is_archive(uri):
                yield from self._documents_within(uri)
                return
            if size is not None and not reader_for(uri).streamed:
                check_size(size, self._settings)
            with self.open(uri) as stream:
                yield from self._extractor.read(uri, stream)
        except Refusal as refusal:
            yield Document(uri, failure=refusal.failure)

    def members(self, uri: str) -> list[Member]:
        """Raises a `Refusal` if the archive cannot be opened."""
        with self._refusing(uri):
            return self._open_archive(uri).members()

    def is_document(self, uri: str) -> bool:
        """Whether a file that was come upon, and not asked for by name, is one to read."""
        if reader_for(uri) is UNKNOWN or _is_hidden(uri):
            return False
        if reader_for(uri) is not READERS["csv"]:
            return True
        try:
            with self.open(uri, OPENING) as stream:
                return has_text_column(stream.read(OPENING), self._settings)
        except Refusal:  # its failed row will say why
            return True

    def checksum(self, uri: str, size: int) -> str | None:
        try:
            check_size(size, self._settings)
            with self.open(uri) as stream:
                return sha256(stream.read(self._settings.max_bytes)).hexdigest()
        except (Refusal, files.StorageError):
            return None

    def _documents_within(self, archive: str) -> Iterator[Document]:
        members = [member for member in self.members(archive) if self.is_document(member.uri)]
        if not members:
            raise Refusal("empty", "The archive holds no file of a kind that can be read")
        for member in members:
            yield from self.documents(member.uri, member.size)

    @contextmanager
    def open(self, uri: str, most: int | None = None) -> Iterator[BinaryIO]:
        """Raises a `Refusal` if it cannot be read. `most` is how many bytes are wanted, if few."""
        archive = archive_of(uri)
        with self._refusing(archive or uri):
            if archive:
                yield io.BytesIO(self._open_archive(archive).read(uri, most))
            else:
                with self._open_file(uri) as stream:
                    yield stream

    def _open_archive(self, uri: str) -> Archive:
        if self._archive is None or self._archive.uri != uri:
            self._archive = None
            self.close()
            self._archive = Archive(uri, self.enter_context(self._open_file(uri)), self._settings)
        return self._archive

    def _open_file(self, uri: str) -> AbstractContextManager[BinaryIO]:
        # Opening a pipe would wait for ever.
        if not files.is_remote(uri) and not stat.S_ISREG(Path(uri).stat().st_mode):
            raise Refusal("unreadable", f"{_CANNOT}: Not a regular file")
        return files.open_file(uri, most_expansion=self._settings.max_gzip_ratio)

    @contextmanager
    def _refusing(self, uri: str) -> Iterator[None]:
        try:
            yield
        except files.ExpandsTooFar:
            raise expands_too_far(self._settings.max_gzip_ratio) from None
        except OSError as error:
            failure = _failure(uri, error)
            raise Refusal(failure.code, failure.message) from None


def is_archive(uri: str) -> bool:
    """Whether it is one that is opened, as one inside another is not."""
    return reader_for(uri) is READERS["zip"] and archive_of(uri) is None


def _is_hidden(uri: str) -> bool:
    """By its own name, or by that of a folder in its archive."""
    archive = archive_of(uri)
    names = uri.removeprefix(archive).split("/") if archive else uri.split("/")[-1:]
    return any(name.startswith((".", "~$", "__MACOSX")) for name in names)


def _failure(uri: str, error: OSError) -> Failure:
    if isinstance(error, FileNotFoundError):
        return GONE
    if not files.is_remote(uri) and error.errno in _OF_THE_FILE:
        return Failure("unreadable", f"{_CANNOT}: {error.strerror}")
    if _is_forbidden(error) and "billing" not in str(error).lower() and _has_open_neighbour(uri):
        return Failure("unreadable", f"{_CANNOT}: Permission denied")
    raise files.StorageError(f"Cannot read {uri}: {error.strerror or error}") from error


def _is_forbidden(error: OSError) -> bool:
    """gcsfs has no exception type for HTTP 403."""
    return isinstance(error, PermissionError) or str(error).startswith("Forbidden")


def _has_open_neighbour(uri: str) -> bool:
    """A 403 has the same words for one object as for a whole bucket, so try the nearest others."""
    folder = uri
    others: list[str] = []
    try:
        while not others and folder.count("/") > 2:
            folder = folder.rpartition("/")[0]
            others = [other for other in files.find(folder) if other != uri]
    except OSError:
        return False
    return any(map(_can_read, others[:: len(others) // _NEIGHBOURS_TRIED + 1]))


def _can_read(uri: str) -> bool:
    try:
        with files.open_file(uri, most_expansion=1) as stream:
            return bool(stream.read(1))
    except files.ExpandsTooFar:
        return True
    except OSError:
        return False
