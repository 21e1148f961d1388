"""A page's objects, for what PDFium's text leaves out: rules, pictures, and what hides what."""

import ctypes
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import compress, repeat
from typing import Any, NamedTuple

import numpy as np
import pypdfium2.raw as raw
from numpy.typing import NDArray

from transforms.extract.pdf.glyphs import Boxes, intersect, no_boxes
from transforms.extract.pdf.native import (
    EVERYWHERE,
    Handle,
    bare,
    clip_bounds,
    integers,
    object_bounds,
    path_points,
)

Matrix = NDArray[np.float32]  # [3, 2]: a point (x, y) goes to (x, y, 1) @ matrix

THIN = 3.5  # points: a shape that is no thicker is a line
_SHORT = 5.0  # points: a line that is no longer is a corner or a dot
_SMALL = 30.0
_MOST_OBJECTS = 20_000  # past these the page is a map or a chart, whose lines bound no cells
_MOST_OUTLINES = 400
_OUTLINED_TEXT = 600  # points on curves: some thirty letters


@dataclass(frozen=True, slots=True, eq=False)
class Placed:
    """Objects of one kind, as columns."""

    handles: list[Handle]
    boxes: Boxes
    clips: Boxes  # outside which each is not painted, as far as that is known
    order: NDArray[np.float64]  # in which the page paints them


_NOTHING = Placed([], no_boxes(), no_boxes(), np.zeros(0))


@dataclass(frozen=True, slots=True, eq=False)
class PageObjects:
    texts: Placed
    shapes: Placed
    pictures: Placed
    shades: Boxes
    rules: Boxes
    has_outlined_text: bool  # or as many curves as that would be

    @property
    def spaces(self) -> Boxes:
        """The points at which a space is drawn as an object of its own."""
        boxes = self.texts.boxes
        return boxes[boxes[:, 2] - boxes[:, 0] < 0.01]


class _Holder(NamedTuple):
    """The page, or a form in it."""

    objects: list[Handle]
    matrix: Matrix
    clip: Boxes
    order: float
    step: float  # in the order of painting, from one of its objects to the next


def read_objects(page: Any, to_display: Matrix) -> PageObjects:
    found: dict[int, list[Placed]] = defaultdict(list)
    rules, curves = [no_boxes()], 0
    for kind, placed, matrix in _walk(page, to_display):
        found[kind].append(placed)
        if kind == raw.FPDF_PAGEOBJ_PATH:
            frames, points = _read_paths(placed, matrix)
            rules += [placed.boxes, frames]
            curves += points
    return PageObjects(
        texts=_joined(found[raw.FPDF_PAGEOBJ_TEXT]),
        shapes=_joined(found[raw.FPDF_PAGEOBJ_PATH]),
        pictures=_joined(found[raw.FPDF_PAGEOBJ_IMAGE]),
        shades=_joined(found[raw.FPDF_PAGEOBJ_SHADING]).boxes,
        rules=keep_rules(np.concatenate(rules)),
        has_outlined_text=curves > _OUTLINED_TEXT,
    )


def _walk(page: Any, to_display: Matrix) -> Iterator[tuple[int, Placed, Matrix]]:
    """The objects of each kind in each holder, with that holder's matrix."""
    count = min(raw.FPDFPage_CountObjects(page), _MOST_OBJECTS)
    on_page = list(map(bare("FPDFPage_GetObject", Handle), repeat(page), range(count)))
    holders = [_Holder(on_page, to_display, EVERYWHERE, 0, 1)]
    budget = _MOST_OBJECTS - count
    while holders:
        holder = holders.pop()
        kinds = integers("FPDFPageObj_GetType", holder.objects)
        boxes = transform(object_bounds(holder.objects), holder.matrix)
        for kind in set(kinds.tolist()):
            is_kind = kinds == kind
            handles = list(compress(holder.objects, is_kind.tolist()))
            clips = holder.clip[None].repeat(len(handles), 0)
            if kind in (raw.FPDF_PAGEOBJ_TEXT, raw.FPDF_PAGEOBJ_FORM):
                clipped, bounds = clip_bounds(handles)
                if clipped:
                    clips[clipped] = intersect(clips[clipped], transform(bounds, holder.matrix))
            places = is_kind.nonzero()[0]
            orders = holder.order + holder.step * places
            placed = Placed(handles, boxes.take(places, 0), clips, orders)
            if kind != raw.FPDF_PAGEOBJ_FORM:
                yield kind, placed, holder.matrix
                continue
            for form, clip, order in zip(handles, clips, placed.order.tolist(), strict=True):
                if (count := min(bare("FPDFFormObj_CountObjects")(form), budget)) > 0:
                    inner = map(bare("FPDFFormObj_GetObject", Handle), repeat(form), range(count))
                    matrix, step = _within(form, holder.matrix), holder.step / (count + 1)
                    holders.append(_Holder(list(inner), matrix, clip, order, step))
                    budget -= count + 50


