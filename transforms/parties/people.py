"""Join people, by how rare their name is and by who stands beside them.

Weights add up, as in `person_names.py`. A rare name is enough alone; a common one needs the same
employer, the same issuer or the same colleagues.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import groupby, pairwise, starmap
from operator import itemgetter
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from gazetteers.wordlists import entries
from transforms.parties.clusters import Clusters
from transforms.parties.company_names import read_company
from transforms.parties.person_names import full_names, likeness, readings_of
from transforms.store.database import Database, add_rows, count_rows, run_script, stream

_ENOUGH = 6.2
_SURE = 6.8  # needed to join people who each have another employer
_SAME_POST, _SAME_ISSUER, _COLLEAGUE, _COMPANY = 4.2, 3.3, 1.7, 1.2
_MOST_BY_COMPANIES, _MOST_BY_CAST = 2.4, 3.4
_CLEAR_LEAD = 1.0  # over a link to somebody who cannot be the same
_CAST, _DOCUMENTS = 16, 4  # names of a document, and documents of a node, that are looked at
# A node is compared with this many that have any one thing in common with it, and this many in all,
# which keeps the work linear.
_NEIGHBOURS, _MOST_COMPARED = 4, 12
_NOBODY = np.iinfo(np.int32).min

_PEOPLE = f"""
with seen as (
    select node, min(doc, {_DOCUMENTS}) as docs, min(house, {_DOCUMENTS}) as issuers,
           -1 - (hash(min(stem)) >> 34)::int as member
    from refs semi join blocks using (node) left join issuers using (doc) group by node
)
select family, node, key, docs, coalesce(issuers, []), coalesce(roots, []), coalesce(houses, []),
       member
from blocks join nodes using (node) join seen using (node) left join (
    select node, min(root, {_CAST}) as roots, min(house, {_CAST}) as houses
    from employers group by node
) using (node)
order by family, key, node"""


class _Person(NamedTuple):
    node: int
    key: str
    documents: list[int]
    employers: list[int]
    houses: list[int]  # of the employers; or else of the documents' issuers
    cast: set[int]


class _Link(NamedTuple):
    weight: float
    reason: str
    one: _Person
    other: _Person


def join_people(database: Database, clusters: Clusters) -> None:
    """The companies must have been joined, and be in `roots`."""
    everyones = [[read_company(name).stem] for name in entries("org_name")]
    add_rows(database, "everyones", everyones, {"stem": pa.string()})
    run_script(database, __package__, "people.sql")
    casts = _casts(database)
    for family, rows in groupby(stream(database, _PEOPLE), itemgetter(0)):
        people = []
        for _, node, key, docs, issuers, employers, houses, member in rows:
            cast = {*casts[docs].ravel().tolist(), *issuers, *houses} - {_NOBODY, member}
            people.append(_Person(node, key, docs, employers, houses or issuers, cast))
            clusters.mark(node, [key, *houses])
        _join(clusters, list(_links(people, family)))


def _casts(database: Database) -> NDArray[np.int32]:
    documents = count_rows(database, "docs")
    casts = np.full((documents, _CAST), _NOBODY, np.int32)  # [document, place]
    found = database.sql("from casts").fetchnumpy()
    casts[found["doc"], found["place"]] = found["member"]
    return casts


def _links(people: Sequence[_Person], family: str) -> Iterator[_Link]:
    """Between those who have a given name or anybody beside them in common."""
    like = likeness(people[0].key, people[-1].key)
    if people[0].key == people[-1].key and like and like.weight >= _SURE and not like.needs_context:
        yield from filter(None, starmap(_link, pairwise(people)))  # one rare name: nothing to weigh
        return
    seen: defaultdict[Hashable, list[int]] = defaultdict(list)
    for place, person in enumerate(people):
        readings = (own for own in readings_of(person.key) if own.family == family)
        given = {name for reading in readings for name in full_names(reading.given[0])}
        initials = {name[0] for name in given}
        common = [*given, *((initial, member) for initial in initials for member in person.cast)]
        near = Counter(other for key in common for other in seen[key][-_NEIGHBOURS:])
        for other in sorted(near, key=lambda other: (near[other], other))[-_MOST_COMPARED:]:
            if link := _link(person, people[other]):
                yield link
        for key in common:
            seen[key].append(place)


def _link(one: _Person, other: _Person) -> _Link | None:
    like = likeness(one.key, other.key)
    if like is None or (like.difference and _overlap(one.documents, other.documents)):
        return None  # a document that has both names has had its reasons to keep them apart
    context, reason = _context(one, other)
    if like.weight + context < _ENOUGH or (like.needs_context and context < _SAME_ISSUER):
        return None
    reason = ", ".join(filter(None, (reason, like.difference)))
    return _Link(like.weight + context, reason, one, other)


def _context(one: _Person, other: _Person) -> tuple[float, str]:
    if _overlap(one.employers, other.employers):
        return _SAME_POST, "same employer"
    if _overlap(one.houses, other.houses):
        return _SAME_ISSUER, "same group" if one.employers and other.employers else "same issuer"
    shared = one.cast & other.cast
    if not shared:
        return 0, "rare name"
    colleagues = sum(member < 0 for member in shared)
    by_companies = min(_MOST_BY_COMPANIES, _COMPANY * (len(shared) - colleagues))
    weight = min(_MOST_BY_CAST, _COLLEAGUE * colleagues + by_companies)
    return weight, "colleagues" if colleagues else "same companies"


def _overlap(ours: list[int], theirs: list[int]) -> bool:
    return not set(ours).isdisjoint(theirs)


def _join(clusters: Clusters, links: list[_Link]) -> None:
    """The strongest first, so that a doubtful link meets the parties that it would chain."""
    links.sort(key=lambda link: -link.weight)
    best: defaultdict[int, dict[str, float]] = defaultdict(dict)  # of each node's links, by key
    for weight, _, one, other in links:
        best[one.node].setdefault(other.key, weight)
        best[other.node].setdefault(one.key, weight)
    for weight, reason, one, other in links:
        if clusters.root(one.node) == clusters.root(other.node):
            continue
        if _has_rival(best[one.node], other.key, weight):
            continue
        if _has_rival(best[other.node], one.key, weight):
            continue
        ours, theirs = clusters.marks(one.node), clusters.marks(other.node)
        if _may_be_one(ours, theirs, weight) and clusters.join(one.node, other.node, reason):
            clusters.explain(other.node, reason)


def _has_rival(links: dict[str, float], key: str, weight: float) -> bool:
    """As Colm Eskerdale has, between Colm A. Eskerdale and Colm B. Eskerdale."""
    rivals = (other for other, own in links.items() if own > weight - _CLEAR_LEAD)
    return any(likeness(key, other) is None for other in rivals)


def _may_be_one(ours: set[Hashable], theirs: set[Hashable], weight: float) -> bool:
    """A cluster's marks are its people's keys, and their employers' houses."""
    our_keys, their_keys = (
        {own for own in marks if isinstance(own, str)} for marks in (ours, theirs)
    )
    if not all(likeness(our, their) for our in our_keys for their in their_keys):
        return False
    our_employers, their_employers = ours - our_keys, theirs - their_keys
    are_elsewhere = our_employers and their_employers and our_employers.isdisjoint(their_employers)
    return weight >= _SURE or not are_elsewhere
