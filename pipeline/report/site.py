"""Write the report: the tables that it is made from, and then each kind of page."""

from collections.abc import Iterator, Mapping
from importlib.resources import files
from pathlib import Path

from pipeline.answers.opening import open_answers
from pipeline.answers.questions import NEWS, with_sentences
from pipeline.console import counted
from pipeline.markup import STYLE
from pipeline.report import lists, timeline
from pipeline.report.addresses import Addresses
from pipeline.report.documents import write_documents
from pipeline.report.folder import clear_site
from pipeline.report.lists import LISTINGS, write_rows
from pipeline.report.pages import Pages
from pipeline.report.parties import write_parties, write_redirects
from pipeline.report.problems import BY_CAUSE, PROBLEMS, find_problems
from pipeline.report.rows import named_rows, progress
from transforms.extract.extractor import Extractor
from transforms.extract.fetch import Fetcher
from transforms.store.database import Database, count_rows, read_script
from transforms.store.reading import OutputReader

_LISTINGS = {**LISTINGS, "failures": PROBLEMS}
_SCRIPTS = ("search.js", "list.js", "document.js")
_SPAN = """
select min(date) as first, max(date) as last, count(*) filter (is_new) as new, count(*) as total,
       sum(copies) - count(*) as copies
from documents"""


def write_site(
    reader: OutputReader, site: Path, *, max_documents: int, max_names: int, originals: bool = False
) -> list[str]:
    """Write the pages, and return the notes on what they leave out."""
    with open_answers(reader) as answers:
        database = answers.database
        _make_tables(database, max_documents, max_names)
        totals = {name: count_rows(database, f"({own.query})") for name, own in _LISTINGS.items()}
        limits = list(_limits(totals, max_documents, max_names))
        [span] = named_rows(database, _SPAN)
        earlier = clear_site(site)
        pages = Pages(
            site, totals=totals, span=span, notes=answers.notes, limits=limits, plot=timeline
        )
        addresses = Addresses(database)
        _write_assets(site)
        shown = min(max_documents, totals["documents"])
        with Fetcher(Extractor()) as fetcher:
            copier = fetcher if originals else None
            not_copied = write_documents(answers, pages, addresses, shown, originals=copier)
        limits += [
            f"The original of {counted(count, 'document')} is not in the site: the file {reason}."
            for reason, count in not_copied.items()
        ]
        write_parties(database, pages, addresses, min(max_names, totals["parties"]))
        write_redirects(database, pages, earlier)
        _write_lists(database, pages, addresses, totals)
    return [*answers.notes, *limits]


def _make_tables(database: Database, max_documents: int, max_names: int) -> None:
    steps = [f"set variable max_documents = {max_documents}; set variable max_names = {max_names}"]
    for view in ("changes", "trades", "holdings", "relations"):
        steps.append(f"create table {view} as {with_sentences(view, f'bare.{view}')}")
    steps += [
        own.query for own in database.extract_statements(read_script(__package__, "index.sql"))
    ]
    for step in progress(steps, "Counting", len(steps)):
        database.execute(step)
    find_problems(database)


def _limits(totals: Mapping[str, int], max_documents: int, max_names: int) -> Iterator[str]:
    if max_documents < totals["documents"]:
        yield (
            f"Only the latest {max_documents:,} of {totals['documents']:,} documents have a page "
            "(--max_documents). The others' facts are listed, and link to their originals."
        )
    if max_names < totals["parties"]:
        yield (
            f"Only {max_names:,} of {totals['parties']:,} companies and people, those in the most "
            "documents, have a page (--max_names)."
        )
    for name, total in totals.items():
        if total > lists.MOST_ROWS:
            yield (
                f"{_LISTINGS[name].title}: only the first {lists.MOST_ROWS:,} of {total:,} are "
                "listed. python -m pipeline.query has them all."
            )


def _write_assets(site: Path) -> None:
    static = files("pipeline.report") / "static"
    for script in _SCRIPTS:
        (site / script).write_bytes((static / script).read_bytes())
    (site / "report.css").write_bytes((static / "report.css").read_bytes() + STYLE.encode())


def _write_lists(
    database: Database, pages: Pages, addresses: Addresses, totals: Mapping[str, int]
) -> None:
    written = {
        name: write_rows(database, pages, addresses, name, listing, totals[name])
        for name, listing in _LISTINGS.items()
    }
    causes = list(named_rows(database, BY_CAUSE))
    for name, own in written.items():
        template = "failures.html" if name == "failures" else "list.html"
        pages.write(
            f"{name}.html", template, name=name, list=own, size=lists.PAGE_ROWS, causes=causes
        )
    pages.write("index.html", "index.html", news={name: written[name] for name in NEWS})
