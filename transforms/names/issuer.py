"""Whose announcement it is, and their ticker."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from gazetteers.wordlists import any_of, entries, word_set
from transforms.names.definitions import brackets_after, calls_it_own
from transforms.names.variants import Links, Variant
from transforms.records.entity import Entity

_EXCHANGES = entries("rules/exchanges")
_AUTHORITIES = word_set("rules/authorities") | word_set("rules/exchanges")
_NOT_TICKERS = word_set("rules/not_tickers")
_TICKER = re.compile(
    rf"""\b(?:
      (?P<exchange>(?i:{any_of(word_set("rules/exchanges"))}))\)?(?i:[ -]?(?:V|GS|GM|CM|American|Markets?)\b)?
      (?: (?:\s?[,/&]\s?[A-Z]{{3,6}}|\sand\s[A-Z]{{3,6}})?\s?:
        | \s(?i:(?:\+?security\s|issuer\s|share\s|stock\s)?(?:code|ticker|symbol)s?)(?:\s?[:–-])?
        | (?<=ASX)[ .–-]{{1,3}}(?=\w{{3}}(?:\)|[ ]?[|\t]|(?:[ ]\d\d?)?[ ]?\r?\n)) )
      | (?i:(?:security|issuer|stock|trading)\s(?:code|symbol)|ticker(?:\s(?:code|symbol))?)\s?:
    )\s{{0,4}}[“"'‘]?(?P<code>(?=\d*[A-Z])[A-Z\d]{{1,6}}(?:\.[A-C]\b)?)(?![\w-])""",
    re.VERBOSE,
)
# Trying that pattern at every word would cost more than all the rest of the step, so it is tried near these.
_TICKER_CUES = [
    re.compile(cue)
    for cue in (
        r":\s{0,4}[“\"'‘]?[A-Z][A-Z\d]{0,5}\b",
        r":\s{0,4}\d\d?[A-Z]",
        r"ode\s{1,4}[A-Z\d]{3}",
        r"ASX[ .–-]{1,3}(?:CODE|[A-Z\d]{3}\b)",
    )
]
_YEAR = re.compile(r" (?:19|20)\d\d\b")
_WEB_ADDRESS = re.compile(r"(?:@|www\.)([a-z\d-]{3,60})\.")
_EXCHANGE_BEFORE = re.compile(r"Exchange\s\($")
_MANAGED_BEFORE = re.compile(r"(?:entity|trustee)\s+(?:of|for)\s+(?:the\s+)?$", re.IGNORECASE)
_BEFORE_TICKER = re.compile(
    r"[.,®™\d\s]{0,4}(?:A[BC]N[\s:\d]{9,18})?(?:\([^()]{1,80}\)\s{0,3}){0,2}[–-]?\s?[(\[][^()]{0,80}"
)
_LABEL_BEFORE = re.compile(
    r"(?:name\s+of\s+(?:the\s+)?\+?(?:listed\s+)?(?:entity|issuer|company)|(?:entity|issuer)\s+name"
    r"|company\s*name\s*/\s*scheme)[\s:]{0,6}$",
    re.IGNORECASE,
)
_LABEL_AFTER = re.compile(r"[\s._=-]{0,200}\(?exact\s+name\s+of", re.IGNORECASE)
_NUMBER_AFTER = re.compile(r"[\s.,|(–-]{0,6}(?:A\.?[BC]\.?N|AR[BS]N|CIN)\b")
_SIGNED_BEFORE = re.compile(
    r"(?:\bboard(?:\s+of\s+directors)?\s+of|\babout|^for|\bon\s+behalf\s+of)\s+$",
    re.IGNORECASE | re.MULTILINE,
)
_ANNOUNCES = re.compile(
    r"[^.]{0,200}?\b(?:pleased\s+to|announce[sd]|advises|provides|wishes\s+to|refers\s+to)\b"
)
_MOST_CUES = 300
_MENTIONS_WEIGHED = 12  # of each variant
_ENOUGH, _LEAD = 3.0, 1.0  # the least score of an issuer, and its least lead over the next


@dataclass(frozen=True, slots=True)
class _Ticker:
    code: str
    exchange: str
    start: int
    owner: Variant | None  # the name that it follows in brackets
    bracketed: bool


def find_issuer(
    text: str, head: int, entities: Sequence[Entity], variants: Mapping[str, Variant], links: Links
) -> tuple[Variant | None, str | None]:
    """The issuer and its ticker, each None if unsure. The first page ends at `head`."""
    tickers = _find_tickers(text, entities, variants, links)
    scores = _score(text, head, entities, variants, links, tickers)
    (best, score), (_, second) = [*scores.most_common(2), (None, 0), (None, 0)][:2]
    issuer = best if score >= _ENOUGH and score - second >= _LEAD else None
    return issuer, _pick_ticker(tickers, issuer, head)


