"""Whose announcement it is."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from gazetteers.wordlists import word_set
from transforms.dates import dates_in
from transforms.names.definitions import brackets_after, calls_it_own
from transforms.names.keys import has_legal_form
from transforms.names.tickers import Ticker, pick_ticker
from transforms.names.variants import Links, Variant
from transforms.records.entity import Entity

AUTHORITIES = word_set("rules/authorities") | word_set("rules/exchanges")
_NEWSWIRE = re.compile(r"news ?wire|media ?wire|business wire|accesswire|newsfile|^cnw$|^benzinga$")
_WEB_ADDRESS = re.compile(r"(?:@|www\.)([a-z\d-]{3,60})\.")
# The listed trust, not the company that manages it.
_MANAGED_BEFORE = re.compile(r"(?:entity|trustee)\s+(?:of|for)\s+(?:the\s+)?$", re.IGNORECASE)
_LABEL = (
    r"name\s+of\s+(?:the\s+)?\+?(?:listed\s+)?(?:entity|issuer|company)"
    r"|(?:entity|issuer)\s+name"
    r"|company\s*name\s*/\s*scheme"
)
_LABEL_BEFORE = re.compile(rf"(?:{_LABEL})[\s:]{{0,6}}$", re.IGNORECASE)
_LABEL_AFTER = re.compile(r"[\s._=-]{0,200}\(?exact\s+name\s+of", re.IGNORECASE)
_NUMBER_AFTER = re.compile(r"[\s.,|(–-]{0,6}(?:A\.?[BC]\.?N|AR[BS]N|CIN)\b")
_SIGNED_BEFORE = re.compile(
    r"(?:\bboard(?:\s+of\s+directors)?\s+of|^for|\bon\s+behalf\s+of)\s+$",
    re.IGNORECASE | re.MULTILINE,
)
_ABOUT_BEFORE = re.compile(r"(?:^about|\bsource:?)\s+(?:the\s+)?\Z", re.IGNORECASE | re.MULTILINE)
_FORMERLY_BEFORE = re.compile(r"\bformerly\W+(?:known\s+as\s+)?$", re.IGNORECASE)
_ANNOUNCES = re.compile(
    r"(?:[^.]|\.(?!\s+[A-Z])){0,300}?\b(?:(?:pleased|proud|delighted|excited|wishes)\s+to"
    r"|announce[sd]|advises|provides|refers\s+to)\b"
)
_OPENS_A_LINE = re.compile(r"(?:^|[–—/:)-]|\d{4}\.?)\s*(?:The\s)?\Z", re.MULTILINE)
_DATELINE_WITHIN, _LETTERHEAD_WITHIN = 1500, 600  # characters
_MENTIONS_WEIGHED = 12  # of each variant

# What each clue adds to a company's score. "later" is after the first page.
_WEIGHTS = {
    "label": 10.0,  # "Name of entity"
    "label, later": 4.0,
    "managed": 5.0,
    "own": 5.0,  # defined as "the Company"
    "own, later": 2.0,
    "number": 1.5,  # an ABN or the like follows it
    "number, later": 0.5,
    "first ticker": 2.5,
    "ticker": 1.0,
    "ticker, later": 1.0,
    "letterhead's ticker": 4.0,
    "first": 2.0,
    "first after the date": 1.0,
    "announces": 2.0,
    "opens a paragraph": 1.5,
    "alone on a line": 1.5,
    "about": 0.5,
    "first about": 1.0,
    "signed": 1.5,
    "site": 1.0,  # a web address begins as its name does
    "legal form": 1.5,
    "formerly": -2.0,
    "mentions": 1.5,  # for the one that is named most, and for the others in proportion
}
_ENOUGH, _LEAD = 4.5, 1.75  # the least score of an issuer, and its least lead over the next

_Evidence = dict[Variant, dict[str, float]]  # for each company, how much it has of each clue


def find_issuer(
    text: str,
    head: int,
    entities: Sequence[Entity],
    variants: Mapping[str, Variant],
    links: Links,
    tickers: list[Ticker],
) -> tuple[Variant | None, str | None]:
    """The issuer and its ticker, each None if unsure. The first page ends at `head`."""
    issuer = _clear_winner(_evidence(text, head, entities, variants, links, tickers))
    return issuer, pick_ticker(tickers, issuer, head)


def _clear_winner(evidence: _Evidence) -> Variant | None:
    scores = {
        company: sum(_WEIGHTS[clue] * share for clue, share in clues.items())
        for company, clues in evidence.items()
    }
    if not scores:
        return None
    (best, score), *others = Counter(scores).most_common(2)
    second = others[0][1] if others else 0
    return best if score >= _ENOUGH and score - second >= _LEAD else None


def _evidence(
    text: str,
    head: int,
    entities: Sequence[Entity],
    variants: Mapping[str, Variant],
    links: Links,
    tickers: list[Ticker],
) -> _Evidence:
    """Each clue counts once for a company."""
    mentions: Counter[Variant] = Counter()
    weighed: list[tuple[int, Variant, set[str]]] = []
    for variant in variants.values():
        company = links[variant.key]
        if company is None or not variant.ids or _NEWSWIRE.search(company.key):
            continue
        mentions[company] += len(variant.ids)
        if company.key not in AUTHORITIES or len(variant.key) > 4:
            own = (entities[index] for index in variant.ids[:_MENTIONS_WEIGHED])
            weighed += [(each.start, company, set(_clues(text, head, each))) for each in own]

    # An exchange writes notices about companies, and is their issuer only if it says so as they do.
    stated = {company for _, company, clues in weighed if clues & {"label", "own"}}
    evidence: _Evidence = {
        company: {} for company in mentions if company.key not in AUTHORITIES or company in stated
    }
    weighed = sorted((own for own in weighed if own[1] in evidence), key=lambda own: own[0])
    found = [(company, clue) for _, company, clues in weighed for clue in clues]
    found += [*_firsts(text, head, weighed), *_ticker_clues(tickers, head)]
    sites = {site.replace("-", "")[:6] for site in _WEB_ADDRESS.findall(text[:head].lower())}
    most = max((mentions[company] for company in evidence), default=1)
    for company, clues in evidence.items():
        clues["mentions"] = mentions[company] / most
        clues["legal form"] = has_legal_form(company.key)
        key = company.key
        clues["site"] = key.replace(" ", "")[:6] in sites or key.partition(" ")[0] in sites
    for company, clue in found:
        if company in evidence:
            evidence[company][clue] = 1
    for clues in evidence.values():
        for clue in list(clues):
            clues.pop(f"{clue}, later", None)
    return evidence


def _firsts(
    text: str, head: int, mentions: Sequence[tuple[int, Variant, set[str]]]
) -> Iterator[tuple[Variant, str]]:
    if mentions and mentions[0][0] < head:
        yield mentions[0][1], "first"
    for date, _ in dates_in(text, 0, min(head, _DATELINE_WITHIN), month_first=False):
        after = bisect_left(mentions, date.end(), key=lambda mention: mention[0])
        yield from (
            (company, "first after the date") for _, company, _ in mentions[after : after + 1]
        )
        break
    yield from [(company, "first about") for _, company, clues in mentions if "about" in clues][:1]


def _ticker_clues(tickers: list[Ticker], head: int) -> Iterator[tuple[Variant, str]]:
    letterhead = {ticker.code for ticker in tickers if not ticker.bracketed}
    owned = [(ticker.owner, ticker) for ticker in tickers if ticker.owner]
    for order, (owner, ticker) in enumerate(owned):
        yield owner, "ticker" if ticker.start < head else "ticker, later"
        if order == 0 and ticker.start < head:
            yield owner, "first ticker"
        if ticker.code in letterhead:
            yield owner, "letterhead's ticker"


def _clues(text: str, head: int, entity: Entity) -> Iterator[str]:
    on_top = entity.start < head
    where = "" if on_top else ", later"
    before = text[max(0, entity.start - 40) : entity.start]
    if calls_it_own(brackets_after(text, entity)):
        yield f"own{where}"
    if _NUMBER_AFTER.match(text, entity.end):
        yield f"number{where}"
    if before[-1:] in " \n:\t":
        if _LABEL_BEFORE.search(before):
            yield f"label{where}"
        elif on_top and _MANAGED_BEFORE.search(before):
            yield "managed"
        elif _SIGNED_BEFORE.search(before):
            yield "signed"
        elif _ABOUT_BEFORE.search(before):
            yield "about"
        elif _FORMERLY_BEFORE.search(before):
            yield "formerly"
    if not on_top:
        return
    if _LABEL_AFTER.match(text, entity.end):
        yield "label"
    if _OPENS_A_LINE.search(before):
        rest = text[entity.end : entity.end + 120].partition("\n")[0]
        if entity.start < _LETTERHEAD_WITHIN and not rest.strip(". \r"):
            yield "alone on a line"
        if _ANNOUNCES.match(text, entity.end):
            yield "announces"
        if len(rest) > 60 and rest.lstrip(". ")[:1] in ",(":
            yield "opens a paragraph"
