"""What every engine gives for a page: its glyphs in the order drawn, and its rules."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

# [n, (x0, top, x1, bottom)], in points from the top left of the page as displayed.
Boxes = NDArray[np.float32]

TOUCH, SPACE, NEWLINE = 0, 1, 2  # what the engine puts before a glyph
SOFT_HYPHEN = 0xAD  # stands for a hyphen at which a word runs on to the next line

_LONGEST_WORD = 40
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
        places, gaps = find_ink(codes)
        turns = np.zeros_like(gaps) if turns is None else turns[places]
        return cls(codes[places], boxes[places], gaps, turns)

    def __len__(self) -> int:
        return len(self.codes)

    @property
    def text(self) -> str:
        """One character a glyph, with no white space."""
        return to_text(self.codes)

    def word_before(self, index: int) -> str:
        """The letters that lead up to a glyph without a gap."""
        start = index
        while index - start < _LONGEST_WORD and start and self._goes_on(start, start - 1):
            start -= 1
        return to_text(self.codes[start:index])

    def word_from(self, index: int) -> str:
        """A glyph, and the letters that follow it without a gap."""
        end = index + 1
        while end - index < _LONGEST_WORD and end < len(self) and self._goes_on(end, end):
            end += 1
        return to_text(self.codes[index:end])

    def _goes_on(self, gap: int, letter: int) -> bool:
        code = self.codes.item(letter)
        return self.gaps.item(gap) == TOUCH and code < 0x2000 and chr(code).isalpha()

    def keep(self, wanted: NDArray[np.bool_]) -> Self:
        """Only these glyphs. Each inherits the widest gap among those dropped just before it."""
        if wanted.all():
            return self
        kept = wanted.nonzero()[0]
        gaps = self.gaps[:0]
        if len(kept):
            starts = np.concatenate(([0], kept[:-1] + 1))
            gaps = np.maximum.reduceat(self.gaps[: kept[-1] + 1], starts)
        boxes = pick(self.boxes, kept)
        return replace(self, codes=self.codes[kept], boxes=boxes, gaps=gaps, turns=self.turns[kept])


@dataclass(frozen=True, slots=True, eq=False)
class Drawing:
    """A page, as an engine sees it."""

    width: float
    height: float
    glyphs: Glyphs
    rules: Boxes  # straight lines, across or down


def find_ink(codes: NDArray[np.uint32]) -> tuple[NDArray[np.intp], NDArray[np.uint8]]:
    """The places of the characters that are not white space, and the gap before each."""
    places = (~_IS_BLANK.take(codes, mode="clip")).nonzero()[0]
    gaps = np.zeros(len(places) + 1, np.uint8)
    gaps[0] = places[:1].any()
    gaps[1:-1] = places[1:] - places[:-1] > 1
    line_ends = ((codes == ord("\n")) | (codes == ord("\r"))).nonzero()[0]
    gaps[places.searchsorted(line_ends)] = NEWLINE
    return places, gaps[:-1]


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


def pick(boxes: Boxes, indices: NDArray[np.intp]) -> Boxes:
    """Many boxes are stored a side at a time, which is how they are used. These are too."""
    return boxes.T.take(indices, 1).T


def enclose(boxes: Boxes, starts: NDArray[np.intp]) -> Boxes:
    """The box around each stretch of boxes that begins at one of `starts`."""
    top_left = np.minimum.reduceat(boxes.T[:2], starts, 1)
    bottom_right = np.maximum.reduceat(boxes.T[2:], starts, 1)
    return np.concatenate((top_left, bottom_right)).T


def intersect(one: Boxes, other: Boxes) -> Boxes:
    """Pair by pair. Where two do not meet, the corners cross."""
    top_left = np.maximum(one[:, :2], other[:, :2])
    return np.concatenate((top_left, np.minimum(one[:, 2:], other[:, 2:])), 1)