def _find_tickers(
    text: str, entities: Sequence[Entity], variants: Mapping[str, Variant], links: Links
) -> list[_Ticker]:
    named = sorted(
        (entities[index].end, -entities[index].start, variant.key)
        for variant in variants.values()
        if variant.key not in _EXCHANGES
        for index in variant.ids
    )
    tickers = []
    for match in _ticker_matches(text):
        code, exchange, start = match["code"], (match["exchange"] or "").lower(), match.start()
        if exchange == "asx" and (not 3 <= len(code) <= 6 or code.lower() in _NOT_TICKERS):
            continue
        if _YEAR.match(text, match.end()):  # "ASX: MAY 2025"
            continue
        after = bisect_left(named, (start + 1,))
        nearest = sorted(
            named[max(0, after - 4) : after], key=lambda mention: -mention[1]
        )  # the outermost first
        key = next(
            (key for end, _, key in nearest if _BEFORE_TICKER.fullmatch(text, end, start)), None
        )
        before = text[max(0, start - 60) : start]
        owner = None if key is None else links[key] or variants[key]
        bracketed = before.rfind("(") > before.rfind(")")
        if _EXCHANGE_BEFORE.search(
            before
        ):  # "our shares are listed on the Australian Securities Exchange (ASX: KGL)"
            owner, bracketed = None, False
        tickers.append(_Ticker(code, exchange, start, owner, bracketed))
    return tickers


def _ticker_matches(text: str) -> list[re.Match[str]]:
    cues = sorted(
        match.span() for cue in _TICKER_CUES for match in islice(cue.finditer(text), _MOST_CUES)
    )
    matches: dict[int, re.Match[str]] = {}
    for start, end in cues:
        for match in _TICKER.finditer(text, max(0, start - 24), end + 24):
            if match.end() < end + 10:  # one at the window's edge may be cut short
                matches.setdefault(match.start("code"), match)
    return list(matches.values())


def _score(
    text: str,
    head: int,
    entities: Sequence[Entity],
    variants: Mapping[str, Variant],
    links: Links,
    tickers: list[_Ticker],
) -> Counter[Variant]:
    """Each kind of evidence counts once for a company, at its strongest."""
    evidence: dict[Variant, dict[str, float]] = defaultdict(dict)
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
    letterhead = {ticker.code for ticker in tickers if not ticker.bracketed}
    owned = [(ticker.owner, ticker) for ticker in tickers if ticker.owner]
    for order, (owner, ticker) in enumerate(owned):
        evidence[owner].setdefault("ticker", 1 if ticker.start > head else 2 if order else 4)
        if ticker.code in letterhead:
            evidence[owner]["letterhead"] = 4
    # An exchange writes notices about companies, and is their issuer only if it says so in their way.
    for company in [company for company in mentions if company.key in _AUTHORITIES]:
        if evidence[company].keys().isdisjoint({"label", "own"}):
            del mentions[company], evidence[company]
    most = max(mentions.values(), default=1)
    first = next(iter(mentions), None)
    if (
        first
        and entities[
            next(variant.ids[0] for variant in variants.values() if links[variant.key] is first)
        ].start
        < head
    ):
        evidence[first]["first"] = 2
    sites = {site.replace("-", "")[:6] for site in _WEB_ADDRESS.findall(text[:head].lower())}
    for company in mentions:
        if company.key.replace(" ", "")[:6] in sites or company.key.partition(" ")[0] in sites:
            evidence[company]["site"] = 1.5
    return Counter(
        {
            variant: sum(evidence[variant].values()) + 2 * count / most
            for variant, count in mentions.items()
        }
    )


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
        elif on_top and _MANAGED_BEFORE.search(
            before
        ):  # the listed trust, not the company that runs it
            clues.append(("managed", 5))
        elif _SIGNED_BEFORE.search(before):
            clues.append(("signed", 1.5))
    if on_top and _LABEL_AFTER.match(text, entity.end):
        clues.append(("label", 10))
    if on_top and _ANNOUNCES.match(text, entity.end):
        clues.append(("announces", 1.5))
    return clues


def _pick_ticker(tickers: list[_Ticker], issuer: Variant | None, head: int) -> str | None:
    """A code after the issuer's name, or else one that stands alone, as in a letterhead. ASX's comes first."""
    others = {
        ticker.code
        for ticker in tickers
        if issuer and ticker.owner and not _is_same(ticker.owner, issuer)
    }
    own = [
        ticker for ticker in tickers if issuer and ticker.owner and _is_same(ticker.owner, issuer)
    ]
    alone = [ticker for ticker in tickers if not ticker.bracketed and ticker.code not in others]
    # The tagger may have missed the name before the opening ticker.
    opening = [
        ticker for ticker in tickers[:1] if ticker.start < head and ticker.code not in others
    ]
    if (
        not issuer
        and len({ticker.owner for ticker in tickers if ticker.owner and ticker.start < head}) > 1
    ):
        opening = []
    on_top = [ticker for ticker in alone if ticker.start < head]
    for wanted in (("asx",), ("", *_EXCHANGES)):
        for group in (own, on_top, opening, alone):
            codes = [ticker.code for ticker in group if ticker.exchange in wanted]
            if wanted == ("asx",):  # longer codes are those of options and notes
                codes = [code for code in codes if len(code) == 3] or (
                    codes if group is own else []
                )
            if codes and (group is not alone or len(set(codes)) == 1):
                return codes[0]
    return None


def _is_same(one: Variant, other: Variant) -> bool:
    return one is other or f"{other.key} ".startswith(f"{one.key} ")
