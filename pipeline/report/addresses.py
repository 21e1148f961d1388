"""Where a link to a party, a sentence or an original leads. Paths are from the site's top."""

from functools import lru_cache
from pathlib import Path

from gazetteers.files import is_remote
from pipeline.answers.sources import source_url
from pipeline.report.folder import document_page, name_page, original_path
from transforms.extract.archive import file_of
from transforms.store.database import Database, stream


class Addresses:
    """Each is None if there is nothing to link to."""

    def __init__(self, database: Database) -> None:
        parties = stream(database, "select party_id from parties where has_page")
        self._parties = {party_id: name_page(party_id) for [party_id] in parties}
        documents = stream(database, "select doc_id from documents where has_page")
        self._documents = {doc_id: document_page(doc_id) for [doc_id] in documents}
        self.copied: set[str] = set()  # the documents whose PDF is in the site

    def party(self, party_id: str | None) -> str | None:
        return self._parties.get(party_id)

    def document(self, doc_id: str, anchor: str | None = None) -> str | None:
        page = self._documents.get(doc_id)
        return f"{page}#{anchor}" if page and anchor else page

    def original(self, doc_id: str, uri: str, page: int | None = None) -> str | None:
        if doc_id in self.copied:
            return original_path(doc_id) + (f"#page={page}" if page else "")
        return source_url(uri, page) if _is_there(file_of(uri)) else None


def fact_anchor(start: int | None, end: int | None) -> str | None:
    return None if start is None else f"s{start}-{end}"


def mention_anchor(start: int | None) -> str | None:
    return None if start is None else f"m{start}"


@lru_cache(maxsize=2**16)
def _is_there(uri: str) -> bool:
    try:
        return is_remote(uri) or Path(uri).is_file()
    except OSError:
        return False
