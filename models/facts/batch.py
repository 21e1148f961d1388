"""Several documents' readings, as the arrays that the network takes."""

from collections.abc import Iterator, Sequence
from itertools import chain, pairwise

import numpy as np

from gazetteers.tokens import Gap
from models.facts.questions import Indices, Questions
from models.facts.reading import Bit, Kind, Reading

WINDOW = 72  # units. Each is padded to this, so that what shares a batch changes nothing
# A pair is told how many units between its mentions have each of these flags.
_COUNTED = np.array(
    [
        Bit.OPENS_SENTENCE,
        Bit.AFTER_SKIP,
        Bit.GAP + Gap.LINE,
        Bit.GAP + Gap.BLOCK,
        *(Bit.KIND + kind for kind in (Kind.PERSON, Kind.COMPANY, Kind.ASSET, Kind.ROLE, Kind.DAY)),
    ]
)
_MOST_COUNTED = 3
_DISTANCES = np.array([0, 1, 2, 3, 4, 6, 9, 13, 19, 28, 42])  # below the first, they overlap
_DIRECTIONS = 3  # forward, backward, or none
_FEATURE_SIZES = np.array(
    [
        len(Kind) ** 2,
        *[len(_DISTANCES) + 1] * 3,
        2,
        *[_MOST_COUNTED + 1] * len(_COUNTED),
    ]
)
PAIR_FEATURES = _DIRECTIONS * int(_FEATURE_SIZES.sum())


class Batch:
    """Units and mentions are numbered straight through."""

    def __init__(self, documents: Sequence[Questions]) -> None:
        self.readings = [own.reading for own in documents]
        self.words = list(chain.from_iterable(own.words for own in self.readings))
        self.flags = np.concatenate([own.flags for own in self.readings])
        units_before = _before([len(own) for own in self.readings])
        counts = [len(own.kinds) for own in documents]
        self.mentions_before = _before(counts)
        self.kinds = np.concatenate([own.kinds for own in documents])
        self.is_placed = self.kinds > Kind.UNDERSTOOD
        shift = units_before.repeat(counts)
        self.firsts = (np.concatenate([own.firsts for own in documents]) + shift) * self.is_placed
        self.lasts = (np.concatenate([own.lasts for own in documents]) + shift) * self.is_placed
        self.window_lengths = np.array([size for own in self.readings for size in windows(own)])
        self._counts = (self.flags[:, None] >> _COUNTED & 1).cumsum(0)
        self._outside_officers = (~self.flags >> Bit.IN_OFFICER & 1).cumsum()
        opens = self.flags >> Bit.OPENS_SENTENCE & 1
        opens[units_before] = 1
        self._neighbours = self._nearest_of_each_kind(opens.cumsum())

    def describe(self, pairs: Indices) -> tuple[Indices, Indices, Indices]:
        """Each pair's features, the unit that its first mention ends at, and the units between."""
        is_placed = self.is_placed[pairs[:, 0]] & self.is_placed[pairs[:, 1]]
        low = self.lasts[pairs].min(1) * is_placed
        high = self.firsts[pairs].max(1) * is_placed
        kinds = self.kinds[pairs] @ [len(Kind), 1]
        distances = _DISTANCES.searchsorted(high - low - 1, "right")
        counts = (self._counts[high] - self._counts[low]).clip(0, _MOST_COUNTED)
        direction = np.where(is_placed, pairs[:, 0] > pairs[:, 1], 2)
        # A rival is a mention like one of the two, on the far side of the other.
        sides = np.column_stack([direction == 1, direction != 1]).astype(int)
        rivals = self._neighbours[sides, pairs, self.kinds[pairs[:, ::-1]]] * is_placed[:, None]
        in_officer = is_placed & (self._outside_officers[low] == self._outside_officers[high])
        columns = [kinds, distances, rivals, in_officer, counts]
        features = np.column_stack(columns) + _before(_FEATURE_SIZES)
        return features * _DIRECTIONS + direction[:, None], low, (high - low - 1).clip(0)

    def _nearest_of_each_kind(self, sentences: Indices) -> Indices:
        """[side, mention, kind]: how far off the nearest is in its sentence, or 0 for none."""
        found = np.zeros((2, len(self.kinds), len(Kind)), np.int64)
        for kind in (Kind.PERSON, Kind.COMPANY, Kind.ASSET, Kind.ROLE, Kind.DAY):
            own = self.kinds == kind
            lasts, firsts = np.sort(self.lasts[own]), self.firsts[own]
            if not len(firsts):
                continue
            before = lasts[(lasts.searchsorted(self.firsts) - 1).clip(0)]
            after = firsts[firsts.searchsorted(self.lasts, "right").clip(max=len(firsts) - 1)]
            for side, (start, end) in enumerate(((before, self.firsts), (self.lasts, after))):
                is_near = (start < end) & (sentences[start] == sentences[end])
                found[side, :, kind] = _DISTANCES.searchsorted(end - start - 1, "right") * is_near
        return found


def windows(reading: Reading) -> Iterator[int]:
    """The lengths of the stretches that are read together: whole sentences, where they fit."""
    opening = np.flatnonzero(reading.flags >> Bit.OPENS_SENTENCE & 1).tolist()
    size = 0
    for start, end in pairwise(sorted({0, *opening, len(reading)})):
        if size and size + end - start > WINDOW:
            yield size
            size = 0
        size += end - start
        while size > WINDOW:
            yield WINDOW
            size -= WINDOW
    if size:
        yield size


def _before(sizes: Sequence[int] | Indices) -> Indices:
    return np.cumsum(sizes) - sizes
