"""Write the report's pages."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from functools import lru_cache
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

from jinja2 import Environment, PackageLoader, StrictUndefined
from tqdm import tqdm

from pipeline.markup import STYLE, Mark, highlight
from pipeline.report import profile
from pipeline.report.folder import clear_site, document_page, name_page
from pipeline.report.index import build_index, key_of
from transforms.store.reading import OutputReader, file_name

_ROWS_SHOWN = 200  # of a searchable list at a time
_MOST_FAILURES = 20_000
_KINDS = {"ORG": "Company", "PER": "Person"}
_MARK_COLUMNS = ["start_char", "end_char", "type", "name", "canonical_name", "confidence"]

ListRow = list[object]  # the page that it links to, or None, and then its cells


def write_site(
    results: OutputReader, site: Path, *, max_documents: int, max_names: int
) -> list[str]:
    """Write the pages, and return the notes on what they leave out."""
    with (
        TemporaryDirectory() as scratch,
        closing(build_index(results, Path(scratch, "index"), max_documents=max_documents)) as index,
    ):
        clear_site(site)
        writer = _Writer(index, site, results.finished, max_names)
        writer.write_assets()
        writer.write_documents(results)
        writer.write_names()
        writer.write_lists()
        return writer.notes


class _Writer:
    def __init__(
        self, index: sqlite3.Connection, site: Path, finished: bool, max_names: int
    ) -> None:
        self._index, self._site, self._max_names = index, site, max_names
        self._totals = index.execute(
            """select count(*) - count(error_code) as documents, count(error_code) as failures, total(shown) as shown,
               (select count(*) from names) as names from documents"""
        ).fetchone()
        self.notes = list(self._notes(finished))
        self._page_of = lru_cache(2**16)(self._find_page)
        self._templates = Environment(
            loader=PackageLoader("pipeline.report"), autoescape=True, undefined=StrictUndefined, auto_reload=False,
            trim_blocks=True, lstrip_blocks=True, finalize=lambda value: "" if value is None else value,
        )  # fmt: skip
        self._templates.filters["count"] = "{:,.0f}".format
        self._templates.globals.update(
            totals=self._totals, notes=self.notes, kinds=_KINDS, limits=profile, rows_shown=_ROWS_SHOWN,
            page_of=self._page_of, document_page=document_page, file_name=file_name,
        )  # fmt: skip

    def write_assets(self) -> None:
        static = files("pipeline.report") / "static"
        (self._site / "search.js").write_bytes((static / "search.js").read_bytes())
        (self._site / "report.css").write_bytes(
            (static / "report.css").read_bytes() + STYLE.encode()
        )

    def write_documents(self, results: OutputReader) -> None:
        shown = {
            doc_id for (doc_id,) in self._index.execute("select doc_id from documents where shown")
        }
        found = results.documents(
            ["text", "page_offsets", "metadata"], [*_MARK_COLUMNS, "name_key"], shown
        )
        for stored, entities in tqdm(
            found, "Documents", len(shown), leave=False, disable=None, delay=1
        ):
            document = self._index.execute(
                "select * from documents where doc_id = ?", [stored["doc_id"]]
            ).fetchone()
            pages = (self._page_of(entity["type"], key_of(entity)) for entity in entities)
            marks = (
                Mark(*(entity[column] for column in _MARK_COLUMNS), href=page and f"../{page}")  # type: ignore[misc]
                for entity, page in zip(entities, pages, strict=True)
            )
            self._write(
                document_page(stored["doc_id"]), "document.html", document=document, metadata=stored["metadata"] or (),
                text=highlight(stored["text"], marks, stored["page_offsets"] or ()),
                officers=self._index.execute("select * from officers where document = ?", [document["id"]]).fetchall(),
            )  # fmt: skip

    def write_names(self) -> None:
        total = min(self._max_names, self._totals["names"])
        for name in tqdm(self._names(), "Names", total, leave=False, disable=None, delay=1):
            about = profile.read_profile(self._index, name["type"], name["key"])
            self._write(name_page(name["type"], name["key"]), "name.html", name=name, profile=about)

    def write_lists(self) -> None:
        failed = "select * from documents where error_code is not null order by error_code, source limit ?"
        causes = """select error_code, count(*) as documents, min(error) as example from documents
                    where error_code is not null group by 1 order by 2 desc"""
        unread = "select * from documents where unread_pages != '' and error_code is null order by date desc"
        self._write_list(
            "failures",
            (
                [None, row["source"], row["error_code"], row["error"]]
                for row in self._index.execute(failed, [_MOST_FAILURES])
            ),
            causes=self._index.execute(causes).fetchall(),
            unread=self._index.execute(f"{unread} limit {_ROWS_SHOWN}").fetchall(),
            unread_total=self._index.execute(f"select count(*) from ({unread})").fetchone()[0],
        )
        self._write_list(
            "documents",
            (
                [
                    document_page(row["doc_id"]),
                    row["label"],
                    row["issuer"],
                    row["ticker"],
                    row["date"],
                    file_name(row["source"]),
                ]
                for row in self._index.execute(
                    "select * from documents where shown order by date desc, id"
                )
            ),
        )
        self._write_list(
            "index",
            (
                [
                    name_page(row["type"], row["key"]),
                    row["name"],
                    _KINDS[row["type"]],
                    row["code"],
                    row["documents"],
                    row["mentions"],
                    row["latest"],
                ]
                for row in self._names()
            ),
        )

    def _notes(self, finished: bool) -> Iterator[str]:
        totals = self._totals
        if not finished:
            yield "The output is unfinished: its run is still going, or was stopped. This report shows only a part."
        if totals["shown"] < totals["documents"]:
            yield (
                f"Only the latest {totals['shown']:,.0f} of {totals['documents']:,} documents are listed and have a "
                "page (--max_documents). Counts cover them all."
            )
        if self._max_names < totals["names"]:
            yield (
                f"Only {self._max_names:,} of {totals['names']:,} names, those in the most documents, are listed "
                "and have a page (--max_names)."
            )
        if totals["failures"] > _MOST_FAILURES:
            yield f"Only {_MOST_FAILURES:,} of {totals['failures']:,} failed documents are listed."

    def _names(self) -> sqlite3.Cursor:
        return self._index.execute("select * from names order by rowid limit ?", [self._max_names])

    def _find_page(self, type: str, key: str | None) -> str | None:
        query = "select 1 from names where type = ? and key = ? and rowid <= ?"
        found = key and self._index.execute(query, [type, key, self._max_names]).fetchone()
        return name_page(type, key) if key and found else None

    def _write_list(self, name: str, rows: Iterable[ListRow], **values: object) -> None:
        """A page opened from a file cannot fetch, so its rows are a script. The first are also in the page itself."""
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
