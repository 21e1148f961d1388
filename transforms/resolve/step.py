"""The resolve step: canonical names, keys and register codes, the document's facts, and its officers."""

import re
from dataclasses import replace

from gazetteers.registers import Register
from transforms.records.analysis import Analysis
from transforms.records.document import Document
from transforms.records.entity import Entity
from transforms.records.facts import Facts
from transforms.resolve.dates import find_date
from transforms.resolve.forms import Form
from transforms.resolve.keys import name_key
from transforms.resolve.links import register_code
from transforms.resolve.metadata import Metadata, overrule
from transforms.resolve.names import resolve_names
from transforms.resolve.officers import find_positions
from transforms.resolve.title import find_title

_LONGEST_HEAD, _SHORTEST_HEAD = 8000, 40
_SEC_COVER = re.compile(r"securities\s+and\s+exchange\s+commission\W+washington", re.IGNORECASE)


def resolve(analysis: Analysis, register: Register, metadata: Metadata) -> Analysis:
    """Fill in each entity's `canonical_name`, `name_key` and `register_code`, then `facts` and `positions`."""
    document, entities = analysis.document, analysis.entities
    text, head, given = document.text, _head(document), metadata.given(document)
    names = resolve_names(text, head, entities, given.get("issuer"), given.get("ticker"))

    month_first = given.get("source_format") == "edgar" or bool(_SEC_COVER.search(text, 0, min(head, 1500)))
    read = Facts(
        issuer=names.issuer.name if names.issuer else None,
        ticker=names.ticker,
        date=find_date(text, head, document.running_spans, month_first=month_first),
        title=find_title(text, head, entities),
    )
    facts = overrule(read, given)

    named = tuple(
        _named(
            replace(entity, type="ORG") if id in names.mistyped else entity, names.fullest[id], register, facts.ticker
        )
        for id, entity in enumerate(entities)
    )
    positions = find_positions(text, named, facts.issuer, names.companies)
    return replace(analysis, entities=named, facts=facts, positions=positions)


def _head(document: Document) -> int:
    """Where the first page with something on it ends."""
    page_ends = (offset for offset in document.page_offsets or () if offset > _SHORTEST_HEAD)
    form_feed = document.text.find("\f", _SHORTEST_HEAD, _LONGEST_HEAD)
    return min(next(page_ends, form_feed if form_feed > 0 else len(document.text)), _LONGEST_HEAD)


def _named(entity: Entity, form: Form | None, register: Register, ticker: str | None) -> Entity:
    key = form.key if form else name_key(entity.name, entity.type)
    code = register_code(register, key, ticker) if form and entity.type == "ORG" and register.companies else None
    identifies = key and (entity.type != "PER" or " " in key)  # one "Mr Smith" is not another document's
    return Entity(
        entity.start, entity.end, entity.type, entity.text, entity.name, entity.confidence,
        form.name if form else None, key if identifies else None, code,
    )  # fmt: skip
