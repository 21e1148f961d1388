"""Read a page's glyphs with PDFium, and render it."""

import ctypes
import math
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
    find_ink,
    to_text,
)
from transforms.extract.pdf.hidden import find_hidden, set_active, shown_glyphs
from transforms.extract.pdf.native import Handle, bare, character_boxes
from transforms.extract.pdf.objects import Matrix, PageObjects, read_objects, transform
from transforms.extract.pdf.repair import STAMP

_LINE_END_HYPHENS = (0x02, 0xFFFE)
_SAMPLE = 100
_WIDEST = 4_000  # points that are rendered to see what is hidden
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
        self.objects: PageObjects = read_objects(self._page.raw, self._to_display)
        self.hidden = find_hidden(self.objects, self._render_area)
        # Before the text is read, since PDFium would take a visible twin for a second printing.
        set_active([self.objects.texts.handles[index] for index in self.hidden.whole], False)
        self._text = self._page.get_textpage()
        self._codes = self._read_codes()
        self._ink, self._gaps = find_ink(self._codes)
        self.characters = len(self._codes)

    def close(self) -> None:
        self._page.close()

    def drawing(self) -> Drawing:
        codes, places = self._codes[self._ink], self._ink.tolist()
        boxes = transform(character_boxes(self._text.raw, places), self._to_display)
        may_be_hyphen = (codes == _LINE_END_HYPHENS[0]) | (codes == _LINE_END_HYPHENS[1])
        for index in may_be_hyphen.nonzero()[0].tolist():
            if raw.FPDFText_IsHyphen(self._text, places[index]) == 1:
                codes[index] = SOFT_HYPHEN
        glyphs = Glyphs(codes, boxes, self._gaps.copy(), self._turns(boxes))
        _restore_spaces(glyphs, self.objects.spaces)
        if self.hidden.covered or len(self.hidden.clipped):
            glyphs = glyphs.keep(shown_glyphs(glyphs, self._owners(), self.hidden, self.objects))
        return Drawing(self.width, self.height, glyphs, self.objects.rules)

    def unmapped(self) -> tuple[NDArray[np.uint32], float]:
        """Of a sample of the glyphs, those that their font gives no meaning, and their share."""
        places = self._ink[:: len(self._ink) // _SAMPLE + 1]
        errors = map(bare("FPDFText_HasUnicodeMapError"), repeat(self._text.raw), places.tolist())
        codes = self._codes[places[np.fromiter(errors, np.int32, len(places)) == 1]]
        return codes, len(codes) / max(len(places), 1)

    def render(self, dpi: float) -> NDArray[np.uint8]:
        """The page in grey, without the margin stamp."""
        for stamp in STAMP.finditer(to_text(self._codes)):
            for index in range(*stamp.span()):
                raw.FPDFPageObj_SetIsActive(raw.FPDFText_GetTextObject(self._text, index), False)
        return self._render(dpi / 72)

    def _render_area(self, box: Boxes) -> NDArray[np.uint8]:
        x0, top, x1, bottom = box.tolist()
        x1, bottom = min(x1, self.width, x0 + _WIDEST), min(bottom, self.height, top + _WIDEST)
        if not (x1 - x0 > 2 and bottom - top > 2):
            return np.zeros((0, 0), np.uint8)
        return self._render(1, (x0, self.height - bottom, self.width - x1, top))

    def _render(self, scale: float, crop: tuple[float, ...] = (0, 0, 0, 0)) -> NDArray[np.uint8]:
        bitmap = self._page.render(scale=scale, crop=crop, grayscale=True)
        pixels = np.array(bitmap.to_numpy()).reshape(bitmap.height, bitmap.width, -1)[:, :, 0]
        bitmap.close()
        return pixels

    def _owners(self) -> NDArray[np.uint64]:
        """The address of each glyph's text object."""
        places = self._ink.tolist()
        get = bare("FPDFText_GetTextObject", ctypes.c_uint64)
        return np.fromiter(map(get, repeat(self._text.raw), places), np.uint64, len(places))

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
        buffer = np.empty(2 * count + 1, np.uint16)
        address = Handle(buffer.ctypes.data)
        if count and bare("FPDFText_GetText")(self._text.raw, 0, count, address) == count + 1:
            return buffer[:count].astype(np.uint32)
        # The text leaves out some control characters, so its places are not those of the boxes.
        get = bare("FPDFText_GetUnicode", ctypes.c_uint)
        return np.fromiter(map(get, repeat(self._text.raw), range(count)), np.uint32, count)

    def _turns(self, boxes: Boxes) -> NDArray[np.uint8]:
        """Ask for the angle only where a glyph is not level with the one before: once a line."""
        if not len(boxes):
            return np.zeros(0, np.uint8)
        bottoms, tops = boxes[:, 3], boxes[:, 1]
        steps_off = (bottoms[1:] != bottoms[:-1]) & (tops[1:] != tops[:-1])
        asked = np.flatnonzero(np.concatenate(([True], steps_off)))
        get = bare("FPDFText_GetCharAngle", ctypes.c_float)
        answers = map(get, repeat(self._text.raw), self._ink[asked].tolist())
        angles = np.fromiter(answers, np.float32)
        turns = (np.rint(angles / (math.pi / 2)).astype(np.int64) + self._turn) % 4
        return turns.astype(np.uint8).repeat(np.append(asked[1:], len(boxes)) - asked)


def _restore_spaces(glyphs: Glyphs, spaces: Boxes) -> None:
    """PDFium skips a space that is its own object, and guesses it back only in a wide gap."""
    if not len(spaces):
        return
    x0, top, x1, bottom = glyphs.boxes.T
    heights = bottom - top
    is_apart = (glyphs.gaps[1:] == TOUCH) & (x0[1:] - x1[:-1] > 0.025 * heights[1:])
    apart = is_apart.nonzero()[0][:_MOST_SPACES]
    x, y = spaces[:_MOST_SPACES, :1], spaces[:_MOST_SPACES, 1:2]
    at_gap = np.abs(x - x1[apart]) < 0.05 * heights[apart]  # [space, gap]
    on_line = (top[apart] < y) & (y < bottom[apart])
    glyphs.gaps[apart[(at_gap & on_line).any(0)] + 1] = SPACE
