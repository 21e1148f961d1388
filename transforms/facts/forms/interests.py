"""The rows of a director's notice, from its fields."""

import datetime
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from gazetteers.tokens import tidy
from transforms.facts.forms.consideration import Paid, parse_consideration
from transforms.facts.forms.fields import Field
from transforms.facts.forms.names import Names
from transforms.facts.forms.nature import is_derivative, nature_of
from transforms.facts.forms.quantities import (
    SECURITY,
    Quantities,
    Quantity,
    balanced,
    quantities_in,
    readings,
)
from transforms.records.notices import DirectorInterest, Named

# The whole table adds up; this quantity is one holding's change; there is nothing to check it by;
# the holdings before and after do not bear it out.
_BALANCED, _BORNE_OUT, _UNCHECKED, _UNBALANCED = 0.99, 0.95, 0.85, 0.6
_COUNTED = ("before", "acquired", "disposed", "after")
_SECURITY_ENDS = re.compile(
    r"\s(?:held|by|in\sthe\sname|via|through|indirectly|directly"
    r"|vested|lapsed|converted|on\s\d\d?|as\s(?:a|the)\sresult|@)\b"
    r"|\s[–—-]\s|\.\s|;|\s?\((?![^()]*\))|[\s,]*(?:and|&)?[\s.,•]*$"
)
_HELD_BY = re.compile(
    r"(?:\b(?:by|name\sof|through|via)\s+|[(:–—-][ \t]*|\t)(?:[A-Z][a-z]{1,3}\.?\s)?\Z"
)
_NIL = re.compile(r"(?i)\b(?:nil|none|n/?a|not\sapplicable|no\s\w+|0)\b|^[–—-]+(?:\s|$)")
_LONGEST_SECURITY, _LONGEST_CONSIDERATION = 150, 1000
_LONGEST_PARSED = 400

Table = Mapping[str, Field]


class Filing(NamedTuple):
    """What a notice's rows share."""

    form: str
    director: Named | None
    company: Named | None
    changed_on: datetime.date | None
    names: Names


def changes(filing: Filing, tables: Sequence[Table]) -> list[DirectorInterest] | None:
    """Of a 3Y. None if it has no number that can be read, and does not say that there is none."""
    found = [row for table in tables for row in _changes(filing, table)]
    says_nil = tables and all(
        _NIL.search(str(tables[0][name])) or not str(tables[0][name])
        for name in ("acquired", "disposed")
    )
    is_filled = tables and (str(tables[0]["acquired"]) or str(tables[0]["disposed"]))
    return found if found or (says_nil and is_filled) else None


def holdings(filing: Filing, parts: Table) -> list[DirectorInterest] | None:
    """Of a 3X or a 3Z. None if its parts cannot be found."""
    if "direct" not in parts:
        return None
    found = []
    for name in ("direct", "indirect", "relates"):
        field = parts.get(name, Field(""))
        for quantity in readings(quantities_in(field))[0]:
            holders: Sequence[Sequence[Named]] = filing.names.holders(field, filing.company)
            if name == "direct" and filing.director:
                holders = [(filing.director,)]
            elif len(holders) > 1:
                holders = _beside(filing, quantity, field)
            found.append(_row(filing, quantity, "held", _security(quantity), holders, _UNCHECKED))
    return found


def _changes(filing: Filing, table: Table) -> Iterator[DirectorInterest]:
    fields = [quantities_in(table[name]) for name in _COUNTED]
    balance = balanced(fields)
    before, acquired, disposed, after = balance or (readings(own)[0] for own in fields)
    securities = {own: _security(own) or _class_of(own, table) for own in (*acquired, *disposed)}
    shares = [own.number for own in acquired if not is_derivative(securities[own])]
    rights = [own.number for own in disposed if is_derivative(securities[own])]
    for direction, sign, quantities in (("acquired", 1, acquired), ("disposed", -1, disposed)):
        for quantity in quantities:
            changed = _changed_by(sign * quantity.number, before, after)
            if balance or changed:
                confidence = _BALANCED if balance else _BORNE_OUT
            else:
                confidence = _UNBALANCED if fields[0] and fields[3] else _UNCHECKED
            security = securities[quantity]
            wordings = [quantity.item, table["nature"].part(quantity.mark), table["nature"]]
            nature = nature_of(
                quantity.number,
                security,
                ["" if own is None or own.is_nil else str(own) for own in wordings],
                is_acquired=sign > 0,
                is_swapped=quantity.number in shares and quantity.number in rights,
            )
            holders = _holders(filing, quantity, table, table[direction], changed)
            words, paid = _consideration(quantity, table, securities)
            row = _row(filing, quantity, direction, security, holders, confidence)
            yield replace(row, nature=nature, consideration=words, **paid._asdict())


def _changed_by(change: int, before: Quantities, after: Quantities) -> Quantity | None:
    """The holding that differs by so much from before, or is all new, or all gone."""
    earlier = {0, *(own.number for own in before)}
    grown = (own for own in after if own.number - change in earlier)
    return next(grown, None) or next((own for own in before if own.number == -change), None)


