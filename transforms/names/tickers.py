"""The tickers in a document, and which of them is the issuer's."""

import re
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

import regex

from gazetteers.wordlists import any_of, entries, word_set
from transforms.names.variants import Links, Variant
from transforms.records.entity import Entity

_EXCHANGES = entries("rules/exchanges")
_SECOND_MARKETS = word_set("rules/exchanges", "second")
_NOT_TICKERS = word_set("rules/not_tickers")

_EXCHANGE = rf"(?P<exchange>(?i:{any_of(word_set('rules/exchanges'))}))\)?"
# "TSX-V", "NYSE American", "Nasdaq Global Select Market"
_MARKET = r"(?:[ .-]?(?:V|GS|GM|CM)\b|(?: (?!Code|CODE)[A-Z][^\W\d]{1,10}){1,3}(?=\s?:))"
_SECOND_EXCHANGE = r"(?:\s?[,/&]\s?[A-Z]{3,6}|\sand\s[A-Z]{3,6})"
_CODE_WORD = r"(?i:(?:\+?security\s|issuer\s|share\s|stock\s)?(?:code|ticker|symbol)s?)"
# "ASX KGL" has no colon, so it counts only at the end of a bracket, a cell or a line.
_FIELD_END = r"(?:\)|[ ]?[|\t]|(?:[ ]\d\d?)?[ ]?\r?\n)"
_AFTER_BARE_ASX = rf"(?<=ASX)[ .–-]{{1,3}}(?=\w{{3}}{_FIELD_END})"
_SEPARATOR = rf"(?:{_SECOND_EXCHANGE}?\s?:|\s{_CODE_WORD}(?:\s?[:–-])?|{_AFTER_BARE_ASX})"
_LABEL = (
    r"(?i:(?:security|issuer|stock|trading|scrip)\s(?:code|symbol|id)|ticker(?:\s(?:code|symbol))?)"
    r"(?:\s?[:–-]|\s\(if\slisted\))"
)
_UNDER = (
    r"(?P<prose>under\sthe\s(?:(?:new|ticker|trading|stock)\s){0,2}(?:symbol|ticker|code)(?:\sof)?)"
)
_IN_DIGITS = r"(?:(?<=(?i:code)\W{1,4})|(?<=listed\)\s)|(?<=(?:HKEX|SEHK|TYO|BSE):\s?))\d{4,6}"
_SHARE_CLASS = r"(?:\.(?:[A-CHPU]|UN)\b| [AB](?=[),;]))"
_CODE = rf"(?P<code>(?=\d*[A-Z])[A-Z\d]{{1,6}}{_SHARE_CLASS}?|{_IN_DIGITS})(?![\w-])"
_TICKER = regex.compile(
    rf"\b(?:{_EXCHANGE}{_MARKET}?{_SEPARATOR}|{_LABEL}|{_UNDER})\s{{0,4}}[“\"'‘]?{_CODE}"
)
# The table of securities on the cover of an SEC filing, whose first row is of the shares
_ON_COVER = re.compile(
    r"Trading\s+(?i:Symbol)[\s\S]{0,300}?\s(?P<code>(?!NYSE|NASDAQ|THE|NEW|STOCK)[A-Z]{1,5}(?:\.[A-C])?)"
    r"\s+(?i:the\s+)?(?i:new\s+york|nasdaq|nyse|cboe|otc)"
)
# Trying that pattern at every word would cost more than all the rest of the step, so it is tried
# near these.
_TICKER_CUES = (
    re.compile(r":\s{0,4}[“\"'‘]?[A-Z][A-Z\d]{0,5}\b"),
    re.compile(r":\s{0,4}\d\d?[A-Z]"),
    re.compile(r"(?:ode|ODE|ymbol|icker|isted\))[\s:–“\"'‘-]{1,5}[A-Z\d]"),
    re.compile(r"ASX[ .–-]{1,3}(?:CODE|[A-Z\d]{3}\b)"),
)
_MOST_CUES = 300
_COVER_WITHIN = 5000  # characters

_COMPANY_NUMBER = r"(?:A[BC]N[\s:\d]{9,18})"
_REMARK = r"(?:\([^()]{1,80}\)\s{0,3})"
_OPEN_BRACKET = r"[–-]?\s?[(\[][^()]{0,80}"
_NAME_TO_TICKER = re.compile(rf"[.,®™\d\s]{{0,4}}{_COMPANY_NUMBER}?{_REMARK}{{0,2}}{_OPEN_BRACKET}")
# "our shares are listed on the Australian Securities Exchange (ASX: KGL)"
_EXCHANGE_BEFORE = re.compile(r"Exchange\s\($")
_YEAR = re.compile(r" (?:19|20)\d\d\b")

