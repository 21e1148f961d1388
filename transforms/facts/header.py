"""What a document says of itself: its issuer, ticker, date, title, kind and identifiers."""

import re
from collections.abc import Mapping
from dataclasses import replace

from models.facts.kinds import KindClassifier
from transforms.facts.date import find_date, find_notice_date, has_sec_cover
from transforms.facts.forms.settled import company_of, kind_of
from transforms.facts.identifiers import find_identifiers
from transforms.facts.title import find_title
from transforms.metadata import overrule
from transforms.names.keys import bare_key, name_key
from transforms.records.analysis import Analysis
from transforms.records.document import Document
from transforms.records.facts import Facts

_TICKER_BESIDE = re.compile(r"\.?\s?\(ASX(?:\s[Cc]ode)?\s?:\s?([A-Z\d]{3})\)")
_CURRENT_REPORT = re.compile(r"\bform\s+8-K", re.IGNORECASE)
# Before August 2004, items had whole numbers.
_ITEM = re.compile(r"^[ \t\xa0]*(?:Item|ITEM)\s+([1-9]\.0\d|\d\d?(?!\.?\d))(?![\d(])", re.MULTILINE)
_SIGNATURES = re.compile(r"has\s+duly\s+caused\s+this\s+report", re.IGNORECASE)


def read_header(analysis: Analysis, given: Mapping[str, str]) -> Facts:
    """What the user has `given` wins over the text."""
    document, text, head = analysis.document, analysis.document.text, analysis.document.head
    issuer, ticker = _issuer_and_ticker(analysis)
    kind = kind_of(analysis.notices)
    read = Facts(
        issuer=issuer,
        ticker=ticker,
        date=find_notice_date(document, analysis.notices[0]) if kind else find_date(document),
        title=find_title(text, head, analysis.entities),
    )
    facts, items = overrule(read, given), current_report_items(document)
    # A given issuer has the key of the text's own spelling of it, if there is one.
    spelled = analysis.companies.issuer if "issuer" in given else None
    key = name_key(spelled or facts.issuer or "") or None
    listed = {"items": ", ".join(dict.fromkeys(item[1] for item in items))} if items else {}
    return replace(
        facts,
        metadata={**listed, **facts.metadata},
        kind=kind or KindClassifier.shipped().classify(facts.title, opening_of(text, items)),
        issuer_key=key,
        identifiers=find_identifiers(text, head, analysis.entities, key, given),
    )


def _issuer_and_ticker(analysis: Analysis) -> tuple[str | None, str | None]:
    """A notice's own field is surer than the clues in the rest of the text."""
    companies, company = analysis.companies, company_of(analysis.notices)
    if company is None:
        return companies.issuer, companies.ticker
    if bare_key(company.key or "") == bare_key(name_key(companies.issuer or "")):
        return company.name, companies.ticker
    beside = _TICKER_BESIDE.match(analysis.document.text, company.end)
    listed = None if company.entity_id is None else analysis.entities[company.entity_id]
    return company.name, beside[1] if beside else listed.register_code if listed else None


def current_report_items(document: Document) -> list[re.Match[str]]:
    """The headings of an 8-K's items. Its exhibits may have items of their own."""
    text = document.text
    if not (has_sec_cover(document) and _CURRENT_REPORT.search(text, 0, document.head)):
        return []
    signatures = _SIGNATURES.search(text)
    return list(_ITEM.finditer(text, 0, signatures.start() if signatures else len(text)))


def opening_of(text: str, items: list[re.Match[str]]) -> str:
    """The text from where it starts to say what it is about."""
    return text[items[0].start() :] if items else text
