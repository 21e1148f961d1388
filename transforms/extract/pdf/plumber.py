"""Read a page's glyphs and rules with pdfplumber, which is slow but parses what PDFium cannot."""

import io
import math
from typing import Any

import numpy as np
import pdfplumber

from transforms.extract.pdf.glyphs import NEWLINE, Boxes, Drawing, Glyphs, to_codes, turn_upright
from transforms.extract.pdf.objects import keep_rules

_SIDES = ("x0", "top", "x1", "bottom")
# pdfplumber's boxes are as high as the font's size, PDFium's about 1.15 times that.
_LEADING = 0.075


class PlumberDocument:
    def __init__(self, data: bytes) -> None:
        self._pages = pdfplumber.open(io.BytesIO(data)).pages

    def __len__(self) -> int:
        return len(self._pages)

    def drawing(self, index: int) -> Drawing:
        page = self._pages[index]
        try:
            left, top, right, bottom = _shown(page)
            corner = np.array((left, top, left, top), np.float32)
            frames = [edge for edge in page.edges if _is_drawn(edge)]
            rules = keep_rules(_boxes(frames + page.rects) - corner)
            return Drawing(right - left, bottom - top, _glyphs(page.chars, corner), rules)
        finally:
            page.close()


def _is_drawn(edge: dict[str, Any]) -> bool:
    return bool(edge.get("stroke")) or edge["object_type"] != "rect_edge"


def _boxes(shapes: list[dict[str, Any]]) -> Boxes:
    sides = [[shape[side] for side in _SIDES] for shape in shapes]
    return np.array(sides, np.float32).reshape(-1, 4)


def _shown(page: Any) -> list[float]:
    """The crop box, in the coordinates that pdfplumber gives to the page's objects."""
    media = np.sort(np.reshape(page.page_obj.mediabox, (2, 2)), 0)
    crop = np.sort(np.reshape(page.page_obj.cropbox, (2, 2)), 0)
    left, bottom = np.maximum(crop[0] - media[0], 0)
    right, top = np.maximum(media[1] - crop[1], 0)
    margins = np.roll((left, top, right, bottom), page.rotation // 90)
    return (np.array(page.bbox) + margins * (1, 1, -1, -1)).tolist()


def _glyphs(characters: list[dict[str, Any]], corner: Any) -> Glyphs:
    texts = [character["text"] for character in characters]
    texts = ["\ufffd" if text.startswith("(cid:") else text for text in texts]
    boxes = _boxes(characters)
    matrices = (character["matrix"] for character in characters)
    angles = [math.atan2(-matrix[1], matrix[0]) for matrix in matrices]
    turns = (np.rint(np.array(angles) / (math.pi / 2)).astype(np.int64) % 4).astype(np.uint8)
    boxes -= corner
    for turn in set(turns.tolist()):
        upright = turn_upright(boxes[turns == turn], turn)
        upright += np.outer(upright[:, 3] - upright[:, 1], (0, -2 * _LEADING, 0, 0))
        boxes[turns == turn] = turn_upright(upright, -turn)
    lengths = list(map(len, texts))  # a ligature is several characters in one box
    glyphs = Glyphs.from_characters(
        to_codes("".join(texts)), boxes.repeat(lengths, 0), turns.repeat(lengths)
    )
    # pdfplumber marks no line ends: take each step across the line's direction for one.
    across = np.where(glyphs.turns[:, None] % 2, glyphs.boxes[:, ::2], glyphs.boxes[:, 1::2])
    glyphs.gaps[1:][np.abs(np.diff(across.mean(1))) > np.ptp(across, axis=1)[1:] / 2] = NEWLINE
    return glyphs
