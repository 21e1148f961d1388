"""Whose announcement it is."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from gazetteers.wordlists import word_set
from transforms.names.definitions import brackets_after, calls_it_own
from transforms.names.tickers import Ticker, find_tickers, pick_ticker
from transforms.names.variants import Links, Variant
from transforms.records.entity import Entity

_AUTHORITIES = word_set("rules/authorities") | word_set("rules/exchanges")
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
    r"(?:\bboard(?:\s+of\s+directors)?\s+of|\babout|^for|\bon\s+behalf\s+of)\s+$",
    re.IGNORECASE | re.MULTILINE,
)
_ANNOUNCES = re.compile(
    r"[^.]{0,200}?\b(?:pleased\s+to|announce[sd]|advises|provides|wishes\s+to|refers\s+to)\b"
)
_MENTIONS_WEIGHED = 12  # of each variant
_ENOUGH, _LEAD = 3.0, 1.0  # the least score of an issuer, and its least lead over the next

_Evidence = dict[Variant, dict[str, float]]  # for each company, the weight of each kind of clue


def find_issuer(
    text: str, head: int, entities: Sequence[Entity], variants: Mapping[str, Variant], links: Links
) -> tuple[Variant | None, str | None]:
    """The issuer and its ticker, each None if unsure. The first page ends at `head`."""
    tickers = find_tickers(text, entities, variants, links)
    scores = _score(text, head, entities, variants, links, tickers)
    issuer = _clear_winner(scores)
    return issuer, pick_ticker(tickers, issuer, head)


def _clear_winner(scores: Counter[Variant]) -> Variant | None:
    if not scores:
        return None
    (best, score), *others = scores.most_common(2)
    second = others[0][1] if others else 0
    return best if score >= _ENOUGH and score - second >= _LEAD else None


def _score(
    text: str,
    head: int,
    entities: Sequence[Entity],
    variants: Mapping[str, Variant],
    links: Links,
    tickers: list[Ticker],
) -> Counter[Variant]:
    """Each kind of evidence counts once for a company, at its strongest."""
    evidence: _Evidence = defaultdict(dict)
    mentions: Counter[Variant] = Counter()
    for variant in variants.values():
        company = links[variant.key]
        if company is None or not variant.ids:
            continue
        mentions[company] += len(variant.ids)
        if company.key not in _AUTHORITIES or len(variant.key) > 4:
            for index in variant.ids[:_MENTIONS_WEIGHED]:
                for kind, weight in _clues(text, head, entities[index]):
                    evidence[company][kind] = max(weight, evidence[company].get(kind, 0))
    _weigh_tickers(evidence, tickers, head)

    # An exchange writes notices about companies, and is their issuer only if it says so as they do.
    authorities = [company for company in mentions if company.key in _AUTHORITIES]
    for company in authorities:
        if evidence[company].keys().isdisjoint({"label", "own"}):
            del mentions[company], evidence[company]

    if first := next(iter(mentions), None):
        earliest = next(variant for variant in variants.values() if links[variant.key] is first)
        if entities[earliest.ids[0]].start < head:
            evidence[first]["first"] = 2
    sites = {site.replace("-", "")[:6] for site in _WEB_ADDRESS.findall(text[:head].lower())}
    for company in mentions:
        if company.key.replace(" ", "")[:6] in sites or company.key.partition(" ")[0] in sites:
            evidence[company]["site"] = 1.5

    most = max(mentions.values(), default=1)
    scores = {
        company: sum(evidence[company].values()) + 2 * count / most
        for company, count in mentions.items()
    }
    return Counter(scores)


def _weigh_tickers(evidence: _Evidence, tickers: list[Ticker], head: int) -> None:
    letterhead = {ticker.code for ticker in tickers if not ticker.bracketed}
    owned = [(ticker.owner, ticker) for ticker in tickers if ticker.owner]
    for order, (owner, ticker) in enumerate(owned):
        if ticker.start > head:
            weight = 1
        elif order > 0:
            weight = 2
        else:
            weight = 4
        evidence[owner].setdefault("ticker", weight)
        if ticker.code in letterhead:
            evidence[owner]["letterhead"] = 4


def _clues(text: str, head: int, entity: Entity) -> list[tuple[str, float]]:
    on_top = entity.start < head
    before = text[max(0, entity.start - 40) : entity.start]
    clues: list[tuple[str, float]] = []
    if calls_it_own(brackets_after(text, entity)):
        clues.append(("own", 5 if on_top else 2))
    if _NUMBER_AFTER.match(text, entity.end):
        clues.append(("number", 2 if on_top else 0.5))
    if before[-1:] in " \n:\t":
        if _LABEL_BEFORE.search(before):
            clues.append(("label", 10 if on_top else 4))
        elif on_top and _MANAGED_BEFORE.search(before):
            clues.append(("managed", 5))
        elif _SIGNED_BEFORE.search(before):
            clues.append(("signed", 1.5))
    if on_top and _LABEL_AFTER.match(text, entity.end):
        clues.append(("label", 10))
    if on_top and _ANNOUNCES.match(text, entity.end):
        clues.append(("announces", 1.5))
    return clues
