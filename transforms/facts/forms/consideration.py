"""The price and the total in the words of a notice's "Value/Consideration"."""

import re
from typing import NamedTuple

from transforms.facts.amounts import MONEY, parse_value

_CENTS = re.compile(r"(?<![\d.,$])(\d{1,3}(?:\.\d+)?)\s?(?:cents?|c|cps)\b", re.IGNORECASE)
_EACH_AFTER = re.compile(
    r"\)?\s?(?:\(\w+\)\s)?(?:per\b|each|/\s?[a-z]|a\sshare|ps\b|average)", re.IGNORECASE
)
_EACH_BEFORE = re.compile(
    r"(?:@|\bat|price(?:\sper\s\w+)?(?:\s(?:of|was|is))?:?|per\s\w+:)\s?\Z", re.IGNORECASE
)
_NOT_PAID = re.compile(
    r"valuation|valued|estimated|non-cash|fair\svalue|closing\sprice|^nil\b"
    r"|^[^$£€]*\b(?:nil|no)\s(?:cash\s)?consideration",
    re.IGNORECASE,
)
# A figure with no word to say which it is can be only a price below the first, and a total above
# the second.
_DEAREST_BARE_PRICE, _LEAST_BARE_TOTAL = 5, 1000


class Paid(NamedTuple):
    price: float | None = None
    amount: float | None = None
    currency: str | None = None


def parse_consideration(words: str) -> Paid:
    """Each only if the words give exactly one. A valuation of what cost nothing is neither."""
    if _NOT_PAID.search(words):
        return Paid()
    prices, amounts, currencies = set(), set(), set()
    for match in MONEY.finditer(words):
        end = match.start("each") if match["each"] else match.end()
        value, currency, _ = parse_value(words[match.start() : end])
        currencies.add(currency)
        is_each = _EACH_AFTER.match(words, end) or _EACH_BEFORE.search(words, 0, match.start())
        if value is None or match["each"] or is_each or 0 < value < _DEAREST_BARE_PRICE:
            prices.add(value)
        elif value >= _LEAST_BARE_TOTAL or re.search("(?i)total|aggregate", words):
            amounts.add(value)
    prices |= {round(float(match[1]) / 100, 8) for match in _CENTS.finditer(words)}
    currencies.discard(None)
    if len(currencies) > 1:
        return Paid()
    price, amount = (own.pop() if len(own) == 1 else None for own in (prices, amounts))
    return Paid(price, amount, currencies.pop() if currencies and (price or amount) else None)
