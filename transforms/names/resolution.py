"""Resolve all of a document's names, and find its issuer on the way."""

from collections.abc import Sequence
from dataclasses import dataclass

from transforms.names.definitions import find_definitions
from transforms.names.issuer import find_issuer
from transforms.names.keys import bare_key, name_key
from transforms.names.people import honorific_before, resolve_people
from transforms.names.short_forms import link_variants
from transforms.names.tickers import Ticker, find_tickers
from transforms.names.untagged import (
    add_defined_names,
    add_legal_names,
    bracketed_acronyms,
    explained,
)
from transforms.names.variants import Links, Variant, collect_variants
from transforms.records.entity import Entity, parents

# Out of context, a company's short name looks like any of these, and the tagger's doubt shows it.
_MISTAKEN_FOR_COMPANIES = ("PER", "LOC", "ASSET", "PRODUCT")
_SURE_OF_TYPE = 0.95


@dataclass(frozen=True, slots=True)
class Names:
    fullest: dict[int, Variant | None]  # by entity id; None where it is ambiguous
    companies: Links
    mistyped: set[int]  # the ids of companies that were tagged as something else
    issuer: Variant | None
    ticker: str | None
    tickers: list[Ticker]  # of any company


def resolve_names(
    text: str, head: int, entities: Sequence[Entity], issuer: str | None, ticker: str | None
) -> Names:
    """Resolve every mention. The first page ends at `head`.

    `issuer` and `ticker` are what the user gives, if anything.
    """
    variants, acronyms = collect_variants(entities), bracketed_acronyms(text)
    companies = variants.pop("ORG", {})
    fullest = dict(resolve_people(text, entities, variants.pop("PER", {})))
    for type, of_type in variants.items():
        defined = _defined(text, entities, of_type, type, acronyms)
        _record(fullest, of_type, link_variants(of_type, type, defined))

    doubtful = _doubtful(text, entities, fullest)
    for key, ids in doubtful.items():
        companies.setdefault(key, Variant(key, entities[ids[0]].name))
    add_legal_names(text, companies)
    add_defined_names(text, companies, {entity.end for entity in entities})
    defined = _defined(text, entities, companies, "ORG", acronyms)

    # Names are resolved to find the issuer, and knowing the issuer then resolves more of them.
    links = link_variants(companies, "ORG", defined)
    tickers = find_tickers(text, entities, companies, links)
    own, code = find_issuer(text, head, entities, companies, links, tickers)
    if issuer is not None:
        named = _find_company(issuer, links)
        if own is not None and own is not named:
            code = None  # it is another company's
        own = named
    if own:
        links = link_variants(companies, "ORG", defined, own, ticker or code)
        own = links[own.key] or own
    _record(fullest, companies, links)
    mistyped = set()
    for key, ids in doubtful.items():
        company = links[key]
        if company is None or company.key == key:
            continue
        if company is own or key in defined or companies[key].ids:
            fullest.update(dict.fromkeys(ids, company))
            mistyped.update(ids)
    return Names(fullest, links, mistyped, own, code, tickers)


def _record(fullest: dict[int, Variant | None], variants: dict[str, Variant], links: Links) -> None:
    for variant in variants.values():
        for index in variant.ids:
            fullest[index] = links[variant.key]


def _defined(
    text: str,
    entities: Sequence[Entity],
    variants: dict[str, Variant],
    type: str,
    acronyms: dict[str, str],
) -> dict[str, list[Variant]]:
    """The definitions after tagged names, and then the acronyms that the text spells out."""
    defined = find_definitions(text, entities, variants, type)
    for variant in list(variants.values()):  # a copy, since the loop adds to them
        is_acronym = variant.name.isupper() and " " not in variant.name
        if not is_acronym or variant.key in defined:
            continue
        glossed = (explained(text, entities[index].end, variant.name) for index in variant.ids)
        if name := acronyms.get(variant.name) or next(filter(None, glossed), None):
            key = name_key(name, type)
            defined[variant.key] = [variants.setdefault(key, Variant(key, name))]
    return defined


def _doubtful(
    text: str, entities: Sequence[Entity], fullest: dict[int, Variant | None]
) -> dict[str, list[int]]:
    """Short mentions that may be companies, by key.

    Their own type has no fuller form, and they are inside no other name.
    """
    found: dict[str, list[int]] = {}
    for index, (entity, parent) in enumerate(zip(entities, parents(entities), strict=True)):
        if entity.type not in _MISTAKEN_FOR_COMPANIES or entity.name.count(" ") > 2:
            continue
        if entity.type == "PER" and " " not in entity.name:  # a person would be "Mr Kestrel"
            is_doubtful = not honorific_before(text, entity)
        else:
            is_doubtful = entity.confidence < _SURE_OF_TYPE
        if is_doubtful:
            variant = fullest[index]
            is_free = parent is None or entities[parent].type == "ROLE"
            if is_free and variant and variant.key == name_key(entity.name, entity.type):
                found.setdefault(name_key(entity.name), []).append(index)
    return found


def _find_company(name: str, links: Links) -> Variant | None:
    key = name_key(name)
    if key in links:
        return links[key]
    bare = bare_key(key)
    alike = {variant for other, variant in links.items() if other == bare or bare_key(other) == key}
    return alike.pop() if len(alike) == 1 else None
