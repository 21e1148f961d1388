"""The lists that can be searched, sorted, paged and downloaded.

A page opened from a file cannot fetch, so a list's rows are a script beside it, which
static/list.js reads. The first are also in the page itself.
"""

import json
from collections.abc import Iterator
from typing import Any, NamedTuple

from pipeline.answers.sources import source_label
from pipeline.report.addresses import Addresses, fact_anchor
from pipeline.report.pages import Pages
from pipeline.report.rows import named_rows, progress
from transforms.store.database import Database

MOST_ROWS, PAGE_ROWS = 100_000, 50
_LONGEST_SENTENCE = 600

# A plain value; or its text, where it links to, and the id of the party that it names
Cell = str | float | None | tuple[str | None, str | None, str | None]


class Column(NamedTuple):
    heading: str
    field: str
    kind: str = "text"  # or date, code, number, choice, party, sentence, document, original


class Listing(NamedTuple):
    title: str
    query: str
    columns: list[Column]
    hint: str = "Search by name, code, date or any words"


_WHEN = [Column("Date", "date", "date"), Column("Code", "ticker", "code")]
_PROOF = [Column("Sentence", "sentence", "sentence"), Column("Source", "title", "original")]
_LATEST = "order by date desc, is_new desc, doc_id, start_char"
LISTINGS = {
    "changes": Listing(
        "Board and executive changes",
        f"from changes {_LATEST}",
        [
            *_WHEN,
            Column("Person", "person", "party"),
            Column("Change", "change", "choice"),
            Column("Position", "role"),
            Column("Organisation", "organisation", "party"),
            Column("Effective", "effective_date", "date"),
            *_PROOF,
        ],
    ),
    "trades": Listing(
        "Directors’ trades",
        f"""select * replace (nature_words(nature) as nature, coalesce(changed_on, date) as date)
            from trades {_LATEST}""",
        [
            *_WHEN,
            Column("Director", "director", "party"),
            Column("Company", "company", "party"),
            Column("Trade", "direction", "choice"),
            Column("Quantity", "quantity", "number"),
            Column("Price", "price", "number"),
            Column("Total", "amount", "number"),
            Column("How", "nature", "choice"),
            *_PROOF,
        ],
    ),
    "holdings": Listing(
        "Substantial holdings",
        f"select * replace (coalesce(changed_on, date) as date) from holdings {_LATEST}",
        [
            *_WHEN,
            Column("Holder", "holder", "party"),
            Column("Change", "change", "choice"),
            Column("Company", "company", "party"),
            Column("% before", "percent_before", "number"),
            Column("% after", "percent_after", "number"),
            *_PROOF,
        ],
    ),
    "deals": Listing(
        "Deals",
        f"""select * replace (relation_words(relation) as relation) from relations
            where is_deal(relation) {_LATEST}""",
        [
            *_WHEN,
            Column("Who", "subject", "party"),
            Column("Deal", "relation", "choice"),
            Column("Whom or what", "object", "party"),
            Column("Amount", "amount", "number"),
            Column("Currency", "currency"),
            *_PROOF,
        ],
    ),
    "parties": Listing(
        "Companies and people",
        """select *, party_id as name_id, false as is_new
           from parties order by not has_page, is_authority, place""",
        [
            Column("Name", "name", "party"),
            Column("Kind", "category", "choice"),
            Column("Code", "code", "code"),
            Column("Documents", "documents", "number"),
            Column("Mentions", "mentions", "number"),
            Column("Latest", "last_date", "date"),
        ],
        "Search by name, former name or code",
    ),
    "documents": Listing(
        "Documents",
        """select * replace (replace(kind, '_', ' ') as kind), null as page, null as file
           from documents order by place""",
        [
            *_WHEN,
            Column("Title", "title", "document"),
            Column("Issuer", "issuer", "party"),
            Column("Kind", "kind", "choice"),
            Column("Source", "file", "original"),
        ],
        "Search by title, issuer, code, date or file",
    ),
}
_TERMS = """
select party_id, aliases || former_names as names,
       list_distinct([code, split_part(identifiers['ticker'], ':', -1)]) as codes
from parties"""


class Written(NamedTuple):
    listing: Listing
    total: int
    first: list[tuple[bool, list[Cell]]]  # whether each row is new, and its cells


def write_rows(
    database: Database, pages: Pages, addresses: Addresses, name: str, listing: Listing, total: int
) -> Written:
    """Write NAME.js: the rows, and the other names and codes that their parties are found by."""
    first: list[tuple[bool, list[Cell]]] = []
    party_ids: set[str | None] = set()
    rows = named_rows(database, f"{listing.query} limit {MOST_ROWS}")
    with (pages.site / f"{name}.js").open("w", encoding="ascii") as script:
        script.write("const ROWS = [\n")
        for row in progress(rows, listing.title, min(total, MOST_ROWS)):
            cells = [_cell(row, column, addresses) for column in listing.columns]
            party_ids.update(cell[2] for cell in cells if isinstance(cell, tuple))
            script.write(f"{_as_script([int(row.is_new), *cells])},\n")
            if len(first) < PAGE_ROWS:
                first.append((row.is_new, cells))
        script.write("];\nconst PARTIES = {\n")
        script.writelines(_terms(database, party_ids - {None}))
        script.write("};\n")
    return Written(listing, total, first)


def _cell(row: Any, column: Column, addresses: Addresses) -> Cell:
    value = getattr(row, column.field)
    if column.kind == "party":
        party_id = getattr(row, f"{column.field}_id")
        return value, addresses.party(party_id), party_id
    if column.kind == "sentence":
        anchor = fact_anchor(row.start_char, row.end_char)
        is_long = value and len(value) > _LONGEST_SENTENCE
        sentence = f"{value[:_LONGEST_SENTENCE]}…" if is_long else value
        return sentence, addresses.document(row.doc_id, anchor), None
    if column.kind == "document":
        return value, addresses.document(row.doc_id), None
    if column.kind == "original":
        label = source_label(row.source, row.record_id) if value is None else value
        label += f", p. {row.page}" if row.page else ""
        return label, addresses.original(row.doc_id, row.source, row.page), None
    return str(value) if value and column.kind == "date" else value


def _terms(database: Database, party_ids: set[str | None]) -> Iterator[str]:
    for party in named_rows(database, _TERMS) if party_ids else ():
        if party.party_id in party_ids and (party.codes or party.names):
            yield f"{_as_script(party.party_id)}: {_as_script([party.codes, party.names])},\n"


def _as_script(value: object) -> str:
    return json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")
