"""The resolve step: canonical names, keys and register codes, the document's facts, and its officers."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from gazetteers.registers import Register
from transforms.records.analysis import Analysis
from transforms.records.document import Document
from transforms.records.entity import Entity
from transforms.records.facts import Facts
from transforms.resolve.dates import find_date
from transforms.resolve.definitions import find_definitions
from transforms.resolve.forms import Form, Links, collect_forms
from transforms.resolve.issuer import find_issuer
from transforms.resolve.keys import name_key, stem
from transforms.resolve.links import register_code
from transforms.resolve.metadata import Metadata, overrule
from transforms.resolve.officers import find_positions
from transforms.resolve.people import resolve_people
from transforms.resolve.short_forms import link_forms
from transforms.resolve.title import find_title

_LONGEST_HEAD, _SHORTEST_HEAD = 5000, 40
_SEC_COVER = re.compile(r"securities\s+and\s+exchange\s+commission\W+washington", re.IGNORECASE)


def resolve(analysis: Analysis, register: Register, metadata: Metadata) -> Analysis:
    """Fill in each entity's `canonical_name`, `name_key` and `register_code`, then `facts` and `positions`."""
    document, entities = analysis.document, analysis.entities
    text, head, given = document.text, _head(document), metadata.given(document)
    forms = collect_forms(entities)

    # Names are resolved to find the issuer, and knowing the issuer then resolves more of them.
    companies = forms.get("ORG", {})
    defined = find_definitions(text, entities, companies, "ORG")
    links = link_forms(companies, "ORG", defined)
    issuer, ticker = find_issuer(text, head, entities, companies, links)
    if "issuer" in given:
        named = _find_company(given["issuer"], links)
        issuer, ticker = named, ticker if named is issuer or issuer is None else None
    if issuer:
        links = link_forms(companies, "ORG", defined, issuer, given.get("ticker", ticker))
        issuer = links[issuer.key] or issuer

    month_first = given.get("source_format") == "edgar" or bool(_SEC_COVER.search(text, 0, min(head, 1500)))
    date = find_date(text, head, month_first=month_first)
    facts = overrule(Facts(issuer.name if issuer else None, ticker, date, find_title(text, head, entities)), given)

    fullest = _fullest_forms(text, entities, forms, links)
    named_entities = tuple(
        _named(entity, fullest[index], register, facts.ticker) for index, entity in enumerate(entities)
    )
    positions = find_positions(text, named_entities, facts.issuer)
    return replace(analysis, entities=named_entities, facts=facts, positions=positions)


def _head(document: Document) -> int:
    """Where the first page with something on it ends."""
    page_ends = (offset for offset in document.page_offsets or () if offset > _SHORTEST_HEAD)
    form_feed = document.text.find("\f", _SHORTEST_HEAD, _LONGEST_HEAD)
    return min(next(page_ends, form_feed if form_feed > 0 else len(document.text)), _LONGEST_HEAD)


def _find_company(name: str, links: Links) -> Form | None:
    key = name_key(name)
    if key in links:
        return links[key]
    alike = {form for other, form in links.items() if other == stem(key) or stem(other) == key}
    return alike.pop() if len(alike) == 1 else None


def _fullest_forms(
    text: str, entities: Sequence[Entity], forms: Mapping[str, Mapping[str, Form]], companies: Links
) -> dict[int, Form | None]:
    fullest = dict(resolve_people(text, entities, forms.get("PER", {})))
    for type, of_type in forms.items():
        if type != "PER":
            links = (
                companies
                if type == "ORG"
                else link_forms(of_type, type, find_definitions(text, entities, of_type, type))
            )
            fullest.update((index, links[form.key]) for form in of_type.values() for index in form.ids)
    return fullest


def _named(entity: Entity, form: Form | None, register: Register, ticker: str | None) -> Entity:
    key = form.key if form else name_key(entity.name, entity.type)
    code = register_code(register, key, ticker) if form and entity.type == "ORG" and register.companies else None
    identifies = key and (entity.type != "PER" or " " in key)  # one "Mr Smith" is not another document's
    return Entity(
        entity.start, entity.end, entity.type, entity.text, entity.name, entity.confidence,
        form.name if form else None, key if identifies else None, code,
    )  # fmt: skip
