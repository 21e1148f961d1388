"""How often words and short phrases occur in unlabelled text. Only their checksums are kept.

A key is a word ("basin"), a pair ("mineral resource"), a joined pair ("oil & gas"), a whole name
("^new york$"), or a word that opens a name ("^mount"), closes one ("basin$"), comes last in its
phrase ("basin .") or is plural ("basin+s").
"""

from array import array
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from math import sqrt
from typing import Self
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from gazetteers.plurals import stem
from gazetteers.tagger import lookup_key
from models.conjunctions.cues import CUES
from models.conjunctions.tagged_text import TaggedText

_STEPS = 16  # a count is stored as 16 log(1 + count), in one byte
_LEAST = 2.0


def _checksum(key: str) -> int:
    return crc32(key.encode(errors="replace"))


class Counts:
    """Called with a key, gives log(1 + its count)."""

    def __init__(self, checksums: NDArray[np.uint32], levels: NDArray[np.uint8]) -> None:
        self.checksums, self.levels = checksums, levels
        # bisect is slow over a numpy array.
        self._sorted = array("I", checksums.astype(np.uint32).tobytes())
        self._levels = levels.tobytes()

    def __call__(self, key: str) -> float:
        checksum = crc32(key.encode(errors="replace"))
        index = bisect_left(self._sorted, checksum)
        found = index < len(self._levels) and self._sorted[index] == checksum
        return self._levels[index] / _STEPS if found else 0.0

    @classmethod
    def count(cls, texts: Iterable[TaggedText]) -> Self:
        """Each document adds the square root of its count, so that none makes a phrase common."""
        totals: dict[int, float] = {}
        for tagged in texts:
            for key, count in _keys(tagged).items():
                checksum = _checksum(key)
                totals[checksum] = totals.get(checksum, 0.0) + sqrt(count)
        kept = sorted(checksum for checksum, total in totals.items() if total >= _LEAST)
        levels = np.log1p([totals[checksum] for checksum in kept]) * _STEPS
        return cls(np.array(kept, np.uint32), levels.round().clip(0, 255).astype(np.uint8))


def _keys(tagged: TaggedText) -> Counter[str]:
    keys = Counter({word: count for word, count in tagged.words.items() if word.isalpha()})
    content = {word for word in keys if word not in CUES}
    for word, count in Counter(tagged.tokens.words).items():
        if word[-1] in "sS" and stem(word) != lookup_key(word) and stem(word) in content:
            keys[f"{stem(word)}+s"] += count
    for (first, second), count in Counter(pairwise(tagged.stems)).items():
        if first in content:
            keys[f"{first} {second}" if second in content else f"{first} ."] += count
    for (first, second), count in tagged.joined.items():
        if first in content and second in content:
            keys[f"{first} & {second}"] += count
    for name, count in tagged.names.items():
        if name[0] in content and name[-1] in content:
            if len(name) <= 3:
                keys[f"^{' '.join(name)}$"] += count
            if len(name) > 1:
                keys[f"^{name[0]}"] += count
                keys[f"{name[-1]}$"] += count
    return keys
