"""The four classes' probabilities."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from models.conjunctions.lexicon import Features
from models.conjunctions.linear import Columns


class ClassModel:
    def __init__(self, names: Sequence[str], arrays: Mapping[str, NDArray]) -> None:
        self.names = names
        self.arrays = {name: array for name, array in arrays.items() if name.startswith("classes.")}
        self._columns = Columns(names)

    def probabilities(self, rows: Sequence[Features], vectors: NDArray[np.float32]) -> NDArray[np.float64]:
        """[row, class]"""
        values, columns, edges = self._columns.sparse(rows)
        scores = np.add.reduceat(self.arrays["classes.features"][columns] * values[:, None], edges[:-1])
        scores = (scores + vectors @ self.arrays["classes.vectors"] + self.arrays["classes.bias"]).astype(np.float64)
        chances = np.exp(scores - scores.max(1, keepdims=True))
        return chances / chances.sum(1, keepdims=True)
