"""The numbers of securities in a field, as against its prices, dates and references."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import accumulate, product
from typing import NamedTuple

from transforms.dates import DATE_WITH_WEEKDAY
from transforms.facts.forms.fields import Field

SHARES = r"shares?|ords?|ordinary|fpos?|securit(?:y|ies)|units?|cdis?|ad[rs]s?|stock"
DERIVATIVES = r"options?|rights?|warrants?|[rpd]sus?|zepos?|sars?|awards?|notes?"
SECURITY = re.compile(rf"\b(?:{SHARES}|{DERIVATIVES})\b", re.IGNORECASE)

_WORDS = "one two three four five six seven eight nine ten".split()
_SCALES = {"thousand": 3, "million": 6, "m": 6}
_DIGITS = r"\d{1,3}(?:, ?\d{3})++|\d{1,3}(?: \d{3})++(?![\d,])|\d{1,12}+"
_NUMBER = re.compile(
    rf"(?<![\w$£€.,/#])(?:(?P<digits>(?:{_DIGITS})(?:\.\d++)?+)|(?P<word>{'|'.join(_WORDS)})\b)"
    rf"(?:\s?(?P<scale>{'|'.join(_SCALES)})\b)?(?![\d/%]|,\d|[^\W\d]{{1,2}}\b)",
    re.IGNORECASE,
)
_NOT_AFTER = re.compile(
    r"(?:[$£€@]|\b(?:[A-Z]{2}D|GBP|EUR|A[BC]N|AR[BS]N|HIN|SRN|FY|CY)\b[\s:.]*|[a-zA-Z]-"
    r"|(?i:\b(?:tranche|class|series|stage|rule|resolutions?|section|part|item|appendix|note|no|every"
    r"|per|account|a/c|milestone|page|vwap of|price of|exp\w*)\b[.:]?))\s?\Z"
)
_NOT_BEFORE = re.compile(
    r"\s?(?:%|c\b|cents?|per\s?cent|:\s?\d|for\s\d|[\s-]?(?:trading\s)?(?:day|month|year)s?\b"
    r"|(?:st|nd|rd|th)\b|(?:free\s)?(?:attaching|option\sfor))",
    re.IGNORECASE,
)
_OWN_WORDS = re.compile(
    rf"\)?\s*(?:[x–-]\s*)?(?:[^\W\d][\w+’'-]*\s+){{0,4}}?\+?(?:{SHARES}|{DERIVATIVES})\b",
    re.IGNORECASE,
)
_ENDS_A_LINE = re.compile(r"\)?[ \t.;*\r]*(?:\n|\Z|\t|\(|and\b|&)")
_OPENS_A_CELL = re.compile(r"(?:^|[:–—(\t=]|\s-|\w[.)]\s|•|and|&)[ \t-]*\Z", re.MULTILINE)
_EXPLAINS = re.compile(
    r"\b(?:into|(?:exercise|conversion|vesting|result|out|balance)\s+of|from|for|to|leaving|upon)"
    r"\s+(?:the\s+)?\Z",
    re.IGNORECASE,
)
_TOTAL = re.compile(r"\btotal\b[^\d\n]{0,30}\Z", re.IGNORECASE)
_HAS_PARTS = re.compile(r"\b(?:comprising|comprised\sof|consisting\sof|made\sup\sof)[\W\sa-h]*\Z")
_MOST = 60  # in one field


class Quantity(NamedTuple):
    number: int
    start: int
    end: int
    mark: str  # of its part of the field
    item: Field  # from its line's start, or the quantity before, to the next one
    explains: bool  # as do the options in "100 shares on the exercise of 100 options"


Quantities = Sequence[Quantity]


def quantities_in(field: Field) -> list[Quantity]:
    found = []
    for mark, part in field.parts():
        numbers = list(_numbers(part))
        edges = [
            _opening(part, before, match)
            for before, (match, _) in zip([None, *numbers], numbers, strict=False)
        ]
        for place, (match, number) in enumerate(numbers):
            item = part.cut(edges[place], edges[place + 1] if place + 1 < len(edges) else part.end)
            explains = place > 0 and bool(_EXPLAINS.search(_before(part, match)))
            found.append(Quantity(number, *match.span(), mark, item, explains))
    return found if len(found) <= _MOST else []


def readings(quantities: Quantities) -> list[Quantities]:
    """The ways to count a field, likeliest first."""
    stated = [own for own in quantities if not own.explains]
    parts = _without_totals(stated)
    once = list({own.number: own for own in reversed(parts)}.values())[::-1]
    ways = [parts, stated, once]
    return [way for place, way in enumerate(ways) if way not in ways[:place]]


def balanced(fields: Sequence[Quantities]) -> tuple[Quantities, ...] | None:
    """Of those held before, acquired, disposed of and held after, readings that add up."""
    for way in product(*map(readings, fields)):
        before, acquired, disposed, after = (sum(own.number for own in each) for each in way)
        if before + acquired - disposed == after and (before or after):
            return way
    return None


def _numbers(field: Field) -> Iterator[tuple[re.Match[str], int]]:
    dates = [range(*match.span()) for match in field.matches(DATE_WITH_WEEKDAY)]
    for match in field.matches(_NUMBER):
        before, after = (
            _before(field, match),
            field.text[match.end() : min(match.end() + 90, field.end)],
        )
        if any(match.start() in date for date in dates) or _NOT_BEFORE.match(after):
            continue
        digits, scale = match["digits"] or "", _SCALES.get((match["scale"] or "").lower(), 0)
        plain = re.sub("[, ]", "", digits) or _WORDS.index(match["word"].lower()) + 1
        number = Decimal(plain).scaleb(scale)
        is_large = "," in digits or number >= 10_000
        if number and number == int(number) and _is_quantity(digits, is_large, before, after):
            yield match, int(number)


def _is_quantity(digits: str, is_large: bool, before: str, after: str) -> bool:
    if (refused := _NOT_AFTER.search(before)) and (
        "," not in digits or refused[0][0] in "$£€@AGEU"
    ):
        return False
    if is_large:
        return True
    opens = bool(_OPENS_A_CELL.search(before))
    if re.fullmatch(r"20[1-4]\d|[1-9]|", digits):  # or a year, a footnote, or "one"
        is_named = SECURITY.match(after.lstrip()) or after.lstrip().lower().startswith("fully")
        return opens and bool(is_named or (digits and not before.strip() and not after.strip()))
    return bool(_OWN_WORDS.match(after) or (opens and _ENDS_A_LINE.match(after)))


def _before(field: Field, match: re.Match[str]) -> str:
    return field.text[max(match.start() - 40, field.start) : match.start()]


def _opening(part: Field, before: tuple[re.Match[str], int] | None, match: re.Match[str]) -> int:
    """Where a quantity's own words start: with its line, unless the one before is on that too."""
    line = part.text.rfind("\n", part.start, match.start()) + 1
    if before is None:
        return max(line, part.start)
    return line if line > before[0].end() else match.start()


def _without_totals(quantities: Quantities) -> Quantities:
    """A total is the sum of two or more quantities just before or after it, or says so."""

    def is_total(place: int) -> bool:
        own = quantities[place]
        if place + 2 < len(quantities) and _HAS_PARTS.search(
            own.item.text[own.end : quantities[place + 1].start]
        ):
            return True
        is_called = _TOTAL.search(own.item.text, own.item.start, own.start)
        for run in (quantities[place + 1 :], quantities[:place][::-1]):
            sums = list(accumulate(other.number for other in run))
            if own.number in sums[0 if is_called else 1 :]:
                return True
        return False

    return [own for place, own in enumerate(quantities) if not is_total(place)]
