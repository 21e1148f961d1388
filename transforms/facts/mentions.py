"""A document's entities, as the facts model's mentions."""

from collections import Counter
from collections.abc import Iterator, Sequence

from models.facts.reading import THE_ISSUER, Bit, Kind, Mention
from transforms.facts.roles import split_role
from transforms.names.issuer import AUTHORITIES
from transforms.names.keys import bare_key, has_legal_form, is_private, name_key
from transforms.records.analysis import Analysis
from transforms.records.entity import Entity

_KINDS = {"PER": Kind.PERSON, "ORG": Kind.COMPANY, "ASSET": Kind.ASSET}
_AROUND_NAMES = ("ROLE", "OFFICER")
_OFTEN = 3


def outermost_names(entities: Sequence[Entity]) -> Iterator[tuple[int, Entity]]:
    """The entities, other than roles and officers, that are inside no other name."""
    end = 0
    for id, entity in enumerate(entities):
        if entity.type not in _AROUND_NAMES and entity.start >= end:
            end = entity.end
            yield id, entity


def named_parties(analysis: Analysis) -> list[Mention]:
    issuers = {
        name_key(name) for name in (analysis.companies.issuer, analysis.facts.issuer) if name
    }
    issuers |= {bare_key(key) for key in issuers}
    names = [(id, own) for id, own in outermost_names(analysis.entities) if own.type in _KINDS]
    keys = [entity.name_key or name_key(entity.name, entity.type) for _, entity in names]
    counts, seen, found = Counter(keys), set(), []
    for (id, entity), key in zip(names, keys, strict=True):
        kind, name = _KINDS[entity.type], entity.canonical_name or entity.name
        is_issuer = kind is Kind.COMPANY and key in issuers
        flags = (
            is_issuer << Bit.ISSUER
            | (key in AUTHORITIES and not is_issuer) << Bit.AUTHORITY
            | has_legal_form(key) << Bit.LEGAL_FORM
            | is_private(key) << Bit.PRIVATE
            | (key not in seen) << Bit.FIRST_MENTION
            | (counts[key] >= _OFTEN) << Bit.OFTEN_NAMED
        )
        seen.add(key)
        party = THE_ISSUER if is_issuer else key
        found.append(Mention(kind, entity.start, entity.end, name, party, id, flags))
    return found


def tagged_roles(analysis: Analysis) -> Iterator[Mention]:
    entities, end = analysis.entities, 0
    for id, role in enumerate(entities):
        if role.type == "ROLE" and role.start >= end:
            end, inside = role.end, entities[id + 1 : id + 6]
            companies = [own for _, own in outermost_names(inside) if own.end <= end]
            companies = [own for own in companies if own.type == "ORG"]
            post, _ = split_role(role, companies, analysis.companies.fullest)
            yield Mention(Kind.ROLE, role.start, role.end, post, entity_id=id)
