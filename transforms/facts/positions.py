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
_AT = re.compile(
    r"\s+(?:of|at|for|with)\s+(?:the\s+)?(?:board\s+of\s+)?|,?[ \t]*[\n|–-]?[ \t]*", re.IGNORECASE
)
_OF_ANOTHER = re.compile(
    rf"\s+(?:of|at)\s++(?!(?:the\s+)?(?:{any_of(word_set('rules/own_terms'))}|board|meeting|end|close|conclusion)\b)",
    re.IGNORECASE,
)
_APPOINTS = re.compile(
    rf"\.?(?:\s*\([^()]{{1,80}}\)){{0,2}},?\s+(?:has\s+|today\s+)*(?:appoint|name|elect|hire)(?:s|e?d)\s+{HONORIFICS_BEFORE}",
    re.IGNORECASE,
)
_EXCHANGES = word_set("rules/exchanges")
_MOST_IN_A_LIST = 8


@dataclass(slots=True)
class _Node:
    id: int
    entity: Entity
    inside: list["_Node"] = field(default_factory=list)

    def of_type(self, type: str) -> list["_Node"]:
        return [node for node in self.inside if node.entity.type == type]

    @property
    def person(self) -> "_Node | None":
        people = (
            [self]
            if self.entity.type == "PER"
            else self.of_type("PER")
            if self.entity.type == "OFFICER"
            else []
        )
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
    """Each position once, at its first mention; an appointment or a resignation replaces a plain mention."""
    outermost = _tree(entities)
    starting_after = {node.entity.end: after.entity for node, after in pairwise(outermost)}
    found: dict[tuple[str, str, str, Event | None], Position] = {}
    for post in _posts(text, outermost):
        position = _position(text, post, starting_after, issuer, fullest)
        key = (
            name_key(position.person, "PER"),
            plain_words(position.role),
            name_key(position.organisation or ""),
        )
        known = found.setdefault((*key, post.event), position)
        if known.organisation_from_issuer and not position.organisation_from_issuer:
            found[(*key, post.event)] = position
    changed = {key[:3] for key in found if key[3]}
    return tuple(position for key, position in found.items() if key[3] or key[:3] not in changed)


def _tree(entities: Sequence[Entity]) -> list[_Node]:
    wanted = [
        index
        for index, entity in enumerate(entities)
        if entity.type in ("OFFICER", "PER", "ROLE", "ORG")
    ]
    nodes = [_Node(index, entities[index]) for index in wanted]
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
        before = nodes[index - 1] if index else None
        if (
            not roles
            and not stated
            and before
            and before.entity.type == "ROLE"
            and before.id not in taken
        ):
            # The tagger found the parts but not the OFFICER around them.
            roles = (
                [before]
                if _ROLE_THEN_PERSON.fullmatch(text, before.entity.end, node.entity.start)
                else []
            )
        if roles:  # in "appointed the CFO, Li Wei, as Chair" the event is not the CFO's
            start = min(roles[0].entity.start, node.entity.start)
            event = None if stated else event_around(text, start, node.entity.end)
            yield from (_Post(person, role, event) for role in roles)
        yield from stated
        if _DIRECTOR_LABEL.search(text[max(0, node.entity.start - 40) : node.entity.start]):
            yield _Post(person, None, director_form_event(text, node.entity.start))


def _listed_with(text: str, nodes: list[_Node], index: int) -> range:
    """The people of "Ana Reyes, Li Wei and Tom Marsh", given any of them."""

    def joined(left: int) -> bool:
        if (
            left < 0
            or left + 1 >= len(nodes)
            or not (nodes[left].person and nodes[left + 1].person)
        ):
            return False
        return bool(
            _BETWEEN_PEOPLE.fullmatch(text, nodes[left].entity.end, nodes[left + 1].entity.start)
        )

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
        if node.entity.type == "ORG" and re.search(
            r"(?i)\b(?:board of|joins?|joined)\s+$",
            text[max(end, node.entity.start - 12) : node.entity.start],
        ):
            employer = node.entity
        if node.entity.type == "OFFICER":
            break
        if node.entity.type != "ROLE":
            if node.entity.type == "PER" and not re.search(
                r"(?i)\b(?:replac|succeed)\w*\s+(?:\w+\.?\s+)?$",
                text[max(end, node.entity.start - 20) : node.entity.start],
            ):
                break
            continue
        if not (clause and CONNECTOR.fullmatch(text, end, node.entity.start)):
            clause = read_clause(text, start, end, node.entity.start, continued=bool(posts))
            if not clause or (clause.adjacent and not _stands_alone(text, nodes, index, group)):
                break
        posts.append(_Post(person, node, clause.event, employer))
        end = node.entity.end
    if len(group) > 1 and len(posts) == len(group) and "respectively" in text[end : end + 40]:
        posts = [posts[index - group[0]]]
    yield from posts


def _stands_alone(text: str, nodes: list[_Node], index: int, group: range) -> bool:
    """Whether a role right after this person can only be theirs: names side by side head columns of their own."""
    if nodes[index].inside or index != group[-1]:
        return False
    before = nodes[index - 1].entity if index else None
    return not (
        before
        and before.type == "PER"
        and _SIDE_BY_SIDE.fullmatch(text, before.end, nodes[index].entity.start)
    )


def _position(
    text: str,
    post: _Post,
    starting_after: dict[int, Entity],
    issuer: str | None,
    fullest: Mapping[str, str],
) -> Position:
    role, organisation, elsewhere = (
        "Director",
        _full_name(post.employer) if post.employer else None,
        False,
    )
    if post.role:
        companies = [node.entity for node in post.role.of_type("ORG")]
        role, attached = split_role(post.role.entity, companies, fullest)
        end = post.role.entity.end
        after = starting_after.get(end)
        if (
            after
            and after.type == "ORG"
            and after.text.lower() not in _EXCHANGES
            and _AT.fullmatch(text, end, after.start)
        ):
            organisation = _full_name(after)
        organisation, elsewhere = attached or organisation, bool(_OF_ANOTHER.match(text, end))
    from_issuer = not organisation and not elsewhere and issuer is not None
    person = _full_name(post.person.entity)
    return Position(
        post.person.id,
        person,
        role,
        issuer if from_issuer else organisation,
        from_issuer,
        post.event,
    )


def _full_name(entity: Entity) -> str:
    return entity.canonical_name or entity.name
