"""Read a page's glyphs with PDFium, and render it."""

import ctypes
import math
from dataclasses import replace
from itertools import repeat

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw
from numpy.typing import NDArray

from transforms.extract.pdf.glyphs import (
    SOFT_HYPHEN,
    SPACE,
    TOUCH,
    Boxes,
    Drawing,
    Glyphs,
    is_blank,
    to_text,
)
from transforms.extract.pdf.native import bare, character_boxes
from transforms.extract.pdf.objects import Matrix, PageObjects, read_objects, transform
from transforms.extract.pdf.repair import STAMP

_LINE_END_HYPHENS = (0x02, 0xFFFE)
_SAMPLE = 200
_MOST_SPACES = 2_000  # bounds the work of comparing each with each gap
_TYPED_IN = (raw.FPDF_ANNOT_WIDGET, raw.FPDF_ANNOT_FREETEXT)


class PdfiumPage:
    """An open page. Close it, so that memory does not grow with the document."""

    def __init__(self, document: pdfium.PdfDocument, index: int) -> None:
        self._page = document[index]
        if self._has_typed_fields() and self._flatten():
            # What was typed into a form joins the text only once the page is loaded again.
            self._page.close()
            self._page = document[index]
        self.width, self.height = self._page.get_size()
        self._turn = self._page.get_rotation() // 90
        self._to_display = self._display_matrix()
        self._text = self._page.get_textpage()
        self._codes = self._read_codes()
        self.characters = len(self._codes)
        self.objects: PageObjects = read_objects(self._page.raw, self._to_display)

    def close(self) -> None:
        self._page.close()

    def drawing(self) -> Drawing:
        codes = self._codes.copy()
        boxes = transform(character_boxes(self._text.raw, len(codes)), self._to_display)
        may_be_hyphen = (codes == _LINE_END_HYPHENS[0]) | (codes == _LINE_END_HYPHENS[1])
        for index in np.flatnonzero(may_be_hyphen).tolist():
            if raw.FPDFText_IsHyphen(self._text, index) == 1:
                codes[index] = SOFT_HYPHEN
        glyphs = Glyphs.from_characters(codes, boxes)
        _restore_spaces(glyphs, self.objects.spaces)
        glyphs = replace(glyphs, turns=self._turns(glyphs))
        return Drawing(self.width, self.height, glyphs, self.objects.rules)

    def unmapped(self) -> tuple[NDArray[np.uint32], float]:
        """Of a sample of the glyphs, those that their font gives no meaning, and their share."""
        places = np.flatnonzero(~is_blank(self._codes))
        places = places[:: len(places) // _SAMPLE + 1]
        errors = map(bare("FPDFText_HasUnicodeMapError"), repeat(self._text.raw), places.tolist())
        codes = self._codes[places[np.fromiter(errors, np.int32, len(places)) == 1]]
        return codes, len(codes) / max(len(places), 1)

    def render(self, dpi: float) -> NDArray[np.uint8]:
        """The page in grey, without the margin stamp."""
        for stamp in STAMP.finditer(to_text(self._codes)):
            for index in range(*stamp.span()):
                raw.FPDFPageObj_SetIsActive(raw.FPDFText_GetTextObject(self._text, index), False)
        bitmap = self._page.render(scale=dpi / 72, grayscale=True)
        pixels = np.array(bitmap.to_numpy()).reshape(bitmap.height, bitmap.width, -1)[:, :, 0]
        bitmap.close()
        return pixels

    def _has_typed_fields(self) -> bool:
        for index in range(raw.FPDFPage_GetAnnotCount(self._page)):
            annotation = raw.FPDFPage_GetAnnot(self._page, index)
            subtype = raw.FPDFAnnot_GetSubtype(annotation)
            raw.FPDFPage_CloseAnnot(annotation)
            if subtype in _TYPED_IN:
                return True
        return False

    def _flatten(self) -> bool:
        return raw.FPDFPage_Flatten(self._page, raw.FLAT_NORMALDISPLAY) == raw.FLATTEN_SUCCESS

    def _display_matrix(self) -> Matrix:
        left, bottom, right, top = self._page.get_bbox()  # the crop box, within the media box
        by_turn = (
            (1, 0, 0, -1, -left, top),
            (0, 1, 1, 0, -bottom, -left),
            (-1, 0, 0, 1, right, -bottom),
            (0, -1, -1, 0, top, right),
        )
        return np.array(by_turn[self._turn], np.float32).reshape(3, 2)

    def _read_codes(self) -> NDArray[np.uint32]:
        count = self._text.count_chars()
        buffer = (ctypes.c_ushort * (2 * count + 1))()
        if count and raw.FPDFText_GetText(self._text, 0, count, buffer) == count + 1:
            return np.frombuffer(buffer, np.uint16, count).astype(np.uint32)
        # The text leaves out some control characters, so its places are not those of the boxes.
        get = bare("FPDFText_GetUnicode", ctypes.c_uint)
        return np.fromiter(map(get, repeat(self._text.raw), range(count)), np.uint32, count)

    def _turns(self, glyphs: Glyphs) -> NDArray[np.uint8]:
        """Ask for the angle only where a glyph is not level with the one before: once a line."""
        if not len(glyphs):
            return glyphs.turns
        places = np.flatnonzero(~is_blank(self._codes))
        bottoms, tops = glyphs.boxes[:, 3], glyphs.boxes[:, 1]
        steps_off = (bottoms[1:] != bottoms[:-1]) & (tops[1:] != tops[:-1])
        asked = np.flatnonzero(np.concatenate(([True], steps_off)))
        get = bare("FPDFText_GetCharAngle", ctypes.c_float)
        answers = map(get, repeat(self._text.raw), places[asked].tolist())
        angles = np.nan_to_num(np.fromiter(answers, np.float32))
        turns = (np.rint(angles / (math.pi / 2)).astype(np.int64) + self._turn) % 4
        return np.repeat(turns.astype(np.uint8), np.diff(asked, append=len(glyphs)))


def _restore_spaces(glyphs: Glyphs, spaces: Boxes) -> None:
    """PDFium skips a space that is its own object, and guesses it back only in a wide gap."""
    if not len(spaces):
        return
    x0, top, x1, bottom = glyphs.boxes.T
    heights = bottom - top
    is_apart = (glyphs.gaps[1:] == TOUCH) & (x0[1:] - x1[:-1] > 0.025 * heights[1:])
    apart = np.flatnonzero(is_apart)[:_MOST_SPACES]
    x, y = spaces[:_MOST_SPACES, :1], spaces[:_MOST_SPACES, 1:2]
    at_gap = np.abs(x - x1[apart]) < 0.05 * heights[apart]  # [space, gap]
    on_line = (top[apart] < y) & (y < bottom[apart])
    glyphs.gaps[apart[(at_gap & on_line).any(0)] + 1] = SPACE
