"""The cells that a page's rules make."""

import numpy as np
from numpy.typing import NDArray

from transforms.extract.pdf.glyphs import Boxes

# Left, top, right and bottom, in whole points. An open side is far away.
Cell = tuple[int, int, int, int]

FAR = 1_000_000
_SNAP = 2.5  # points: lines that come this near each other meet
_MOST_LINES = 400  # in one direction; a page with more is a chart
_ROWS_AT_ONCE = 2_000  # bounds the memory of comparing every box with every line


class Grid:
    """Rules joined end to end, each as (place, from, to)."""

    def __init__(self, rules: Boxes) -> None:
        upright = rules[:, 3] - rules[:, 1] > rules[:, 2] - rules[:, 0]
        self._down = _join(rules[upright])
        self._across = _join(rules[~upright][:, [1, 0, 3, 2]]) if len(self._down) else self._down

    @property
    def has_cells(self) -> bool:
        return bool(len(self._down))

    def forget_hidden(self, lines: Boxes) -> None:
        """A rule that would strike through several lines is covered up, or the paper's colour."""
        place, start, end = self._down.T
        x0, top, x1, bottom = lines[:_ROWS_AT_ONCE].T[:, :, None]
        within = (x0 + 2 * _SNAP < place) & (place < x1 - 2 * _SNAP)
        struck = within & (start < top) & (bottom < end)
        self._down = self._down[struck.sum(0) < 3]

    def parts(self, left: Boxes, right: Boxes) -> NDArray[np.bool_]:
        """Whether a rule runs down between each box on the left and its right-hand neighbour."""
        parted = np.zeros(len(left), bool)
        place, start, end = self._down.T
        rules_before_left = place.searchsorted(left[:, 2] - 1)
        rules_before_right = place.searchsorted(right[:, 0] + 1)
        near = np.flatnonzero(rules_before_left < rules_before_right)
        for at in range(0, len(near), _ROWS_AT_ONCE):
            rows = near[at : at + _ROWS_AT_ONCE]
            middle = (left[rows, 1:2] + left[rows, 3:]) / 2
            between = (left[rows, 2:3] - 1 < place) & (place < right[rows, :1] + 1)
            parted[rows] = (between & (start < middle) & (middle < end)).any(1)
        return parted

    def cells(self, boxes: Boxes) -> list[Cell | None]:
        """The cell around each box, or None if there is no rule on either side of it."""
        cells: list[Cell | None] = []
        for at in range(0, len(boxes), _ROWS_AT_ONCE):
            x0, top, x1, bottom = boxes[at : at + _ROWS_AT_ONCE].T[:, :, None]
            x, y = (x0 + x1) / 2, (top + bottom) / 2
            place, start, end = self._down.T
            beside = (start < y) & (y < end) & ((place < x0 + 3) | (place > x1 - 3))
            left, right = _nearest(place, x, beside)
            # An underline stops short of the cell's sides, and a border does not.
            place, start, end = self._across.T
            reach_left = np.where(left > -FAR, left, x0)
            reach_right = np.where(right < FAR, right, x1)
            is_border = (start < reach_left + _SNAP) & (end > reach_right - _SNAP)
            above, below = _nearest(place, y, is_border)
            sides = np.rint(np.hstack((left, above, right, below))).astype(int).tolist()
            cells += [None if a == -FAR and c == FAR else (a, b, c, d) for a, b, c, d in sides]
        return cells


def _nearest(
    places: NDArray[np.float32], points: NDArray[np.float32], eligible: NDArray[np.bool_]
) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """The nearest eligible place before and after each point, as columns."""
    before = np.where(eligible & (places < points), places, -FAR)
    after = np.where(eligible & (places >= points), places, FAR)
    return before.max(1, initial=-FAR, keepdims=True), after.min(1, initial=FAR, keepdims=True)


def _join(rules: Boxes) -> NDArray[np.float32]:
    """Join rules that run down into whole lines, ordered by place.

    A table's border is drawn a cell at a time.
    """
    if not len(rules):
        return np.zeros((0, 3), np.float32)
    places = (rules[:, 0] + rules[:, 2]) / 2
    order = np.argsort(places)
    places, rules = places[order], rules[order]
    is_new = np.ones(len(places), bool)
    is_new[1:] = places[1:] - places[:-1] > 1
    groups = is_new.cumsum() - 1
    offsets = groups * 1e5  # lets one running maximum serve all groups
    order = np.lexsort((rules[:, 1], groups))
    starts, ends = rules[order, 1] + offsets, np.maximum.accumulate(rules[order, 3] + offsets)
    first = np.flatnonzero(np.concatenate(([True], starts[1:] > ends[:-1] + _SNAP)))
    last = np.append(first[1:], len(rules)) - 1
    line_places = places[is_new][groups[first]]
    lines = np.array((line_places, starts[first] - offsets[first], ends[last] - offsets[last])).T
    return lines.astype(np.float32) if len(lines) <= _MOST_LINES else np.zeros((0, 3), np.float32)
