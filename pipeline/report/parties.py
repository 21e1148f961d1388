"""The parties' pages."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any, NamedTuple

from pipeline.report.addresses import Addresses, fact_anchor, mention_anchor
from pipeline.report.folder import name_page
from pipeline.report.pages import Pages, from_below
from pipeline.report.rows import ByPlace, named_rows, progress
from pipeline.report.timeline import chart
from transforms.store.database import Database, stream

MOST_LINES = 1000  # in each section of a page
_OF_COMPANY = {
    "present": "Present people",
    "proposed": "Proposed people",
    "past": "Past people",
    "owners": "Owners",
    "subsidiaries": "Subsidiaries",
    "stakes": "Holdings in other companies",
    "projects": "Projects",
    "advisers": "Advisers",
    "clients": "Clients",
    "deals": "Deals",
    "trades": "Directors’ trades",
}
_OF_PERSON = _OF_COMPANY | {
    "present": "Present positions",
    "proposed": "Proposed positions",
    "past": "Past positions",
    "stakes": "Holdings",
    "trades": "Trades",
}

_SHOWN = "(select party_id, place from parties where has_page) shown"
_LINES = f"""
select shown.place, section, other_id, other, words, lines.date, doc_id, title, source, page,
       start_char, end_char, count(*) over own as total
from lines join {_SHOWN} using (party_id) join documents using (doc_id)
window own as (partition by party_id, section)
qualify row_number() over (own order by lines.date desc, other, doc_id, start_char) <= {{most}}
order by shown.place, seniority, lines.date desc, other, doc_id, start_char"""
_DOCUMENTS = f"""
with latest as (
    select shown.place, documents.place as document, mentions, first.start_char, first.page
    from appearances join {_SHOWN} using (party_id) join documents using (doc_id)
    qualify row_number() over (partition by shown.place order by documents.place) <= {{most}}
)
select latest.place, date, doc_id, title, source, issuer, mentions, start_char, page
from latest join documents on documents.place = document order by latest.place, document"""
_BY_DAY = f"""
select shown.place, date, count(*) as documents
from appearances join {_SHOWN} using (party_id) join documents using (doc_id) group by all
order by shown.place"""
_COMPANIONS = f"""
select place, other_id, other, documents from companions join {_SHOWN} using (party_id)
order by place, documents desc, other"""
_OLDER_LABELS = """
select unnest(former_ids), party_id from parties where has_page
union all
select type || ' ' || name_key, mode(party_id)
from stored.party_links semi join (from parties where has_page) using (party_id) group by all"""


class _Line(NamedTuple):
    row: Any
    other_page: str | None
    proof: str | None


def write_parties(database: Database, pages: Pages, addresses: Addresses, total: int) -> None:
    def proof(row: Any, anchor: str | None) -> str | None:
        """The marked sentence; or the original, of a document that has no page."""
        page = addresses.document(row.doc_id, anchor)
        return from_below(page or addresses.original(row.doc_id, row.source, row.page))

    def page_of(row: Any) -> str | None:
        return from_below(addresses.party(row.other_id))

    lines, documents, days, companions = (
        ByPlace(database, query.format(most=MOST_LINES))
        for query in (_LINES, _DOCUMENTS, _BY_DAY, _COMPANIONS)
    )
    shown = named_rows(database, "from parties where has_page order by place")
    for party in progress(shown, "Parties", total):
        sections = defaultdict(list)
        for row in lines.take(party.place):
            anchor = fact_anchor(row.start_char, row.end_char)
            sections[row.section].append(_Line(row, page_of(row), proof(row, anchor)))
        headings = _OF_PERSON if party.type == "PER" else _OF_COMPANY
        by_day = {row.date: row.documents for row in days.take(party.place)}
        pages.write(
            name_page(party.party_id),
            "party.html",
            party=party,
            sections=[(id, own, sections[id]) for id, own in headings.items() if id in sections],
            undated=by_day.pop(None, 0),
            chart=chart(list(by_day.items())),
            documents=[
                (row, proof(row, mention_anchor(row.start_char)))
                for row in documents.take(party.place)
            ],
            companions=[(row, page_of(row)) for row in companions.take(party.place)],
        )


def write_redirects(database: Database, pages: Pages, earlier: Collection[str]) -> None:
    """Where an `earlier` page was of a party that has been merged, or of a name key, lead on."""
    for label, party_id in stream(database, _OLDER_LABELS) if earlier else ():
        if (page := name_page(label)) in earlier:
            pages.write(page, "moved.html", target=from_below(name_page(party_id)))
