"""The resolve step: canonical names, keys and register codes."""

from collections.abc import Iterator
from dataclasses import replace

from gazetteers.registers import Register
from transforms.metadata import Metadata
from transforms.names.codes import register_code
from transforms.names.keys import name_key
from transforms.names.resolution import Names, resolve_names
from transforms.names.variants import Variant
from transforms.records.analysis import Analysis
from transforms.records.companies import Companies, Identifier
from transforms.records.entity import Entity


def resolve(analysis: Analysis, register: Register, metadata: Metadata) -> Analysis:
    """Fill in each entity's `canonical_name`, `name_key` and `register_code`, and `companies`."""
    document, given = analysis.document, metadata.given(analysis.document)
    names = resolve_names(
        document.text, document.head, analysis.entities, given.get("issuer"), given.get("ticker")
    )
    ticker = given.get("ticker", names.ticker)
    entities = []
    for id, entity in enumerate(analysis.entities):
        if id in names.mistyped:
            entity = replace(entity, type="ORG")
        entities.append(_named(entity, names.fullest[id], register, ticker))
    registered = register_code(register, names.issuer.key) if names.issuer else None
    companies = Companies(
        issuer=names.issuer.name if names.issuer else None,
        ticker=names.ticker or registered,
        fullest={key: full.name for key, full in names.companies.items() if full and full.trusted},
        identifiers=tuple(dict.fromkeys(_tickers(names))),
    )
    return replace(analysis, entities=tuple(entities), companies=companies)


def _tickers(names: Names) -> Iterator[Identifier]:
    for ticker in names.tickers:
        if ticker.owner and ticker.exchange:
            owner = names.companies[ticker.owner.key] or ticker.owner
            yield Identifier(owner.key, "ticker", f"{ticker.exchange.upper()}:{ticker.code}")


def _named(
    entity: Entity, fullest: Variant | None, register: Register, ticker: str | None
) -> Entity:
    key = fullest.key if fullest else name_key(entity.name, entity.type)
    may_be_registered = fullest and entity.type == "ORG" and register.companies
    identifies = key and (entity.type != "PER" or " " in key)  # one "Mr Smith" is not another's
    return replace(
        entity,
        canonical_name=fullest.name if fullest else None,
        name_key=key if identifies else None,
        register_code=register_code(register, key, ticker) if may_be_registered else None,
    )
