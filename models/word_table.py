"""Pretrained static vectors for whole words, which know many names that word pieces cannot.

Trained models depend on the exact table, so it never changes. `recipe/word_table.py` built it.
"""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from zlib import crc32

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

FILE = Path(__file__).parent / "weights" / "words" / "table.safetensors"
WIDTH = 128
STEPS, MIDDLE = 3, 7.5  # an entry is four bits, which count thirds from below the middle


def keys_of(words: Iterable[str]) -> NDArray[np.uint32]:
    """Checksums stand for the words, so that loading the table builds no dictionary."""
    encoded = (word.lower().encode("utf-8", "surrogatepass") for word in words)
    return np.fromiter(map(crc32, encoded), np.uint32)


class WordTable:
    """The shipped table. Letter case is ignored."""

    def __init__(self, keys: NDArray[np.uint32], rows: NDArray[np.uint8]) -> None:
        self._keys = keys  # in order
        self._rows = rows

    @staticmethod
    @cache
    def load() -> "WordTable":
        return WordTable(**load_file(FILE))

    def vectors(self, words: list[str]) -> NDArray[np.float32]:
        """[word, 128], with entries of about unit size, or zeros for a word that it lacks."""
        keys = keys_of(words)
        places = self._keys.searchsorted(keys).clip(max=len(self._keys) - 1)
        rows = self._rows[places]
        vectors = (np.hstack([rows >> 4, rows & 15]).astype(np.float32) - MIDDLE) / STEPS
        vectors[self._keys[places] != keys] = 0
        return vectors
