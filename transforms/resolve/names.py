"""Resolve all of a document's names, and find its issuer on the way."""

from collections.abc import Sequence
from dataclasses import dataclass

from transforms.records.entity import Entity, parents
from transforms.resolve.definitions import find_definitions
from transforms.resolve.forms import Form, Links, collect_forms
from transforms.resolve.issuer import find_issuer
from transforms.resolve.keys import name_key, stem
from transforms.resolve.people import honorific_before, resolve_people
from transforms.resolve.short_forms import link_forms
from transforms.resolve.untagged import add_defined_names, add_legal_names, bracketed_acronyms, explained

# Out of context, a company's short name looks like any of these, and the tagger's doubt shows it.
_MISTAKEN_FOR_COMPANIES = ("PER", "LOC", "ASSET", "PRODUCT")
_SURE_OF_TYPE = 0.95


@dataclass(frozen=True, slots=True)
class Names:
    fullest: dict[int, Form | None]  # by entity id; None where it is ambiguous
    companies: Links
    mistyped: set[int]  # the ids of companies that were tagged as something else
    issuer: Form | None
    ticker: str | None


def resolve_names(text: str, head: int, entities: Sequence[Entity], issuer: str | None, ticker: str | None) -> Names:
    """`issuer` and `ticker` are what the user gives, if anything. The first page ends at `head`."""
    forms, acronyms = collect_forms(entities), bracketed_acronyms(text)
    companies = forms.pop("ORG", {})
    fullest = dict(resolve_people(text, entities, forms.pop("PER", {})))
    for type, of_type in forms.items():
        _record(fullest, of_type, link_forms(of_type, type, _defined(text, entities, of_type, type, acronyms)))

    doubtful = _doubtful(text, entities, fullest)
    for key, ids in doubtful.items():
        companies.setdefault(key, Form(key, entities[ids[0]].name))
    add_legal_names(text, companies)
    add_defined_names(text, companies, {entity.end for entity in entities})
    defined = _defined(text, entities, companies, "ORG", acronyms)

    # Names are resolved to find the issuer, and knowing the issuer then resolves more of them.
    links = link_forms(companies, "ORG", defined)
    own, code = find_issuer(text, head, entities, companies, links)
    if issuer is not None:
        named = _find_company(issuer, links)
        own, code = named, code if named is own or own is None else None
    if own:
        links = link_forms(companies, "ORG", defined, own, ticker or code)
        own = links[own.key] or own
    _record(fullest, companies, links)
    mistyped = set()
    for key, ids in doubtful.items():
        if (company := links[key]) and company.key != key and (company is own or key in defined or companies[key].ids):
            fullest.update(dict.fromkeys(ids, company))
            mistyped.update(ids)
    return Names(fullest, links, mistyped, own, code)


def _record(fullest: dict[int, Form | None], forms: dict[str, Form], links: Links) -> None:
    fullest.update((index, links[form.key]) for form in forms.values() for index in form.ids)


def _defined(
    text: str, entities: Sequence[Entity], forms: dict[str, Form], type: str, acronyms: dict[str, str]
) -> dict[str, list[Form]]:
    """The definitions after tagged names, and for the other acronyms, those that the text spells out."""
    defined = find_definitions(text, entities, forms, type)
    for form in [form for form in forms.values() if form.name.isupper() and " " not in form.name]:
        if form.key not in defined:
            glossed = (explained(text, entities[index].end, form.name) for index in form.ids)
            if name := acronyms.get(form.name) or next(filter(None, glossed), None):
                key = name_key(name, type)
                defined[form.key] = [forms.setdefault(key, Form(key, name))]
    return defined


def _doubtful(text: str, entities: Sequence[Entity], fullest: dict[int, Form | None]) -> dict[str, list[int]]:
    """Short mentions that may be companies, by key: their own type has no fuller form, and they are in no name."""
    found: dict[str, list[int]] = {}
    for index, (entity, parent) in enumerate(zip(entities, parents(entities), strict=True)):
        if entity.type not in _MISTAKEN_FOR_COMPANIES or entity.name.count(" ") > 2:
            continue
        if entity.type == "PER" and " " not in entity.name:  # a person would be "Mr Kestrel"
            is_doubtful = not honorific_before(text, entity)
        else:
            is_doubtful = entity.confidence < _SURE_OF_TYPE
        if is_doubtful:
            form = fullest[index]
            is_free = parent is None or entities[parent].type == "ROLE"
            if is_free and form and form.key == name_key(entity.name, entity.type):
                found.setdefault(name_key(entity.name), []).append(index)
    return found


def _find_company(name: str, links: Links) -> Form | None:
    key = name_key(name)
    if key in links:
        return links[key]
    alike = {form for other, form in links.items() if other == stem(key) or stem(other) == key}
    return alike.pop() if len(alike) == 1 else None
