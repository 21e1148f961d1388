"""Hand an input file to extraction, and tell a file that cannot be read from storage that is down."""

import stat
from collections.abc import Iterator
from pathlib import Path

from gazetteers import files
from transforms.extract.extractor import Extractor
from transforms.extract.readers import reader_for
from transforms.records.document import Document, Failure


def fetch(uri: str, size: int | None, extractor: Extractor) -> Iterator[Document]:
    """A file's documents. Storage that still fails after its client's retries raises: no document is at fault."""
    limit = extractor.settings.max_bytes
    if size is not None and size > limit and not reader_for(uri).streamed:
        message = f"The file has {size:,} bytes, over the limit of {limit:,}; raise --max_bytes to read it"
        yield Document(uri, failure=Failure("too_large", message))
        return
    try:
        if not files.is_remote(uri) and not stat.S_ISREG(Path(uri).stat().st_mode):
            raise OSError(0, "Not a regular file")  # opening a pipe would wait for ever
        if size is None or reader_for(uri).streamed:
            with files.open_file(uri) as stream:
                yield from extractor.read(uri, stream)
            return
        data = files.read_bytes(uri)
    except OSError as error:
        if (cause := _lasting_cause(uri, error)) is None:
            raise
        yield Document(uri, failure=Failure("unreadable", f"The file cannot be read: {cause}"))
        return
    yield from extractor.read(uri, data)


def _lasting_cause(uri: str, error: OSError) -> str | None:
    if isinstance(error, FileNotFoundError):
        return "No such file or directory"
    if not files.is_remote(uri):
        return error.strerror or str(error)
    # gcsfs has no exception type for HTTP 403.
    return (
        "Permission denied"
        if isinstance(error, PermissionError) or str(error).startswith("Forbidden")
        else None
    )
