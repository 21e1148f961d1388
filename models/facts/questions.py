"""What the model is asked: which label fits a pair of mentions, and then which goes with it."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from models.facts.reading import NOTHING, THE_ISSUER, UNDERSTOOD, Bit, Kind, Reading

STATUSES = ("joins", "leaves", "holds", "held", "proposed")
CHANGES = STATUSES[:2]
_MONEY, _PERCENT = (Kind.MONEY,), (Kind.PERCENT,)
_VALUES = {
    "subsidiary": _PERCENT,
    "shareholder": _MONEY + _PERCENT,
    "acquires": _MONEY,
    "sells": _MONEY,
    "operates": _PERCENT,
    "advises": (Kind.CAPACITY,),
    "agreement": _MONEY,
    "renamed": (),
}
RELATIONS = tuple(_VALUES)
LABELS = (*STATUSES, *RELATIONS)  # trained models depend on the order

_EMPLOYER = (Kind.COMPANY,)
# For each label, the kinds of mention that can answer each further question.
DETAILS: dict[str, tuple[tuple[Kind, ...], ...]] = {
    **dict.fromkeys(STATUSES, (_EMPLOYER,)),
    **dict.fromkeys(CHANGES, (_EMPLOYER, (Kind.DAY,))),
    **{relation: (kinds,) if kinds else () for relation, kinds in _VALUES.items()},
}

# Characters between two mentions, and mentions of one kind on either side. These limits keep the
# work linear in the length of a document.
POST_REACH, _RELATION_REACH, _DETAIL_REACH = 500, 350, 500
_ROLES, _PARTIES, _OPTIONS = 7, 7, 10

Indices = NDArray[np.int64]


class Claim(NamedTuple):
    """That a label fits two mentions: a person and a role, or a subject and an object.

    A change whose role is NOTHING says only that this person joins or leaves.
    """

    label: str
    first: int
    second: int
    chance: float
    details: tuple[dict[int, float], ...]  # for each of the label's DETAILS, each option's chance


class Questions:
    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        numbers: dict[str, int] = {THE_ISSUER: 0}
        rows = [
            (own.kind, own.start, own.end, own.flags, numbers.setdefault(own.party, len(numbers)))
            for own in reading.mentions
        ]
        self.kinds, self._starts, self._ends, flags, parties = np.array(rows).T
        self.firsts = reading.ends.searchsorted(self._starts, "right")
        self.lasts = reading.starts.searchsorted(self._ends) - 1
        opening = reading.starts[reading.flags >> Bit.OPENS_SENTENCE & 1 > 0]
        self._sentences = np.asarray(opening.searchsorted(self._starts, "right"))
        is_party = flags >> Bit.AUTHORITY & 1 == 0
        pairs = np.concatenate([*self._posts(), *self._relations(parties, is_party)], axis=1)
        self.pairs = pairs[:, _are_nearest(pairs, parties, numbers[""])].T

    def in_one_sentence(self, pairs: Indices) -> NDArray[np.bool_]:
        one, other = self._sentences[pairs].T
        return (pairs.min(1) <= UNDERSTOOD) | (one == other)

    def options(self, first: int, second: int, kinds: Collection[Kind]) -> list[int]:
        """The mentions of these kinds nearest to a pair, and the answers that need none."""
        placed = [index for index in (first, second) if index > UNDERSTOOD]
        mentions = self.reading.mentions
        starts = [mentions[index].start for index in placed]
        reach = (max(min(starts) - _DETAIL_REACH, 0), max(starts) + _DETAIL_REACH)
        near = range(*self._starts.searchsorted(reach))
        found = [index for index in near if mentions[index].kind in kinds]
        found.sort(key=lambda index: min(abs(mentions[index].start - start) for start in starts))
        return [NOTHING, *([UNDERSTOOD] if kinds == _EMPLOYER else []), *found[:_OPTIONS]]

    def _posts(self) -> list[Indices]:
        people = np.flatnonzero(self.kinds == Kind.PERSON)
        roles = np.flatnonzero(self.kinds == Kind.ROLE)
        return [self._near(people, roles, _ROLES, POST_REACH), _with(people, NOTHING)]

    def _relations(self, parties: Indices, is_party: NDArray[np.bool_]) -> list[Indices]:
        is_object = is_party & ((self.kinds == Kind.COMPANY) | (self.kinds == Kind.ASSET))
        subjects = np.flatnonzero(is_object | (self.kinds == Kind.PERSON))
        pairs = self._near(subjects, np.flatnonzero(is_object), _PARTIES, _RELATION_REACH)
        # The issuer is understood only in a sentence that does not mention it.
        others = subjects[~np.isin(self._sentences[subjects], self._sentences[parties == 0][1:])]
        return [
            pairs[:, parties[pairs[0]] != parties[pairs[1]]],
            _with(others, UNDERSTOOD),
            _with(others[is_object[others]], UNDERSTOOD)[::-1],
        ]

    def _near(self, these: Indices, those: Indices, most: int, reach: int) -> Indices:
        """[2, pair]: each of these with the nearest of those on either side."""
        places = those.searchsorted(these)[:, None] + np.arange(-most, most)
        rows, columns = np.nonzero((places >= 0) & (places < len(those)))
        pairs = np.stack([these[rows], those[places[rows, columns]]])
        return pairs[:, self._starts[pairs].max(0) - self._ends[pairs].min(0) <= reach]


def _are_nearest(pairs: Indices, parties: Indices, nobody: int) -> NDArray[np.bool_]:
    """Whether no other mention of either party stands between the two, to say the same sooner."""
    order = np.argsort(parties, kind="stable")
    follows = (parties[order[1:]] == parties[order[:-1]]) & (parties[order[1:]] != nobody)
    following, previous = np.full_like(parties, len(parties)), np.zeros_like(parties)
    following[order[:-1][follows]] = order[1:][follows]
    previous[order[1:][follows]] = order[:-1][follows]
    low, high = pairs.min(0), pairs.max(0)
    return (low <= UNDERSTOOD) | ((following[low] > high) & (previous[high] < low))


def _with(mentions: Indices, other: int) -> Indices:
    return np.stack([mentions, np.full_like(mentions, other)])


def fitting_labels(first_kinds: Indices, second_kinds: Indices) -> NDArray[np.bool_]:
    """[pair, label]: whether a pair of these kinds can have the label."""
    return _FITTING[first_kinds, second_kinds]


def _fitting() -> NDArray[np.bool_]:
    companies, person, asset = [Kind.COMPANY, Kind.UNDERSTOOD], [Kind.PERSON], [Kind.ASSET]
    ends = {
        **dict.fromkeys(STATUSES, (person, [Kind.ROLE])),
        **dict.fromkeys(CHANGES, (person, [Kind.ROLE, Kind.NOTHING])),
        **dict.fromkeys(("acquires", "sells"), (companies + person, companies + asset)),
        **dict.fromkeys(("shareholder", "advises", "agreement"), (companies + person, companies)),
        "subsidiary": (companies, companies),
        "operates": (companies, asset),
        "renamed": (companies + asset, companies + asset),
    }
    table = np.zeros((len(Kind), len(Kind), len(LABELS)), bool)
    for label, (firsts, seconds) in ends.items():
        table[np.ix_(firsts, seconds, [LABELS.index(label)])] = True
    return table


_FITTING = _fitting()
