"""Find the text that a page does not show: invisible, clipped, covered, or white on white.

Text that is invisible or covered may be a scan's own layer. It is kept if a picture shows it.
"""

import ctypes
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import repeat

import numpy as np
import pypdfium2.raw as raw
from numpy.typing import NDArray

from transforms.extract.pdf.glyphs import TOUCH, Boxes, Glyphs, intersect
from transforms.extract.pdf.native import Handle, bare, fill_colours, integers
from transforms.extract.pdf.objects import PageObjects, Placed

Render = Callable[[Boxes], NDArray[np.uint8]]  # the part of the page in one box, a pixel a point

_WHITE = 250
_SAME_SHADE = 8  # of 255
_SLACK = 0.5  # points
_COVERED_HEIGHT = 0.8
_MOST_SHAPES = 1_000  # the largest; bounds the work of comparing each with each text
_TEXTS_AT_ONCE = 2_000
_FEW_TEXTS = 3  # such as a stamp and a page number


@dataclass(frozen=True, slots=True, eq=False)
class Hidden:
    """Text objects, by their index among the page's."""

    whole: NDArray[np.intp]
    covered: list[tuple[int, Boxes]]  # in part, each with the box that is hidden
    clipped: NDArray[np.intp]  # in part

    def __bool__(self) -> bool:
        return bool(len(self.whole) or self.covered or len(self.clipped))


def find_hidden(objects: PageObjects, render: Render) -> Hidden:
    texts = objects.texts
    modes = integers("FPDFTextObj_GetTextRenderMode", texts.handles)
    colours = fill_colours(texts.handles)
    is_filled = modes == raw.FPDF_TEXTRENDERMODE_FILL
    is_inkless = (modes == raw.FPDF_TEXTRENDERMODE_INVISIBLE) | (is_filled & (colours[:, 3] == 0))
    widths = texts.boxes[:, 2] - texts.boxes[:, 0]
    has_size = widths > 0.01  # or it is a space
    shown = intersect(texts.boxes, texts.clips)
    is_outside = np.minimum(shown[:, 2] - shown[:, 0], shown[:, 3] - shown[:, 1]) < -_SLACK
    is_cut = widths - (shown[:, 2] - shown[:, 0]) > 2 * _SLACK

    whole = has_size & is_outside
    inkless = np.flatnonzero(has_size & is_inkless)
    if len(inkless):
        visible = texts.boxes[has_size & ~is_inkless & ~is_outside]
        whole[inkless[~_is_scans_layer(texts.boxes[inkless], visible, objects)]] = True

    is_left = has_size & ~whole
    white = np.flatnonzero(is_left & is_filled & _is_white(colours))
    parts = _under_shapes(is_left.nonzero()[0], objects)
    # Several shapes may cover one text between them.
    entire = sorted({*_on_white(white, objects), *(index for index, _ in parts)})
    suspects = parts + [(index, texts.boxes[index]) for index in entire]
    covered = []
    for index, box in _leaving_no_mark(suspects, objects, render):
        if (box == texts.boxes[index]).all():
            whole[index] = True
        else:
            covered.append((index, box))
    covered = [(index, box) for index, box in covered if not whole[index]]
    return Hidden(whole.nonzero()[0], covered, np.flatnonzero(is_cut & has_size & ~whole))


def shown_glyphs(
    glyphs: Glyphs, owners: NDArray[np.uint64], hidden: Hidden, objects: PageObjects
) -> NDArray[np.bool_]:
    """Of the objects that are hidden in part. A word that a clip cuts short is kept whole."""
    texts, shown = objects.texts, np.ones(len(glyphs), bool)
    middles = (glyphs.boxes[:, 0] + glyphs.boxes[:, 2]) / 2

    def place(index: int, box: Boxes) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
        """Which glyphs are this object's, and which lie between the box's sides."""
        is_own = (owners == texts.handles[index].value) & (glyphs.turns % 2 == 0)
        return is_own, (box[0] < middles) & (middles < box[2])

    for index in hidden.clipped.tolist():
        is_own, is_within = place(index, texts.clips[index])
        shown &= is_within | ~is_own
    words = np.cumsum(glyphs.gaps > TOUCH)
    shown = np.isin(words, words[shown])
    for index, box in hidden.covered:
        is_own, is_within = place(index, box)
        if box[3] - box[1] > _COVERED_HEIGHT * (texts.boxes[index, 3] - texts.boxes[index, 1]):
            shown &= ~(is_own & is_within)
    return shown


def set_active(handles: Sequence[Handle], is_active: bool) -> None:
    """PDFium neither renders nor reads an object that is not."""
    deque(map(bare("FPDFPageObj_SetIsActive", None), handles, repeat(int(is_active))), 0)


def _is_scans_layer(inkless: Boxes, visible: Boxes, objects: PageObjects) -> NDArray[np.bool_]:
    """It lies on a picture or on outlines, and not among words that can be seen."""
    is_drawn_otherwise = objects.has_outlined_text or len(visible) <= _FEW_TEXTS < len(inkless)
    on_picture = is_drawn_otherwise | _meets_any(inkless, objects.pictures.boxes)
    heights = inkless[:, 3:] - inkless[:, 1:2]
    lines = inkless + heights * np.array((-1, 0.4, 1, -0.4), np.float32)
    is_level = visible[:, 2] - visible[:, 0] > visible[:, 3] - visible[:, 1]  # as a stamp is not
    is_minority = len(inkless) <= len(visible)
    return on_picture & ~(is_minority & _meets_any(lines, visible[is_level]))


