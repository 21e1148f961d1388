"""Logistic regressions over named features, applied without scikit-learn."""

from collections.abc import Sequence
from itertools import chain, repeat
from operator import mul

import numpy as np
from numpy.typing import NDArray

from models.conjunctions.lexicon import Features


class Scorer:
    """Two classes: called with features, gives the log odds."""

    def __init__(self, names: Sequence[str], weights: NDArray[np.float32]) -> None:
        self.names, self.weights = names, weights
        self._weight = dict(zip(names, weights.tolist(), strict=True)).get

    def __call__(self, features: Features) -> float:
        return sum(map(mul, map(self._weight, features, repeat(0.0)), features.values()))


class Columns:
    """Gives each known feature a column. All the others share the column after those."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names = names
        self._column = {name: column for column, name in enumerate(names)}.get

    def sparse(
        self, rows: Sequence[Features]
    ) -> tuple[NDArray[np.float32], NDArray[np.intp], NDArray[np.intp]]:
        """Values, their columns, and where each row starts and the last one ends."""
        edges = np.cumsum([0, *map(len, rows)])
        known = map(self._column, chain.from_iterable(rows), repeat(len(self.names)))
        columns = np.fromiter(known, np.intp, edges[-1])
        values = chain.from_iterable(row.values() for row in rows)
        return np.fromiter(values, np.float32, edges[-1]), columns, edges