def _joined(parts: list[Placed]) -> Placed:
    if len(parts) < 2:
        return parts[0] if parts else _NOTHING
    return Placed(
        [handle for part in parts for handle in part.handles],
        np.concatenate([part.boxes for part in parts]),
        np.concatenate([part.clips for part in parts]),
        np.concatenate([part.order for part in parts]),
    )


def transform(corners: NDArray[np.float32], matrix: Matrix) -> Boxes:
    """Move boxes given by two opposite corners."""
    if not len(corners):
        return corners
    (a, b), (c, d), (e, f) = matrix.tolist()
    both = np.array(((a, c, 0, 0), (b, d, 0, 0), (0, 0, a, c), (0, 0, b, d)), np.float32)
    moved = both @ corners.T + np.array(((e,), (f,), (e,), (f,)), np.float32)
    return np.concatenate((np.minimum(moved[:2], moved[2:]), np.maximum(moved[:2], moved[2:]))).T


def keep_rules(shapes: Boxes) -> Boxes:
    width, height = shapes[:, 2] - shapes[:, 0], shapes[:, 3] - shapes[:, 1]
    return shapes[(np.minimum(width, height) <= THIN) & (np.maximum(width, height) > _SHORT)]


def _read_paths(placed: Placed, matrix: Matrix) -> tuple[Boxes, int]:
    """Most rules are thin paths, known by their bounds. Only frames and whole grids are walked.

    Gives their sides, and the points in small shapes, which is what text saved as outlines becomes.
    """
    paths, bounds = placed.handles, placed.boxes
    counts = integers("FPDFPath_CountSegments", paths)
    thickness = np.minimum(bounds[:, 2] - bounds[:, 0], bounds[:, 3] - bounds[:, 1])
    frames = [no_boxes()]
    fill, stroke = ctypes.c_int(), ctypes.c_int()
    for index in np.flatnonzero(thickness > 2 * _SHORT)[:_MOST_OUTLINES].tolist():
        bare("FPDFPath_GetDrawMode")(paths[index], ctypes.byref(fill), ctypes.byref(stroke))
        # A filled box is shading, which word processors put behind each line of a cell, and a small
        # shape is a logo.
        if not stroke.value and (counts[index] <= 5 or thickness[index] < _SMALL):
            continue
        points, straight = path_points(paths[index], int(counts[index]))
        if 2 * np.count_nonzero(straight) >= len(straight):
            own = _matrix(paths[index])
            points = points @ own[:2] + own[2]
            frames.append(np.concatenate((points[:-1], points[1:]), 1)[straight[1:]])
    return transform(np.concatenate(frames), matrix), int(counts[counts > 8].sum())


def _matrix(placed: Handle) -> Matrix:
    values = (ctypes.c_float * 6)(1, 0, 0, 1, 0, 0)
    bare("FPDFPageObj_GetMatrix")(placed, values)
    return np.frombuffer(bytes(values), np.float32).reshape(3, 2)


def _within(form: Handle, outer: Matrix) -> Matrix:
    """The matrix from a form's own space to the display."""
    matrix = _matrix(form) @ outer[:2]
    matrix[2] += outer[2]
    return matrix
