"""Nodes, as they are joined into parties."""

from array import array
from collections.abc import Hashable, Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

BY_NAME = "name"  # the reason of a node that others joined, or that stands alone


class Side(NamedTuple):
    """One of the two names that a line of the corrections keeps apart."""

    line: int
    is_first: bool


class Clusters:
    """A union-find. Nodes are numbered from 0, and a cluster is known by its root."""

    def __init__(self, roots: list[int], reasons: list[str]) -> None:
        self._parents = array("i", roots)
        self._settled = bytearray(len(roots))
        self._marks: dict[int, set[Hashable]] = {}
        self._sides: dict[int, set[Side]] = {}
        self.reasons = reasons

    def root(self, node: int) -> int:
        parents = self._parents
        while (parent := parents[node]) != node:
            parents[node] = parents[parent]  # shortens the path for the next search
            node = parent
        return node

    def roots(self) -> NDArray[np.int32]:
        """Of every node."""
        roots = np.array(self._parents, np.int32)
        while (roots != (above := roots[roots])).any():
            roots = above
        return roots

    def settle(self, node: int) -> None:
        """Note that a node's cluster has found its name, so that it may be joined but not move."""
        self._settled[self.root(node)] = True

    def is_settled(self, node: int) -> bool:
        return bool(self._settled[self.root(node)])

    def mark(self, node: int, marks: Iterable[Hashable]) -> None:
        """Note what is known of a node. Its cluster has the marks of all its nodes."""
        self._marks.setdefault(self.root(node), set()).update(marks)

    def marks(self, node: int) -> set[Hashable]:
        return self._marks.get(self.root(node), set())

    def put_on(self, node: int, side: Side) -> None:
        self._sides.setdefault(self.root(node), set()).add(side)

    def line_between(self, one: int, other: int) -> int | None:
        """The line of the corrections that keeps two nodes apart, if any does."""
        theirs = self._sides.get(self.root(other), ())
        for line, is_first in sorted(self._sides.get(self.root(one), ())):
            if (line, not is_first) in theirs:
                return line
        return None

    def join(self, node: int, target: int, reason: str) -> bool:
        """Whether they are now in one cluster. Only a correction stops that."""
        own, root = self.root(node), self.root(target)
        if own == root:
            return True
        if self.line_between(own, root):
            return False
        self._parents[own] = root
        self._settled[root] |= self._settled[own]
        _pour(self._marks, own, root)
        _pour(self._sides, own, root)
        self.explain(node, reason)
        return True

    def explain(self, node: int, reason: str) -> None:
        if self.reasons[node] == BY_NAME:
            self.reasons[node] = reason


def _pour(sets: dict[int, set], source: int, target: int) -> None:
    if poured := sets.pop(source, None):
        smaller, larger = sorted((poured, sets.get(target, set())), key=len)
        larger |= smaller
        sets[target] = larger
