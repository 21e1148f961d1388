"""Who holds, takes or leaves which post: one position for all the claims that state it."""

import datetime
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from models.facts.questions import CHANGES, Claim
from models.facts.reading import NOTHING, PLACELESS, THE_ISSUER, Bit, Kind, Mention
from transforms.facts.checks import credible, role_of
from transforms.facts.posts import is_executive, post_key, role_class
from transforms.facts.stated import Stated
from transforms.names.people import honorific_before
from transforms.records.facts import EVENTS, Position

_LIKELY = 0.5
_NEWS = 0.4  # a change with this chance is the post's status, whatever else is said of it
_REMARK = r"(?:\s?\([^()]{1,60}\))"
_LISTED = re.compile(rf"[.*]?{_REMARK}{{0,2}}(?:[,;]\s|[,;]?\sand\s|\s?\n)(?:of\s)?(?:the\s)?")
_MOST_LISTED = 30


class _Post(NamedTuple):
    claim: Claim
    person: Mention
    role: str
    employer: Mention  # without a party, if it is not known
    chance: float


def find_positions(stated: Stated) -> tuple[Position, ...]:
    by_person: defaultdict[tuple[str, str], list[Claim]] = defaultdict(list)
    for claim in credible(stated):
        by_person[stated.mentions[claim.first].party, claim.label].append(claim)
    groups: defaultdict[tuple[str, str, str], list[_Post]] = defaultdict(list)
    for own in by_person.values():
        for post in _at_one_employer(_posts(stated, own)):
            groups[post.person.party, post_key(post.role), post.employer.party].append(post)
    found = [
        position
        for (person, _, _), posts in groups.items()
        for own in _by_status(stated, posts)
        if (position := _position(stated, own, by_person[person, own[0].claim.label]))
    ]
    return tuple(sorted(_without_vaguer(found), key=lambda own: (own.start, own.entity_id)))


def _without_vaguer(found: Sequence[Position]) -> Iterator[Position]:
    """A post needs no second row without its organisation, nor a chair one for "Board"."""
    placed = {(own.person, post_key(own.role)) for own in found if own.organisation}
    titled = {
        (own.person, own.organisation, own.status) for own in found if own.role_class == "chair"
    }
    for own in found:
        is_seat = own.role_class == "director" and own.role.lower().startswith("board")
        is_implied = is_seat and (own.person, own.organisation, own.status) in titled
        if not is_implied and (own.organisation or (own.person, post_key(own.role)) not in placed):
            yield own


def _posts(stated: Stated, claims: Sequence[Claim]) -> Iterator[_Post]:
    """The posts in one person's claims of one status, which come likeliest first."""
    mentions = stated.mentions
    of_person = [claim.chance for claim in claims if claim.second == NOTHING]
    with_role = [claim for claim in claims if claim.second != NOTHING]
    for claim in with_role:
        chance = claim.chance
        if claim.label in CHANGES:
            # That someone comes or goes at all is surer than which post it is.
            chance = (chance + max(of_person, default=0) * chance / with_role[0].chance) / 2
        employer, share = stated.chosen(claim.details[0])
        person, role = mentions[claim.first], role_of(stated, claim)
        if share < _LIKELY:
            employer = PLACELESS[NOTHING]
        for each in _listed_with(stated, employer, claim):
            yield _Post(claim, person, role, each, chance * share)


def _at_one_employer(posts: Iterable[_Post]) -> Iterator[_Post]:
    """A post is taken or left at one place, the likeliest. It may be held at many."""
    employers: dict[str, str] = {}
    for post in sorted(posts, key=lambda post: -post.chance):
        best = employers.setdefault(post_key(post.role), post.employer.party)
        if post.claim.label not in CHANGES or post.employer.party == best:
            yield post


def _listed_with(stated: Stated, employer: Mention, claim: Claim) -> Iterator[Mention]:
    """The companies of "a director of Harl, Zentary and Vorley", given the first."""
    yield employer
    role = stated.mentions[claim.second]
    is_seat = role_class(role.name) in ("director", "chair")
    if claim.label in CHANGES or not is_seat or employer.start < role.start:
        return
    text, end = stated.analysis.document.text, employer.end
    for mention in stated.mentions[claim.second : claim.second + _MOST_LISTED]:
        is_named = mention.kind is Kind.COMPANY and not mention.flags >> Bit.UNTAGGED & 1
        if is_named and mention.start > end and _LISTED.fullmatch(text, end, mention.start):
            end = mention.end
            yield mention


def _by_status(stated: Stated, posts: list[_Post]) -> list[list[_Post]]:
    """Those of one post's claims that give its status, likeliest first.

    There are two statuses only if someone is shown to have both taken and left it.
    """
    by_status: defaultdict[str, list[_Post]] = defaultdict(list)
    for post in sorted(posts, key=lambda post: -post.chance):
        by_status[post.claim.label].append(post)
    news = [own for label, own in by_status.items() if label in CHANGES and own[0].chance >= _NEWS]
    if len(news) == 2:
        days = {_day(stated, [post.claim for post in own]) for own in news}
        kinds = {is_executive(own[0].role) for own in news}
        if len(days - {None}) == 2 or kinds == {True, False}:
            return news
    return (news or list(by_status.values()))[:1]


def _position(stated: Stated, posts: list[_Post], alike: Sequence[Claim]) -> Position | None:
    """`alike` are all that person's claims of this status."""
    claim, person, _, employer, chance = posts[0]
    confidence = stated.confidence(claim.label, chance)
    if confidence is None or person.entity_id is None:
        return None
    entity = stated.analysis.entities[person.entity_id]
    if not entity.name_key and not honorific_before(stated.analysis.document.text, entity):
        return None  # a lone given name, which tells nobody who it is
    likely = [post for post in posts if post.chance >= min(chance, _LIKELY)]
    role = max((post.role for post in likely), key=_fullness)
    organisation = stated.name_of(employer)
    is_named = any(post.employer.entity_id is not None for post in likely)
    day = None
    if claim.label in CHANGES:
        of_person = [own for own in alike if own.second == NOTHING]
        day = _day(stated, [post.claim for post in posts]) or _day(stated, of_person)
    return Position(
        person.entity_id,
        person.name,
        role,
        organisation,
        organisation is not None and employer.party == THE_ISSUER and not is_named,
        EVENTS.get(claim.label),
        claim.label,
        role_class(role),
        day,
        confidence,
        *stated.sentence(claim),
        stated.key_of(person),
        stated.key_of(employer),
    )


def _fullness(role: str) -> tuple[bool, bool, int]:
    """A title before "Board", mixed case before capitals, and then the longest."""
    return not role.lower().startswith("board"), not role.isupper(), len(role)


def _day(stated: Stated, claims: Sequence[Claim]) -> datetime.date | None:
    days = [
        (claim.chance * share, mention.day)
        for claim in claims
        for mention, share in [stated.chosen(claim.details[1])]
        if mention.day and share > _LIKELY and claim.chance > _LIKELY / 2
    ]
    return max(days)[1] if days else None
