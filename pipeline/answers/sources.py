"""Where a document's original is."""

from pathlib import PurePosixPath
from urllib.parse import quote

from transforms.extract.archive import archive_of

_BUCKETS = "https://storage.cloud.google.com/"  # signs the reader in, and sends the object


def source_url(uri: str, page: int | None = None) -> str | None:
    """An address that a browser opens, at the page if it is a PDF's. None if there is none.

    That of an archive's member is the archive's.
    """
    if archive := archive_of(uri):
        uri, page = archive, None
    if uri.startswith("gs://"):
        url = _BUCKETS + quote(uri.removeprefix("gs://"))
    elif uri.startswith("/"):
        url = PurePosixPath(uri).as_uri()
    else:
        return None
    return f"{url}#page={page}" if page else url


def source_label(uri: str, record_id: str | None, page: int | None = None) -> str:
    record = "" if record_id is None else f" #{record_id}"
    return PurePosixPath(uri).name + record + (f" p. {page}" if page else "")
