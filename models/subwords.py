"""Pretrained static vectors for any word: the mean of its word pieces' vectors.

Trained models and conjunction classifiers depend on the exact table, so it never changes. A better
one would ship beside it under another name. `recipe/subwords.py` built it.
"""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file
from tokenizers import Tokenizer

FOLDER = Path(__file__).parent / "weights" / "subwords"
WIDTH = 192
STEPS = 32  # the table is int8, in 32nds


class Subwords:
    """The shipped table. Letter case and accents are ignored."""

    def __init__(self, tokenizer: Tokenizer, table: NDArray[np.int8]) -> None:
        self._tokenizer = tokenizer
        self._table = table

    @staticmethod
    @cache
    def load() -> "Subwords":
        tokenizer = Tokenizer.from_file(str(FOLDER / "tokenizer.json"))
        return Subwords(tokenizer, load_file(FOLDER / "table.safetensors")["table"])

    def vectors(self, words: list[str]) -> NDArray[np.float32]:
        """[word, 192], with entries of about unit size."""
        if not words:
            return np.zeros((0, WIDTH), np.float32)
        # One call a word: the batch call starts threads, which a one-core worker does not want.
        encodings = (self._tokenizer.encode(word, add_special_tokens=False) for word in words)
        pieces = [encoding.ids[:8] or [0] for encoding in encodings]
        counts = np.fromiter(map(len, pieces), np.int64, len(pieces))
        rows = self._table[[piece for word in pieces for piece in word]]
        sums = np.add.reduceat(rows, counts.cumsum() - counts, dtype=np.float32)
        sums /= STEPS * counts[:, None]
        return sums