def _security(quantity: Quantity) -> str:
    """The words after its number, or else before it, if they name a security."""
    item = quantity.item
    for side in (item.cut(quantity.end, item.end), item.cut(item.start, quantity.start)):
        if SECURITY.search(words := _first_words(side)):
            return words
    return ""


def _first_words(field: Field) -> str:
    paragraph = re.split(r"\n\s*\n", field.text[field.start : field.end].strip(), maxsplit=1)[0]
    words = tidy(paragraph).lstrip(" ()•:–—-")
    return _SECURITY_ENDS.split(words, maxsplit=1)[0][:_LONGEST_SECURITY]


def _class_of(quantity: Quantity, table: Table) -> str:
    """The "Class" field's words for it, unless they could be several classes'."""
    own = table["security"].part(quantity.mark)
    words = str(own or table["security"])
    code = _first_words(quantity.item.cut(quantity.end, quantity.item.end))
    if code and code.split()[0].isupper() and not words.startswith(code.split()[0]):
        return code  # the company's own name for the class, such as "ZGXO"
    is_one = len({is_derivative(match[0]) for match in SECURITY.finditer(words)}) < 2
    is_clear = own or (is_one and len(table["security"].parts()) < 3)
    return words[:_LONGEST_SECURITY] if is_clear and not table["security"].is_nil else ""


def _holders(
    filing: Filing, quantity: Quantity, table: Table, field: Field, changed: Quantity | None
) -> Sequence[Sequence[Named]]:
    """From the nearest place that names any."""

    def named(own: Field | None) -> Sequence[Sequence[Named]]:
        return filing.names.holders(own, filing.company) if own else []

    def direct(own: Field | None) -> Sequence[Sequence[Named]]:
        words = str(own or "").lower()
        is_direct = re.search(r"\bdirect(?:ly)?\b", words) and "indirect" not in words
        return [(filing.director,)] if is_direct and filing.director else []

    beside = (
        _beside(filing, quantity, field) if len(quantities_in(field)) == 1 or quantity.mark else []
    )
    return (
        direct(quantity.item)
        or beside
        or named(table["holders"].part(quantity.mark))
        or direct(table["interest"].part(quantity.mark))
        or direct(table["interest"])
        or (changed and (direct(changed.item) or _on_its_line(filing, changed)))
        or ([] if re.search(r"(?i)\bdirect\b", str(table["interest"])) else named(table["holders"]))
    )


def _beside(filing: Filing, quantity: Quantity, field: Field) -> Sequence[Sequence[Named]]:
    """Those named with a quantity, or else last before it."""
    earlier = filing.names.holders(field.cut(field.start, quantity.start), filing.company)
    return _on_its_line(filing, quantity) or earlier[-1:]


def _on_its_line(filing: Filing, quantity: Quantity) -> Sequence[Sequence[Named]]:
    """Those in a quantity's own words. A name on a later line may head the next holding."""
    text = quantity.item.text
    return [
        group
        for group in filing.names.holders(quantity.item, filing.company)[:1]
        if group[0].start < quantity.start or _HELD_BY.search(text, quantity.end, group[0].start)
    ]


def _consideration(
    quantity: Quantity, table: Table, securities: Mapping[Quantity, str]
) -> tuple[str | None, Paid]:
    """Words that several quantities share give no total, and a price only for one kind of them."""
    own = table["consideration"].part(quantity.mark)
    words = str(own or table["consideration"])[:_LONGEST_CONSIDERATION]
    sharing = [other for other in securities if own is None or other.mark == quantity.mark]
    paid = parse_consideration(words)
    if own is None and (len(table["consideration"].parts()) > 2 or len(words) > _LONGEST_PARSED):
        paid = Paid()  # it has figures for other quantities, or in prose
    if len(sharing) > 1:
        is_mixed = len({is_derivative(securities[other]) for other in sharing}) > 1
        is_priced = not (is_mixed and is_derivative(securities[quantity]))
        paid = Paid(paid.price, None, paid.currency) if is_priced and paid.price else Paid()
    return words or None, paid


def _row(
    filing: Filing,
    quantity: Quantity,
    direction: str,
    security: str,
    holders: Sequence[Sequence[Named]],
    confidence: float,
) -> DirectorInterest:
    assert filing.director
    registered = holders[0] if len(holders) == 1 else ()
    words = quantity.item.text[quantity.item.start : quantity.item.end]
    return DirectorInterest(
        form=filing.form,
        director=filing.director.name,
        director_key=filing.director.key,
        company=filing.company.name if filing.company else None,
        company_key=filing.company.key if filing.company else None,
        changed_on=filing.changed_on,
        direction=direction,
        quantity=quantity.number,
        security=security or None,
        nature=None,
        consideration=None,
        price=None,
        amount=None,
        currency=None,
        registered_holders=tuple(own.name for own in registered),
        registered_holder_keys=tuple(own.key for own in registered),
        registered_holder_ids=tuple(own.entity_id for own in registered),
        confidence=confidence,
        start=quantity.item.end - len(words.lstrip()),
        end=quantity.item.start + len(words.rstrip()),
    )
