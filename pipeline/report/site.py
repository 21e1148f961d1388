"""Write the report's pages."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from functools import lru_cache
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from jinja2 import Environment, PackageLoader, StrictUndefined
from tqdm import tqdm

from pipeline.markup import STYLE, Mark, highlight
from pipeline.report import profile
from pipeline.report.folder import clear_site, document_page, name_page
from pipeline.report.index import build_index, key_of
from transforms.store.reading import OutputReader, Row, file_name

_ROWS_SHOWN = 200  # of a searchable list at a time
_MOST_FAILURES = 20_000
_KINDS = {"ORG": "Company", "PER": "Person"}
_MARK_COLUMNS = "start_char end_char type name canonical_name confidence name_key".split()

_TOTALS = """
select count(*) - count(error_code) as documents, count(error_code) as failures,
       total(shown) as shown, (select count(*) from names) as names
from documents"""
_SHOWN = "select * from documents where shown order by date desc, id"
_FAILED = "select * from documents where error_code is not null order by error_code, source limit ?"
_CAUSES = """
select error_code, count(*) as documents, min(error) as example
from documents where error_code is not null group by 1 order by 2 desc"""
_UNREAD = """
select * from documents where unread_pages != '' and error_code is null order by date desc"""

ListRow = list[object]  # the page that it links to, or None, and then its cells
_Item = TypeVar("_Item")


def write_site(
    reader: OutputReader, site: Path, *, max_documents: int, max_names: int
) -> list[str]:
    """Write the pages, and return the notes on what they leave out."""
    with TemporaryDirectory() as scratch:
        index = build_index(reader, Path(scratch, "index"), max_documents=max_documents)
        with closing(index):
            clear_site(site)
            writer = _Writer(index, site, reader.finished, max_names)
            writer.write_assets()
            writer.write_documents(reader)
            writer.write_names()
            writer.write_lists()
            return writer.notes


class _Writer:
    def __init__(
        self, index: sqlite3.Connection, site: Path, finished: bool, max_names: int
    ) -> None:
        self._index, self._site, self._max_names = index, site, max_names
        self._totals = index.execute(_TOTALS).fetchone()
        self.notes = list(self._notes(finished))
        self._page_of = lru_cache(2**16)(self._find_page)
        self._templates = Environment(
            loader=PackageLoader("pipeline.report"),
            autoescape=True,
            undefined=StrictUndefined,
            auto_reload=False,
            trim_blocks=True,
            lstrip_blocks=True,
            finalize=lambda value: "" if value is None else value,
        )
        self._templates.filters["count"] = "{:,.0f}".format
        self._templates.globals.update(
            totals=self._totals,
            notes=self.notes,
            kinds=_KINDS,
            limits=profile,
            rows_shown=_ROWS_SHOWN,
            page_of=self._page_of,
            document_page=document_page,
            file_name=file_name,
        )

    def write_assets(self) -> None:
        static = files("pipeline.report") / "static"
        (self._site / "search.js").write_bytes((static / "search.js").read_bytes())
        style = (static / "report.css").read_bytes() + STYLE.encode()
        (self._site / "report.css").write_bytes(style)

    def write_documents(self, reader: OutputReader) -> None:
        rows = self._index.execute("select doc_id from documents where shown")
        shown = {row["doc_id"] for row in rows}
        found = reader.documents(["text", "page_offsets", "metadata"], _MARK_COLUMNS, shown)
        for stored, entities in _progress(found, "Documents", len(shown)):
            self._write_document(stored, entities)

    def write_names(self) -> None:
        total = min(self._max_names, self._totals["names"])
        for name in _progress(self._names(), "Names", total):
            about = profile.read_profile(self._index, name["type"], name["key"])
            self._write(name_page(name["type"], name["key"]), "name.html", name=name, profile=about)

    def write_lists(self) -> None:
        failed = self._index.execute(_FAILED, [_MOST_FAILURES])
        self._write_list(
            "failures",
            map(_failure_row, failed),
            causes=self._index.execute(_CAUSES).fetchall(),
            unread=self._index.execute(f"{_UNREAD} limit {_ROWS_SHOWN}").fetchall(),
            unread_total=self._index.execute(f"select count(*) from ({_UNREAD})").fetchone()[0],
        )
        self._write_list("documents", map(_document_row, self._index.execute(_SHOWN)))
        self._write_list("index", map(_name_row, self._names()))

    def _write_document(self, stored: Row, entities: Iterable[Row]) -> None:
        doc_id = stored["doc_id"]
        by_id = "select * from documents where doc_id = ?"
        document = self._index.execute(by_id, [doc_id]).fetchone()
        of_document = "select * from officers where document = ?"
        self._write(
            document_page(doc_id),
            "document.html",
            document=document,
            metadata=stored["metadata"] or (),
            text=highlight(stored["text"], map(self._mark, entities), stored["page_offsets"] or ()),
            officers=self._index.execute(of_document, [document["id"]]).fetchall(),
        )

    def _mark(self, entity: Row) -> Mark:
        page = self._page_of(entity["type"], key_of(entity))
        return Mark(
            start=entity["start_char"],
            end=entity["end_char"],
            type=entity["type"],
            name=entity["name"],
            canonical_name=entity["canonical_name"],
            confidence=entity["confidence"],
            href=f"../{page}" if page else None,
        )

    def _notes(self, finished: bool) -> Iterator[str]:
        totals = self._totals
        if not finished:
            yield (
                "The output is unfinished: its run is still going, or was stopped. "
                "This report shows only a part."
            )
        if totals["shown"] < totals["documents"]:
            yield (
                f"Only the latest {totals['shown']:,.0f} of {totals['documents']:,} documents "
                "are listed and have a page (--max_documents). Counts cover them all."
            )
        if self._max_names < totals["names"]:
            yield (
                f"Only {self._max_names:,} of {totals['names']:,} names, those in the most "
                "documents, are listed and have a page (--max_names)."
            )
        if totals["failures"] > _MOST_FAILURES:
            yield f"Only {_MOST_FAILURES:,} of {totals['failures']:,} failed documents are listed."

    def _names(self) -> sqlite3.Cursor:
        return self._index.execute("select * from names order by rowid limit ?", [self._max_names])

    def _find_page(self, type: str, key: str | None) -> str | None:
        if not key:
            return None
        query = "select 1 from names where type = ? and key = ? and rowid <= ?"
        found = self._index.execute(query, [type, key, self._max_names]).fetchone()
        return name_page(type, key) if found else None

    def _write_list(self, name: str, rows: Iterable[ListRow], **values: object) -> None:
        """A page opened from a file cannot fetch, so its rows are a script.

        The first are also in the page itself.
        """
        first, total = [], 0
        with (self._site / f"{name}.js").open("w", encoding="ascii") as script:
            script.write("const ROWS = [\n")
            for total, row in enumerate(rows, 1):
                script.write(json.dumps(row).replace("<", "\\u003c") + ",\n")
                if total <= _ROWS_SHOWN:
                    first.append(row)
            script.write("];\n")
        self._write(f"{name}.html", f"{name}.html", rows=first, total=total, **values)

    def _write(self, path: str, template: str, **values: object) -> None:
        page = self._templates.get_template(template).render(root="../" * path.count("/"), **values)
        (self._site / path).write_text(page, encoding="utf-8", newline="\n")


def _progress(items: Iterable[_Item], label: str, total: int) -> Iterable[_Item]:
    return tqdm(items, label, total, leave=False, disable=None, delay=1)


def _failure_row(row: sqlite3.Row) -> ListRow:
    return [None, row["source"], row["error_code"], row["error"]]


def _document_row(row: sqlite3.Row) -> ListRow:
    page = document_page(row["doc_id"])
    return [page, row["label"], row["issuer"], row["ticker"], row["date"], file_name(row["source"])]


def _name_row(row: sqlite3.Row) -> ListRow:
    page, kind = name_page(row["type"], row["key"]), _KINDS[row["type"]]
    return [page, row["name"], kind, row["code"], row["documents"], row["mentions"], row["latest"]]
