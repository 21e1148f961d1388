"""Sums of money and percentages, as announcements write them."""

import re
from decimal import Decimal
from typing import NamedTuple

from gazetteers.wordlists import entries, read_list

_CODES = entries("rules/currencies", "code")
_CURRENCIES = {line.entry: line.spelling or None for line in read_list("rules/currencies")}
_CURRENCIES |= {spelled: code for code in _CODES for spelled in (code, f"{code}$", f"${code}")}
_SCALES = {"k": 3, "thousand": 3, "m": 6, "mm": 6, "mn": 6, "million": 6}
_SCALES |= {"b": 9, "bn": 9, "billion": 9, "trillion": 12}

_SIGN = "|".join(
    re.escape(sign).replace(r"\$", r" ?\$" if sign[0].isalpha() else r"\$")
    for sign in sorted(_CURRENCIES, key=len, reverse=True)
)
_NUMBER = r"\d{1,15}(?:[.,]\d{1,6}){0,5}"
_SCALE = rf"(?i:[\s-]?(?P<scale>{'|'.join(_SCALES)})\b)"
_CODE_AFTER = rf"(?:\s\(?(?P<code>{'|'.join(_CODES)})\b(?!\s?\$?\d)\)?)"
_PER = r"(?:(?:in\s)?cash\s)?(?:per|a|for\seach)"
_EACH = rf"(?P<each>\s{_PER}\s(?:\w+\s){{0,2}}?(?i:share|unit|security)\b)"
MONEY = re.compile(
    rf"(?<![A-Za-z])(?P<sign>{_SIGN})\s?(?P<number>{_NUMBER}){_SCALE}?{_CODE_AFTER}?{_EACH}?"
)
PERCENT = re.compile(rf"(?<![\d.,])(?P<number>{_NUMBER})\s?(?:\\?%|per\s?cent\b)")
_GROUPED = re.compile(r"(?:\d+|\d{1,3}(?:,\d\d\d?)*,\d{3})(?:\.\d+)?")


class Parsed(NamedTuple):
    amount: float | None = None
    currency: str | None = None
    percent: float | None = None


def parse_value(value: str) -> Parsed:
    """Only what is clear: a price a share is no amount, and a bare "$" has no currency."""
    if match := MONEY.fullmatch(value):
        number, scale = _number(match["number"]), _SCALES.get((match["scale"] or "").lower(), 0)
        amount = None if number is None or match["each"] else float(number.scaleb(scale))
        return Parsed(amount, match["code"] or _CURRENCIES[match["sign"].replace(" ", "")])
    if (match := PERCENT.fullmatch(value)) and (number := _number(match["number"])) is not None:
        return Parsed(percent=float(number) if number <= 100 else None)
    return Parsed()


def _number(digits: str) -> Decimal | None:
    """None where the marks could be another country's: "1.250.000" or "4,5"."""
    return Decimal(digits.replace(",", "")) if _GROUPED.fullmatch(digits) else None
