"""Who holds, takes or leaves which position."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from gazetteers.wordlists import any_of, word_set
from transforms.facts.events import (
    CONNECTOR,
    HONORIFICS_BEFORE,
    Clause,
    director_form_event,
    event_around,
    read_clause,
)
from transforms.facts.roles import split_role
from transforms.names.keys import name_key, plain_words
from transforms.records.entity import Entity, parents
from transforms.records.facts import Event, Position

_BETWEEN_PEOPLE = re.compile(rf"\s*(?:,|,?\s*and|&)\s*{HONORIFICS_BEFORE}", re.IGNORECASE)
_SIDE_BY_SIDE = re.compile(rf"[ \t]+{HONORIFICS_BEFORE}", re.IGNORECASE)
_ROLE_THEN_PERSON = re.compile(rf"[,:–-]? ?{HONORIFICS_BEFORE}", re.IGNORECASE)
_DIRECTOR_LABEL = re.compile(rf"name\s+of\s+director[\s:]*{HONORIFICS_BEFORE}$", re.IGNORECASE)
_AT_IN_WORDS = r"\s+(?:of|at|for|with)\s+(?:the\s+)?(?:board\s+of\s+)?"
_AT_IN_MARKS = r",?[ \t]*[\n|–-]?[ \t]*"
_AT = re.compile(f"{_AT_IN_WORDS}|{_AT_IN_MARKS}", re.IGNORECASE)
_OWN_TERMS = any_of(word_set("rules/own_terms"))
_NO_OTHER_COMPANY = rf"(?:the\s+)?(?:{_OWN_TERMS}|board|meeting|end|close|conclusion)\b"
_OF_ANOTHER = re.compile(rf"\s+(?:of|at)\s++(?!{_NO_OTHER_COMPANY})", re.IGNORECASE)
_REMARKS = r"(?:\s*\([^()]{1,80}\)){0,2}"
_HAS_APPOINTED = r"(?:has\s+|today\s+)*(?:appoint|name|elect|hire)(?:s|e?d)"
_APPOINTS = re.compile(rf"\.?{_REMARKS},?\s+{_HAS_APPOINTED}\s+{HONORIFICS_BEFORE}", re.IGNORECASE)
_JOINS = re.compile(r"\b(?:board of|joins?|joined)\s+$", re.IGNORECASE)
_REPLACES = re.compile(r"\b(?:replac|succeed)\w*\s+(?:\w+\.?\s+)?$", re.IGNORECASE)
_NODE_TYPES = ("OFFICER", "PER", "ROLE", "ORG")
_EXCHANGES = word_set("rules/exchanges")
_MOST_IN_A_LIST = 8

_Key = tuple[str, str, str]  # of the person, the role and the organisation


@dataclass(slots=True)
class _Node:
    id: int
    entity: Entity
    inside: list["_Node"] = field(default_factory=list)

    def of_type(self, type: str) -> list["_Node"]:
        return [node for node in self.inside if node.entity.type == type]

    @property
    def person(self) -> "_Node | None":
        if self.entity.type == "PER":
            return self
        people = self.of_type("PER") if self.entity.type == "OFFICER" else []
        return people[0] if len(people) == 1 else None


@dataclass(frozen=True, slots=True)
class _Post:
    person: _Node
    role: _Node | None  # None on a director's form
    event: Event | None
    employer: Entity | None = None


def find_positions(
    text: str, entities: Sequence[Entity], issuer: str | None, fullest: Mapping[str, str]
) -> tuple[Position, ...]:
    """Each position once, at its first mention.

    An appointment or a resignation replaces a plain mention.
    """
    outermost = _tree(entities)
    starting_after = {node.entity.end: after.entity for node, after in pairwise(outermost)}
    found: dict[tuple[_Key, Event | None], Position] = {}
    for post in _posts(text, outermost):
        position = _position(text, post, starting_after, issuer, fullest)
        key = _key(position)
        known = found.setdefault((key, post.event), position)
        if known.organisation_from_issuer and not position.organisation_from_issuer:
            found[key, post.event] = position
    changed = {key for key, event in found if event}
    return tuple(
        position for (key, event), position in found.items() if event or key not in changed
    )


def _key(position: Position) -> _Key:
    person = name_key(position.person, "PER")
    return person, plain_words(position.role), name_key(position.organisation or "")


def _tree(entities: Sequence[Entity]) -> list[_Node]:
    nodes = [_Node(id, entity) for id, entity in enumerate(entities) if entity.type in _NODE_TYPES]
    outermost: list[_Node] = []
    for node, parent in zip(nodes, parents([node.entity for node in nodes]), strict=True):
        (outermost if parent is None else nodes[parent].inside).append(node)
    return outermost


def _posts(text: str, nodes: list[_Node]) -> Iterator[_Post]:
    taken: set[int] = set()
    for index, node in enumerate(nodes):
        if not (person := node.person):
            continue
        group = _listed_with(text, nodes, index)
        stated = list(_stated_posts(text, nodes, index, group, person))
        taken.update(post.role.id for post in stated if post.role)
        roles = node.of_type("ROLE")
        if not roles and not stated and index:
            # The tagger may have found the parts but not the OFFICER around them.
            before = nodes[index - 1]
            is_free_role = before.entity.type == "ROLE" and before.id not in taken
            if is_free_role and _parted_by(_ROLE_THEN_PERSON, text, before, node):
                roles = [before]
        if roles:  # in "appointed the CFO, Li Wei, as Chair" the event is not the CFO's
            start = min(roles[0].entity.start, node.entity.start)
            event = None if stated else event_around(text, start, node.entity.end)
            yield from (_Post(person, role, event) for role in roles)
        yield from stated
        if _DIRECTOR_LABEL.search(text[max(0, node.entity.start - 40) : node.entity.start]):
            yield _Post(person, None, director_form_event(text, node.entity.start))


def _parted_by(pattern: re.Pattern[str], text: str, left: _Node, right: _Node) -> bool:
    return bool(pattern.fullmatch(text, left.entity.end, right.entity.start))


def _listed_with(text: str, nodes: list[_Node], index: int) -> range:
    """The people of "Ana Reyes, Li Wei and Tom Marsh", given any of them."""

    def joined(left: int) -> bool:
        if left < 0 or left + 1 >= len(nodes):
            return False
        one, other = nodes[left], nodes[left + 1]
        return bool(one.person and other.person) and _parted_by(_BETWEEN_PEOPLE, text, one, other)

    first = last = index
    while index - first < _MOST_IN_A_LIST and joined(first - 1):
        first -= 1
    while last - index < _MOST_IN_A_LIST and joined(last):
        last += 1
    return range(first, last + 1)


def _stated_posts(
    text: str, nodes: list[_Node], index: int, group: range, person: _Node
) -> Iterator[_Post]:
    """The roles that the words after a person give them: "has resigned as Chair and CEO"."""
    start, end = nodes[group[0]].entity.start, nodes[group[-1]].entity.end
    employer = None
    subject = nodes[group[0] - 1].entity if group[0] else None
    if subject and subject.type == "ORG" and _APPOINTS.fullmatch(text, subject.end, start):
        employer = subject
    posts: list[_Post] = []
    clause: Clause | None = None
    for node in nodes[group.stop : group.stop + _MOST_IN_A_LIST]:
        entity = node.entity
        lead = text[max(end, entity.start - 20) : entity.start]
        if entity.type == "OFFICER" or (entity.type == "PER" and not _REPLACES.search(lead)):
            break
        if entity.type == "ORG" and _JOINS.search(lead[-12:]):
            employer = entity
        if entity.type != "ROLE":
            continue
        if not (clause and CONNECTOR.fullmatch(text, end, entity.start)):
            clause = read_clause(text, start, end, entity.start, continued=bool(posts))
            if not clause or (clause.adjacent and not _stands_alone(text, nodes, index, group)):
                break
        posts.append(_Post(person, node, clause.event, employer))
        end = entity.end
    if len(group) > 1 and len(posts) == len(group) and "respectively" in text[end : end + 40]:
        posts = [posts[index - group[0]]]
    yield from posts


def _stands_alone(text: str, nodes: list[_Node], index: int, group: range) -> bool:
    """Whether a role right after this person can only be theirs.

    Names side by side head columns of their own.
    """
    if nodes[index].inside or index != group[-1]:
        return False
    if index == 0 or nodes[index - 1].entity.type != "PER":
        return True
    return not _parted_by(_SIDE_BY_SIDE, text, nodes[index - 1], nodes[index])


def _position(
    text: str,
    post: _Post,
    starting_after: dict[int, Entity],
    issuer: str | None,
    fullest: Mapping[str, str],
) -> Position:
    role, elsewhere = "Director", False
    organisation = _full_name(post.employer) if post.employer else None
    if post.role:
        companies = [node.entity for node in post.role.of_type("ORG")]
        role, attached = split_role(post.role.entity, companies, fullest)
        end = post.role.entity.end
        after = starting_after.get(end)
        if after and _is_employer(text, end, after):
            organisation = _full_name(after)
        organisation = attached or organisation
        elsewhere = bool(_OF_ANOTHER.match(text, end))
    from_issuer = not organisation and not elsewhere and issuer is not None
    if from_issuer:
        organisation = issuer
    person = _full_name(post.person.entity)
    return Position(post.person.id, person, role, organisation, from_issuer, post.event)


def _is_employer(text: str, role_end: int, after: Entity) -> bool:
    if after.type != "ORG" or after.text.lower() in _EXCHANGES:
        return False
    return bool(_AT.fullmatch(text, role_end, after.start))


def _full_name(entity: Entity) -> str:
    return entity.canonical_name or entity.name
