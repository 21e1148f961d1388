"""Companies' registered numbers. One whose check digits are wrong is left out."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice

from transforms.names.keys import bare_key
from transforms.records.companies import Identifier
from transforms.records.entity import Entity

_AFTER_LABEL = r"(?:\s?(?i:code|number|no)\b)?[\s.:#)]{0,4}"
_WRITTEN = {
    "ABN": re.compile(rf"A\.?B\.?N{_AFTER_LABEL}(\d(?:[ \xa0]?\d){{10}})(?!\d)"),
    "ACN": re.compile(rf"A\.?C\.?N{_AFTER_LABEL}(\d(?:[ \xa0]?\d){{8}})(?!\d)"),
    "CIK": re.compile(rf"CIK{_AFTER_LABEL}(\d{{4,10}})\b"),
    "ISIN": re.compile(rf"ISIN{_AFTER_LABEL}([A-Z]{{2}}[A-Z\d]{{9}}\d)"),
    "LEI": re.compile(rf"(?:LEI|Legal Entity Identifier){_AFTER_LABEL}([A-Z\d]{{18}}\d\d)\b"),
}
_FROM_NAME = re.compile(r"[\s.,:|•(–-]*(?:\([^()]{1,80}\)[\s.,|(–-]*){0,2}")
_NEAR = 200  # characters after a company's name, within which a number may be its
_MOST_WEIGHED = 30


def find_identifiers(
    text: str,
    head: int,
    entities: Sequence[Entity],
    issuer_key: str | None,
    given: Mapping[str, str],
) -> dict[str, str]:
    """By scheme, a number that follows the issuer's name, or the only one that is no other's."""
    found = {}
    companies = _companies(entities)
    for scheme in _WRITTEN:
        owners: defaultdict[str, set[str]] = defaultdict(set)
        for start, number in islice(_numbers(text, scheme), _MOST_WEIGHED):
            owners[number].update(_owner(text, head, start, companies, issuer_key))
        own = [number for number, whose in owners.items() if "issuer" in whose]
        own = own or [number for number, whose in owners.items() if whose == {"nobody"}]
        if len(own) == 1:
            found[scheme] = own[0]
    if given.get("cik", "").isdecimal():
        found["CIK"] = given["cik"].zfill(10)
    return found


def numbers_after_names(text: str, entities: Sequence[Entity]) -> Iterator[Identifier]:
    companies = _companies(entities)
    for scheme in _WRITTEN:
        for start, number in _numbers(text, scheme):
            company = _company_before(start, companies)
            if company and company.name_key and _FROM_NAME.fullmatch(text, company.end, start):
                yield Identifier(company.name_key, scheme, number)


def _numbers(text: str, scheme: str) -> Iterator[tuple[int, str]]:
    for match in _WRITTEN[scheme].finditer(text):
        number = "".join(match[1].split())
        if _CHECKS[scheme](number):
            yield match.start(), number.zfill(10) if scheme == "CIK" else number


def _companies(entities: Sequence[Entity]) -> list[Entity]:
    companies = (own for own in entities if own.type == "ORG" and own.name not in _WRITTEN)
    return sorted(companies, key=lambda entity: (entity.end, -entity.start))


def _company_before(start: int, companies: Sequence[Entity]) -> Entity | None:
    before = bisect_right(companies, start, key=lambda entity: entity.end)
    return companies[before - 1] if before and start - companies[before - 1].end <= _NEAR else None


def _owner(
    text: str, head: int, start: int, companies: Sequence[Entity], issuer_key: str | None
) -> Iterator[str]:
    """Whose the number at `start` is, unless it is too deep in the document to say."""
    nearest = _company_before(start, companies)
    if nearest is None:
        if start < head:
            yield "nobody"
    elif issuer_key and bare_key(nearest.name_key or "") == bare_key(issuer_key):
        yield (
            "issuer" if start < head or _FROM_NAME.fullmatch(text, nearest.end, start) else "nobody"
        )
    elif nearest.name == "ASX" and start < head:  # of "ASX: ZGX" in a letterhead
        yield "nobody"
    else:
        yield "another"


def _is_abn(number: str) -> bool:
    weights = (10, *range(1, 20, 2))
    return (
        sum(int(digit) * weight for digit, weight in zip(number, weights, strict=True)) - 10
    ) % 89 == 0


def _is_acn(number: str) -> bool:
    weights = (*range(8, 0, -1), 1)
    return sum(int(digit) * weight for digit, weight in zip(number, weights, strict=True)) % 10 == 0


def _is_isin(number: str) -> bool:
    """Luhn's check, with A as 10."""
    digits = map(int, reversed(_in_digits(number)))
    return sum(sum(divmod(digit << place % 2, 10)) for place, digit in enumerate(digits)) % 10 == 0


def _is_lei(number: str) -> bool:
    return int(_in_digits(number)) % 97 == 1


def _in_digits(number: str) -> str:
    return "".join(str(int(char, 36)) for char in number)


_CHECKS: dict[str, Callable[[str], bool]] = {
    "ABN": _is_abn,
    "ACN": _is_acn,
    "CIK": lambda number: True,  # it has no check digit
    "ISIN": _is_isin,
    "LEI": _is_lei,
}
