"""Hand an input file to extraction, and tell an unreadable file from broken storage."""

import errno
import stat
from collections.abc import Iterator
from pathlib import Path

from gazetteers import files
from transforms.extract.extractor import Extractor
from transforms.extract.readers import reader_for
from transforms.extract.refusal import expands_too_far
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
    """A file's documents. Raises StorageError if it is the disk or the bucket that is at fault."""
    settings = extractor.settings
    if size is not None and size > settings.max_bytes and not reader_for(uri).streamed:
        message = (
            f"The file has {size:,} bytes, over the limit of {settings.max_bytes:,}; "
            "raise --max_bytes to read it"
        )
        yield Document(uri, failure=Failure("too_large", message))
        return
    try:
        if not files.is_remote(uri) and not stat.S_ISREG(Path(uri).stat().st_mode):
            # Opening a pipe would wait for ever.
            yield Document(uri, failure=Failure("unreadable", f"{_CANNOT}: Not a regular file"))
            return
        with files.open_file(uri, most_expansion=settings.max_gzip_ratio) as stream:
            yield from extractor.read(uri, stream)
    except files.ExpandsTooFar:
        yield Document(uri, failure=expands_too_far(settings.max_gzip_ratio).failure)
    except OSError as error:
        yield Document(uri, failure=_failure(uri, error))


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