def _is_white(colours: NDArray[np.uint32]) -> NDArray[np.bool_]:
    red, green, blue, _ = colours.T
    return (red >= _WHITE) & (green >= _WHITE) & (blue >= _WHITE)


def _on_white(white: NDArray[np.intp], objects: PageObjects) -> list[int]:
    if not len(white):
        return []
    shapes = objects.shapes
    is_coloured = ~_is_white(fill_colours(shapes.handles))
    grounds = np.concatenate((shapes.boxes[is_coloured], objects.pictures.boxes, objects.shades))
    return white[~_meets_any(objects.texts.boxes[white], grounds)].tolist()


def _under_shapes(indices: NDArray[np.intp], objects: PageObjects) -> list[tuple[int, Boxes]]:
    """Each text that a later shape is painted over, with the box where it is."""
    texts, shapes = objects.texts, objects.shapes
    if not len(indices) or not len(shapes.handles):
        return []
    covers = shapes.boxes
    sizes = np.minimum(covers[:, 2] - covers[:, 0], covers[:, 3] - covers[:, 1])
    later = np.flatnonzero((shapes.order > texts.order[indices].min()) & (sizes > 3))
    later = later[np.argsort(-sizes[later])[:_MOST_SHAPES]]
    found = []
    for at in range(0, len(indices) if len(later) else 0, _TEXTS_AT_ONCE):
        some = indices[at : at + _TEXTS_AT_ONCE]
        boxes = texts.boxes[some]
        is_over = _meet(boxes, covers[later]) & (texts.order[some, None] < shapes.order[later])
        if not is_over.any():
            continue
        rows, columns = np.nonzero(is_over)
        shared = intersect(boxes[rows], covers[later[columns]])
        own, hidden = boxes[rows, 2:] - boxes[rows, :2], shared[:, 2:] - shared[:, :2]
        heights = own.min(1)  # whichever way the text is turned
        is_deep = hidden.min(1) > 0.4 * heights  # as wide as a letter
        is_deep &= (hidden > _COVERED_HEIGHT * own).any(1)
        pairs = zip(some[rows[is_deep]], later[columns[is_deep]], shared[is_deep], strict=True)
        found += [
            (int(text), box)
            for text, shape, box in pairs
            if _is_opaque(shapes.handles[shape])
            and not _is_under(box, shapes.order[shape], objects.pictures)
        ]
    return found


def _is_opaque(shape: Handle) -> bool:
    fill, stroke = ctypes.c_int(), ctypes.c_int()
    bare("FPDFPath_GetDrawMode")(shape, ctypes.byref(fill), ctypes.byref(stroke))
    return bool(fill.value) and not bare("FPDFPageObj_HasTransparency")(shape)


def _is_under(box: Boxes, order: float, pictures: Placed) -> bool:
    return bool(_meet(box[None], pictures.boxes[pictures.order > order]).any())


def _leaving_no_mark(
    suspects: list[tuple[int, Boxes]], objects: PageObjects, render: Render
) -> list[tuple[int, Boxes]]:
    """A shape may have a hole, or be on a layer that is off, so the page itself decides.

    It is rendered without its pictures and its other texts, which take the most time.
    """
    if not suspects:
        return []
    boxes = np.stack([box for _, box in suspects]).clip(0, None)
    area = np.concatenate((np.floor(boxes[:, :2].min(0)), np.ceil(boxes[:, 2:].max(0))))
    everything = objects.texts.handles + objects.pictures.handles
    set_active(everything, False)
    without = render(area).astype(np.int16)
    set_active([everything[index] for index, _ in suspects], True)
    differs = np.abs(without - render(area)) > _SAME_SHADE
    set_active(everything, True)
    # The pixels at a cover's edge are only partly painted.
    inner = np.concatenate((np.ceil(boxes[:, :2]), np.floor(boxes[:, 2:])), 1) - area[[0, 1, 0, 1]]
    marks = (differs[top:bottom, x0:x1] for x0, top, x1, bottom in inner.astype(int).tolist())
    pairs = zip(suspects, marks, strict=True)
    return [suspect for suspect, mark in pairs if mark.size and not mark.any()]


def _meet(one: Boxes, other: Boxes) -> NDArray[np.bool_]:
    """[one, other]"""
    x0, top, x1, bottom = one.T[:, :, None]
    return (x0 < other[:, 2]) & (other[:, 0] < x1) & (top < other[:, 3]) & (other[:, 1] < bottom)


def _meets_any(one: Boxes, other: Boxes) -> NDArray[np.bool_]:
    meets = np.zeros(len(one), bool)
    for at in range(0, len(other), _MOST_SHAPES):
        meets |= _meet(one, other[at : at + _MOST_SHAPES]).any(1)
    return meets
