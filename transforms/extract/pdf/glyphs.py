"""What every engine gives for a page: its glyphs in the order drawn, and its rules."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

# [n, (x0, top, x1, bottom)], in points from the top left of the page as displayed.
Boxes = NDArray[np.float32]

TOUCH, SPACE, NEWLINE = 0, 1, 2  # what the engine puts before a glyph
SOFT_HYPHEN = 0xAD  # stands for a hyphen at which a word runs on to the next line

_ASCII_BLANKS = (0x09, 0x0A, 0x0D, 0x20)
_OTHER_BLANKS = (0xA0, *range(0x2000, 0x200B), 0x2028, 0x2029, 0x202F, 0x205F, 0x3000, 0xF020)
_IS_BLANK = np.zeros(0x10000, bool)
_IS_BLANK[[*_ASCII_BLANKS, *_OTHER_BLANKS]] = True


@dataclass(frozen=True, slots=True, eq=False)
class Glyphs:
    """The characters that leave ink, as columns."""

    codes: NDArray[np.uint32]
    boxes: Boxes  # as high as the font and as wide as the advance, so that a word's glyphs touch
    gaps: NDArray[np.uint8]
    turns: NDArray[np.uint8]  # quarter turns clockwise from upright, as displayed

    @classmethod
    def from_characters(
        cls, codes: NDArray[np.uint32], boxes: Boxes, turns: NDArray[np.uint8] | None = None
    ) -> Self:
        """Turn white space into the `gaps` of the glyphs after it."""
        blank = is_blank(codes)
        gaps = np.zeros(len(codes), np.uint8)
        gaps[blank] = SPACE
        gaps[(codes == ord("\n")) | (codes == ord("\r"))] = NEWLINE
        return cls(codes, boxes, gaps, np.zeros_like(gaps) if turns is None else turns).keep(~blank)

    def __len__(self) -> int:
        return len(self.codes)

    @property
    def text(self) -> str:
        """One character a glyph, with no white space."""
        return to_text(self.codes)

    def keep(self, wanted: NDArray[np.bool_]) -> Self:
        """Only these glyphs. Each inherits the widest gap among those dropped just before it."""
        if wanted.all():
            return self
        kept = np.flatnonzero(wanted)
        gaps = self.gaps[:0]
        if len(kept):
            starts = np.concatenate(([0], kept[:-1] + 1))
            gaps = np.maximum.reduceat(self.gaps[: kept[-1] + 1], starts)
        boxes = self.boxes.take(kept, 0)
        return replace(self, codes=self.codes[kept], boxes=boxes, gaps=gaps, turns=self.turns[kept])


@dataclass(frozen=True, slots=True, eq=False)
class Drawing:
    """A page, as an engine sees it."""

    width: float
    height: float
    glyphs: Glyphs
    rules: Boxes  # straight lines, across or down


def is_blank(codes: NDArray[np.uint32]) -> NDArray[np.bool_]:
    return _IS_BLANK.take(codes, mode="clip")


def to_text(codes: NDArray[np.uint32]) -> str:
    return codes.tobytes().decode("utf-32-le", "replace")


def to_codes(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32).copy()


def no_boxes() -> Boxes:
    return np.zeros((0, 4), np.float32)


def turn_upright(boxes: Boxes, turn: int) -> Boxes:
    """The boxes once the page is tilted, about its corner, to read text with this turn."""
    for _ in range(turn % 4):
        boxes = boxes[:, [1, 2, 3, 0]] * np.array((1, -1, 1, -1), np.float32)
    return boxes


def enclose(boxes: Boxes, starts: NDArray[np.intp]) -> Boxes:
    """The box around each stretch of boxes that begins at one of `starts`."""
    top_left = np.minimum.reduceat(boxes[:, :2], starts)
    bottom_right = np.maximum.reduceat(boxes[:, 2:], starts)
    return np.concatenate((top_left, bottom_right), 1)
