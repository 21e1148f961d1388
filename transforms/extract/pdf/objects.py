"""What a page draws that PDFium's text leaves out: rules, pictures, curves and lone spaces."""

import ctypes
from dataclasses import dataclass
from itertools import compress, repeat
from typing import Any

import numpy as np
import pypdfium2.raw as raw
from numpy.typing import NDArray

from transforms.extract.pdf.glyphs import Boxes, no_boxes
from transforms.extract.pdf.native import Handle, bare, object_bounds, path_points

Matrix = NDArray[np.float32]  # [3, 2]: a point (x, y) goes to (x, y, 1) @ matrix

THIN = 3.5  # points: a shape that is no thicker is a line
_SHORT = 5.0  # points: a line that is no longer is a corner or a dot
_SMALL = 30.0
_MOST_OBJECTS = 20_000  # past these the page is a map or a chart, whose lines bound no cells
_MOST_OUTLINES = 400
_DEEPEST = 8


@dataclass(frozen=True, slots=True, eq=False)
class PageObjects:
    rules: Boxes
    pictures: Boxes
    spaces: Boxes  # the points at which a space is drawn as an object of its own
    curves: int  # the points in small shapes, which is what text saved as outlines becomes


def read_objects(page: Any, to_display: Matrix) -> PageObjects:
    count = raw.FPDFPage_CountObjects(page)
    holders = [(bare("FPDFPage_GetObject", Handle), page, count, to_display, 0)]
    rules, pictures, spaces = [no_boxes()], [no_boxes()], [no_boxes()]
    curves, budget = 0, _MOST_OBJECTS
    while holders and budget > 0:
        get, holder, count, matrix, depth = holders.pop()
        objects = list(map(get, repeat(holder), range(min(count, budget))))
        budget -= len(objects) + 50
        kinds = np.fromiter(map(bare("FPDFPageObj_GetType"), objects), np.int32, len(objects))
        if paths := list(compress(objects, (kinds == raw.FPDF_PAGEOBJ_PATH).tolist())):
            lines, points = _read_paths(paths, matrix)
            rules += lines
            curves += points
        if images := list(compress(objects, (kinds == raw.FPDF_PAGEOBJ_IMAGE).tolist())):
            pictures.append(transform(object_bounds(images), matrix))
        if texts := list(compress(objects, (kinds == raw.FPDF_PAGEOBJ_TEXT).tolist())):
            bounds = object_bounds(texts)
            spaces.append(transform(bounds[bounds[:, 2] - bounds[:, 0] < 0.01], matrix))
        if depth < _DEEPEST:
            for form in compress(objects, (kinds == raw.FPDF_PAGEOBJ_FORM).tolist()):
                get_inner = bare("FPDFFormObj_GetObject", Handle)
                size = bare("FPDFFormObj_CountObjects")(form)
                holders.append((get_inner, form, size, _within(form, matrix), depth + 1))
    return PageObjects(
        rules=keep_rules(np.concatenate(rules)),
        pictures=np.concatenate(pictures),
        spaces=np.concatenate(spaces),
        curves=curves,
    )


def transform(corners: NDArray[np.float32], matrix: Matrix) -> Boxes:
    """Move boxes given by two opposite corners."""
    (a, b), (c, d), (e, f) = matrix.tolist()
    if not len(corners):
        return corners
    x, y, other_x, other_y = corners.T
    xs = (a * x + c * y, a * other_x + c * other_y) if c else (a * x, a * other_x)
    ys = (b * x + d * y, b * other_x + d * other_y) if b else (d * y, d * other_y)
    sides = (np.minimum(*xs) + e, np.minimum(*ys) + f, np.maximum(*xs) + e, np.maximum(*ys) + f)
    return np.stack(sides, 1)


def keep_rules(shapes: Boxes) -> Boxes:
    width, height = shapes[:, 2] - shapes[:, 0], shapes[:, 3] - shapes[:, 1]
    return shapes[(np.minimum(width, height) <= THIN) & (np.maximum(width, height) > _SHORT)]


def _read_paths(paths: list[Handle], matrix: Matrix) -> tuple[list[Boxes], int]:
    """Most rules are thin paths, known by their bounds. Only frames and whole grids are walked."""
    bounds = transform(object_bounds(paths), matrix)
    counts = np.fromiter(map(bare("FPDFPath_CountSegments"), paths), np.int32, len(paths))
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
    return [bounds, transform(np.concatenate(frames), matrix)], int(counts[counts > 8].sum())


def _matrix(placed: Handle) -> Matrix:
    values = (ctypes.c_float * 6)(1, 0, 0, 1, 0, 0)
    bare("FPDFPageObj_GetMatrix")(placed, values)
    return np.frombuffer(bytes(values), np.float32).reshape(3, 2)


def _within(form: Handle, outer: Matrix) -> Matrix:
    """The matrix from a form's own space to the display."""
    matrix = _matrix(form) @ outer[:2]
    matrix[2] += outer[2]
    return matrix