_Mention = tuple[int, int, str]  # a company's end, its start negated, and its key


@dataclass(frozen=True, slots=True)
class Ticker:
    code: str
    exchange: str
    start: int
    owner: Variant | None  # the name that it follows in brackets
    bracketed: bool


def find_tickers(
    text: str, entities: Sequence[Entity], variants: Mapping[str, Variant], links: Links
) -> list[Ticker]:
    mentions = sorted(
        (entities[index].end, -entities[index].start, variant.key)
        for variant in variants.values()
        if variant.key not in _EXCHANGES
        for index in variant.ids
    )
    cover = _ON_COVER.search(text, 0, _COVER_WITHIN)
    tickers = [Ticker(cover["code"], "", 0, None, False)] if cover else []
    for match in _ticker_matches(text):
        code, start = match["code"], match.start()
        exchange = (match["exchange"] or "").lower()
        if exchange == "asx" and (not 3 <= len(code) <= 6 or code.lower() in _NOT_TICKERS):
            continue
        if _YEAR.match(text, match.end()):  # "ASX: MAY 2025"
            continue
        before = text[max(0, start - 60) : start]
        if match["prose"] and "ASX" in before and len(code) != 3:  # a new note's or option's
            continue
        if match["prose"] or _EXCHANGE_BEFORE.search(before):
            owner, bracketed = None, False
        else:
            key = _key_before(text, start, mentions)
            owner = None if key is None else links[key] or variants[key]
            bracketed = before.rfind("(") > before.rfind(")")
        tickers.append(Ticker(code, exchange, start, owner, bracketed))
    return tickers


def _ticker_matches(text: str) -> list[regex.Match[str]]:
    cues = sorted(
        match.span() for cue in _TICKER_CUES for match in islice(cue.finditer(text), _MOST_CUES)
    )
    matches: dict[int, regex.Match[str]] = {}
    for start, end in cues:
        for match in _TICKER.finditer(text, max(0, start - 36), end + 24):
            if match.end() < end + 10:  # one at the window's edge may be cut short
                matches.setdefault(match.start("code"), match)
    return list(matches.values())


def _key_before(text: str, start: int, mentions: list[_Mention]) -> str | None:
    """The key of the name that the ticker at `start` follows in brackets."""
    after = bisect_left(mentions, (start + 1,))
    nearest = mentions[max(0, after - 4) : after]
    outermost_first = sorted(nearest, key=lambda mention: -mention[1])
    for end, _, key in outermost_first:
        if _NAME_TO_TICKER.fullmatch(text, end, start):
            return key
    return None


def pick_ticker(tickers: list[Ticker], issuer: Variant | None, head: int) -> str | None:
    """A code after the issuer's name, or else one that stands alone, as in a letterhead.

    ASX's comes first.
    """
    own, of_others = [], set()
    for ticker in tickers:
        if issuer and ticker.owner:
            if _is_same(ticker.owner, issuer):
                own.append(ticker)
            else:
                of_others.add(ticker.code)
    alone = [ticker for ticker in tickers if not ticker.bracketed and ticker.code not in of_others]
    on_top = [ticker for ticker in alone if ticker.start < head]

    # The tagger may have missed the name before the opening ticker.
    owners = {ticker.owner for ticker in tickers if ticker.owner and ticker.start < head}
    opening = []
    if tickers and (issuer or not owners):
        first = tickers[0]
        if first.start < head and first.code not in of_others:
            opening.append(first)

    for asx_only in (True, False):
        for group in (own, on_top, opening, alone):
            codes = _asx_codes(group, any_length=group is own) if asx_only else _codes(group)
            if codes and (group is not alone or len(set(codes)) == 1):
                return codes[0]
    return None


def _asx_codes(tickers: list[Ticker], *, any_length: bool) -> list[str]:
    """Those of shares, if there are any: longer codes are those of options and notes."""
    codes = [ticker.code for ticker in tickers if ticker.exchange == "asx"]
    of_shares = [code for code in codes if len(code) == 3]
    return codes if any_length and not of_shares else of_shares


def _codes(tickers: list[Ticker]) -> list[str]:
    """Those of home markets, if there are any."""
    at_home = [ticker for ticker in tickers if ticker.exchange not in _SECOND_MARKETS]
    return [ticker.code for ticker in at_home or tickers]


def _is_same(one: Variant, other: Variant) -> bool:
    return one is other or f"{other.key} ".startswith(f"{one.key} ")
