"""The documents' pages: the text with its names marked, and an anchor at each sentence of note."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from pipeline import markup
from pipeline.answers.opening import Answers
from pipeline.answers.sentences import sentence_around
from pipeline.markup import TYPE_WORDS, Anchor, Mark, highlight
from pipeline.report.addresses import Addresses, fact_anchor, mention_anchor
from pipeline.report.folder import document_page, original_path
from pipeline.report.originals import NotCopied, highlighted_copy
from pipeline.report.pages import Pages, from_below
from pipeline.report.rows import ByPlace, named_rows, progress
from transforms.extract.fetch import Fetcher

_SHOWN = "(select doc_id, place from documents where has_page)"
_DOCUMENTS = """
select own.*, page_offsets, metadata
from stored.documents join (from documents where has_page) own using (doc_id) order by place"""
# What a correction has called no name has a key, and no party.
_MARKS = f"""
select place, start_char, end_char, type, name, canonical_name, confidence, party_id, {{}} as boxes
from stored.entities join {_SHOWN} using (doc_id)
left join stored.party_links using (doc_id, type, name_key)
where party_id is not null or type not in ('ORG', 'PER') or name_key is null
order by place, entity_id"""
_STATEMENTS = f"""
select place, start_char, end_char, words from statements join {_SHOWN} using (doc_id)
order by place, is_background, start_char, words"""
_FIRST_MENTIONS = f"""
select place, first.start_char, first.end_char from appearances join {_SHOWN} using (doc_id)
where mentions > 0 order by place"""


def write_documents(
    answers: Answers, pages: Pages, addresses: Addresses, total: int, *, originals: Fetcher | None
) -> Counter[str]:
    """Gives how many originals were not copied, by the reason. Without a fetcher, none is."""
    database = answers.database
    marks = ByPlace(database, _MARKS.format("boxes" if originals else "null"))
    statements, firsts = ByPlace(database, _STATEMENTS), ByPlace(database, _FIRST_MENTIONS)
    not_copied: Counter[str] = Counter()
    for document in progress(named_rows(database, _DOCUMENTS), "Documents", total):
        entities, said = marks.take(document.place), statements.take(document.place)
        if originals and document.has_pages:
            try:
                copy = highlighted_copy(document.source, document.sha256, entities, originals)
                _keep(document, copy, pages, addresses)
            except NotCopied as reason:
                not_copied[str(reason)] += 1
        text = answers.texts.of(document.doc_id)
        anchors = sorted(set(_anchors(text, said, firsts.take(document.place))))
        beyond = (own for own in anchors if own.end > markup.MOST_CHARACTERS)
        pages.write(
            document_page(document.doc_id),
            "document.html",
            document=document,
            issuer_page=from_below(addresses.party(document.issuer_id)),
            original=from_below(addresses.original(document.doc_id, document.source)),
            is_copied=document.doc_id in addresses.copied,
            statements=[(fact_anchor(own.start_char, own.end_char), own.words) for own in said],
            key=_key(entities),
            text=highlight(text, _marks(entities, addresses), document.page_offsets or (), anchors),
            beyond=[
                (own.id, text[own.start : own.end])
                for own in sorted(beyond, key=lambda own: own.start)
            ],
        )
    return not_copied


def _keep(document: Any, copy: bytes, pages: Pages, addresses: Addresses) -> None:
    path = pages.site / original_path(document.doc_id)
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(copy)
    addresses.copied.add(document.doc_id)


def _anchors(text: str, statements: Sequence[Any], firsts: Sequence[Any]) -> Iterator[Anchor]:
    for own in statements:
        if id := fact_anchor(own.start_char, own.end_char):
            yield Anchor(id, own.start_char, own.end_char)
    for own in firsts:
        if id := mention_anchor(own.start_char):
            yield Anchor(id, *sentence_around(text, own.start_char, own.end_char))


def _marks(entities: Sequence[Any], addresses: Addresses) -> Iterator[Mark]:
    for own in entities:
        page, span = from_below(addresses.party(own.party_id)), (own.start_char, own.end_char)
        yield Mark(*span, own.type, own.name, own.canonical_name, own.confidence, page)


def _key(entities: Sequence[Any]) -> dict[str, str]:
    """The types that the document has, in words."""
    types = {entity.type for entity in entities}
    known = {type: words for type, words in TYPE_WORDS.items() if type in types}
    return known | {type: type for type in sorted(types - TYPE_WORDS.keys())}
