"""The probabilities of the four classes: the mean scores of a regression and of boosted trees.

The logistic regression can weigh thousands of rare words, and the trees find how the common
features act together.
"""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from models.conjunctions.lexicon import Features
from models.conjunctions.linear import Columns

TREE_DEPTH = 6


class ClassModel:
    """Its arrays, each named `classes.` and then:

    weights [feature + 1, class]       the regression, with a last row for unknown features
    bias [class]
    roots [round, class]               each tree's first node
    column, threshold, value [node]    a node's test, and a leaf's score
    children [node, 2]                 where to go if the test's column is not above, or is above,
                                       its threshold. A leaf leads to itself
    """

    def __init__(self, names: Sequence[str], arrays: Mapping[str, NDArray]) -> None:
        self.names = names
        self.arrays = {name: array for name, array in arrays.items() if name.startswith("classes.")}
        self._columns = Columns(names)
        self._weights = arrays["classes.weights"]
        self._bias = arrays["classes.bias"]
        self._roots = arrays["classes.roots"]
        self._column = arrays["classes.column"]
        self._threshold = arrays["classes.threshold"]
        self._value = arrays["classes.value"]
        self._children = arrays["classes.children"]
        self._width = int(self._column.max()) + 1

    def probabilities(self, rows: Sequence[Features]) -> NDArray[np.float64]:
        """[row, class]"""
        values, columns, edges = self._columns.sparse(rows)
        scores = np.add.reduceat(self._weights[columns] * values[:, None], edges[:-1]) + self._bias
        numbers = np.arange(len(rows))
        table = np.zeros((len(rows), self._width + 1), np.float32)
        table[numbers.repeat(np.diff(edges)), columns.clip(max=self._width)] = values
        nodes = self._roots[None]  # [row, round, class]
        for _ in range(TREE_DEPTH):
            above = table[numbers[:, None, None], self._column[nodes]] > self._threshold[nodes]
            nodes = self._children[nodes, above.view(np.int8)]
        scores = (scores + self._value[nodes].sum(1)).astype(np.float64)
        chances = np.exp(scores - scores.max(1, keepdims=True))
        return chances / chances.sum(1, keepdims=True)
