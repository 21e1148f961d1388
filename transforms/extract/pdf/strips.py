"""Cut a page's glyphs into strips: parts of a line that no wide gap, rule or form label breaks."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from transforms.extract.pdf.cells import Cell, Grid
from transforms.extract.pdf.glyphs import NEWLINE, SPACE, Glyphs, enclose, pick, to_text
from transforms.extract.wording import find_labels, is_marker, is_prose

_WIDE = 1.0  # in font heights, which is about four spaces
_TOUCHING = 0.06
_NARROW = 0.3  # an ordinary space
_WIDER_THAN_JUSTIFIED = 2.5


@dataclass(slots=True, eq=False)
class Strip:
    first: int  # its glyphs are first to last, and not last itself
    last: int
    text: str
    x0: float
    top: float
    x1: float
    bottom: float
    height: float
    cell: Cell | None = None
    is_label: bool = False
    opens_row: bool = False  # of a table

    def is_left_of(self, other: "Strip") -> bool:
        """On the same line."""
        if self.x1 > other.x0 + 0.5 * self.height:
            return False
        shared = min(self.bottom, other.bottom) - max(self.top, other.top)
        return shared > 0.45 * min(self.height, other.height)

    def drop_to(self, other: "Strip") -> float:
        """The white space between this strip and one below it, in heights.

        Below -0.5, the other is not below.
        """
        return (other.top - self.bottom) / max(min(self.height, other.height), 1)

    def shares_column(self, other: "Strip") -> bool:
        return self.x0 < other.x1 and other.x0 < self.x1


def find_strips(glyphs: Glyphs, grid: Grid) -> tuple[list[Strip], bool]:
    """The strips of upright glyphs, in the order drawn, and whether the page is a form."""
    boxes = glyphs.boxes
    steps = boxes[1:, 0] - boxes[:-1, 2]
    heights = boxes[:, 3] - boxes[:, 1]
    median_height = float(np.sort(heights)[len(heights) // 2])
    steps /= np.maximum(np.minimum(heights[1:], heights[:-1]), 0.6 * median_height + 0.1)
    spaces = np.flatnonzero(glyphs.gaps[1:] == SPACE)
    opens = np.concatenate(([True], glyphs.gaps[1:] == NEWLINE))
    if grid.has_cells:
        phrase_starts = np.flatnonzero(opens | np.concatenate(([False], steps > _NARROW)))
        grid.forget_hidden(enclose(boxes, phrase_starts))
        apart = np.flatnonzero((glyphs.gaps[1:] == SPACE) | (steps > _TOUCHING))
        ruled = grid.parts(pick(boxes, apart), pick(boxes, apart + 1))
        opens[apart[ruled] + 1] = True
    wide = spaces[(steps[spaces] > _WIDE) & ~opens[spaces + 1]] + 1
    opens[wide] = True
    strips = _make_strips(glyphs, opens)

    if len(wide):
        loose = set(wide.tolist())
        for left, right in pairwise(strips):
            if right.first in loose and _is_one_strip(left, right, steps[right.first - 1]):
                opens[right.first] = False
        opens[_stretched(wide, glyphs.gaps, steps)] = False
        if not opens[wide].all():
            strips = _make_strips(glyphs, opens)

    lengths, is_form = find_labels([strip.text for strip in strips])
    if any(lengths):
        strips = _part_labels(glyphs, opens, strips, lengths)
    if grid.has_cells:
        corners = [(strip.x0, strip.top, strip.x1, strip.bottom) for strip in strips]
        for strip, cell in zip(strips, grid.cells(np.array(corners, np.float32)), strict=True):
            strip.cell = cell
    return strips, is_form


def _part_labels(
    glyphs: Glyphs, opens: NDArray[np.bool_], strips: list[Strip], lengths: list[int]
) -> list[Strip]:
    """Make each label a strip of its own, given the length of the one that opens each strip."""
    labels = [(strip, length) for strip, length in zip(strips, lengths, strict=True) if length]
    for strip, length in labels:
        if length < len(strip.text):
            opens[strip.first + length - strip.text.count(" ", 0, length)] = True
    firsts = {strip.first for strip, _ in labels}
    parted = _make_strips(glyphs, opens)
    for strip in parted:
        strip.is_label = strip.first in firsts
    return parted


def _make_strips(glyphs: Glyphs, opens: NDArray[np.bool_]) -> list[Strip]:
    starts = opens.nonzero()[0]
    spaced = np.arange(len(glyphs)) + (opens | (glyphs.gaps > 0)).cumsum()
    codes = np.full(spaced[-1] + 1, ord(" "), np.uint32)
    codes[spaced] = glyphs.codes
    codes[spaced[starts] - 1] = ord("\n")
    boxes = enclose(glyphs.boxes, starts)
    # One tall bullet or bracket must not make the whole strip tall.
    middles = pick(glyphs.boxes, (starts + np.append(starts[1:], len(glyphs))) // 2)
    tall = boxes[:, 3] - boxes[:, 1] < 1.8 * (middles[:, 3] - middles[:, 1])
    boxes[tall, 1::2] = middles[tall, 1::2]
    firsts = starts.tolist()
    texts = to_text(codes).split("\n")[1:]
    heights = (boxes[:, 3] - boxes[:, 1]).tolist()
    return list(map(Strip, firsts, [*firsts[1:], len(glyphs)], texts, *boxes.T.tolist(), heights))


def _is_one_strip(left: Strip, right: Strip, step: float) -> bool:
    """A bullet belongs to its item, and a few spaces too many do not end a sentence."""
    if step < 4 and is_marker(left.text):
        return True
    return step < 1.5 and is_prose(left.text) and right.text[0] == "("


def _stretched(
    wide: NDArray[np.intp], gaps: NDArray[np.uint8], steps: NDArray[np.float32]
) -> list[int]:
    """Of the wide gaps, those in a justified line, where every space is as wide as the others."""
    lines = np.concatenate(([0], np.flatnonzero(gaps[1:] == NEWLINE) + 1, [len(gaps)]))
    counts = np.bincount(lines.searchsorted(wide, "right") - 1)
    stretched: list[int] = []
    for number in (counts >= 2).nonzero()[0].tolist():
        spaces = gaps[lines[number] + 1 : lines[number + 1]].nonzero()[0] + lines[number]
        widths = steps[spaces].tolist()
        if max(widths) < min(1.15 * min(widths), _WIDER_THAN_JUSTIFIED):
            stretched += (spaces + 1).tolist()
    return stretched
