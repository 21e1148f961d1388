"""Call PDFium once for each character or object of a page, without running Python code for each.

pypdfium2's bindings convert their arguments and release the interpreter lock on every call, which
costs several times more than these small getters do. Here the same functions are mapped over
prepared arguments.
"""

import ctypes
from collections import deque
from collections.abc import Iterator
from functools import cache
from itertools import repeat
from typing import Any

import numpy as np
import pypdfium2.raw as raw
from numpy.typing import NDArray

EVERYWHERE = np.array((-1e6, -1e6, 1e6, 1e6), np.float32)

_ROWS = 4096
# It is shared, which is safe in the child's one parsing thread.
_BUFFER = (ctypes.c_float * (4 * _ROWS))()
_VALUES = np.ctypeslib.as_array(_BUFFER).reshape(_ROWS, 4)
_SLOTS = [
    [ctypes.byref(_BUFFER, 16 * row + 4 * column) for row in range(_ROWS)] for column in range(4)
]


class Handle(ctypes.c_void_p):
    """A pointer that ctypes leaves as it is.

    It turns a plain `c_void_p` result into an integer, which it would pass on as 32 bits.
    """


@cache
def bare(name: str, result: Any = ctypes.c_int) -> Any:
    """A PDFium function that takes handles, references and integers as they are."""
    address = ctypes.cast(getattr(raw, name), ctypes.c_void_p).value or 0
    function = ctypes.PYFUNCTYPE(result)(address)
    function.argtypes = None  # type: ignore[assignment]
    return function


def character_boxes(text_page: Any, places: list[int]) -> NDArray[np.float32]:
    """[character, (left, top, right, bottom)] in the page's own space."""
    get = bare("FPDFText_GetLooseCharBox", None)
    boxes = np.empty((len(places), 4), np.float32)
    for start, stop in _stretches(len(places)):
        deque(map(get, repeat(text_page), places[start:stop], _SLOTS[0]), 0)
        boxes[start:stop] = _VALUES[: stop - start]
    return boxes


def object_bounds(objects: list[Handle]) -> NDArray[np.float32]:
    """[object, (left, bottom, right, top)] in the space of whatever holds the objects."""
    get = bare("FPDFPageObj_GetBounds", None)
    bounds = np.empty((len(objects), 4), np.float32)
    for start, stop in _stretches(len(objects)):
        deque(map(get, objects[start:stop], *_SLOTS), 0)
        bounds[start:stop] = _VALUES[: stop - start]
    return bounds


def integers(name: str, objects: list[Handle]) -> NDArray[np.int32]:
    """What a getter says of each object."""
    return np.fromiter(map(bare(name), objects), np.int32, len(objects))


def fill_colours(objects: list[Handle]) -> NDArray[np.uint32]:
    """[object, (red, green, blue, alpha)]. One that has no colour is opaque black."""
    get = bare("FPDFPageObj_GetFillColor", None)
    colours, written = np.empty((len(objects), 4), np.uint32), _VALUES.view(np.uint32)
    for start, stop in _stretches(len(objects)):
        written[: stop - start] = (0, 0, 0, 255)
        deque(map(get, objects[start:stop], *_SLOTS), 0)
        colours[start:stop] = written[: stop - start]
    return colours


def clip_bounds(objects: list[Handle]) -> tuple[list[int], NDArray[np.float32]]:
    """The objects that are clipped, and for each (left, bottom, right, top) of its last clip.

    PDFium forgets a rectangle that holds the whole object, so few have one.
    """
    clips = list(map(bare("FPDFPageObj_GetClipPath", Handle), objects))
    counts = map(bare("FPDFClipPath_CountPaths"), clips)
    clipped = [(index, count - 1) for index, count in enumerate(counts) if count > 0]
    first_point = bare("FPDFClipPath_GetPathSegment", ctypes.c_void_p)
    known: dict[int, list[float]] = {}  # objects share their paths
    bounds = []
    for index, last in clipped:
        if (path := first_point(clips[index], last, 0)) not in known:
            known[path] = _clip_box(clips[index], last)
        bounds.append(known[path])
    return [index for index, _ in clipped], np.array(bounds, np.float32)


def _clip_box(clip: Handle, path: int) -> list[float]:
    count = bare("FPDFClipPath_CountPathSegments")(clip, path)
    if not 0 < count <= _ROWS:
        return EVERYWHERE.tolist()
    get = bare("FPDFClipPath_GetPathSegment", Handle)
    segments = map(get, repeat(clip), repeat(path), range(count))
    deque(map(bare("FPDFPathSegment_GetPoint", None), segments, _SLOTS[0], _SLOTS[1]), 0)
    xs, ys = _BUFFER[0 : 4 * count : 4], _BUFFER[1 : 4 * count : 4]
    return [min(xs), min(ys), max(xs), max(ys)]


def path_points(path: Handle, count: int) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
    """The first few thousand points of a path, and whether a straight line leads to each."""
    get = bare("FPDFPath_GetPathSegment", Handle)
    segments = list(map(get, repeat(path), range(min(count, _ROWS))))
    deque(map(bare("FPDFPathSegment_GetPoint", None), segments, _SLOTS[0], _SLOTS[1]), 0)
    kinds = integers("FPDFPathSegment_GetType", segments)
    return _VALUES[: len(segments), :2].copy(), kinds == raw.FPDF_SEGMENT_LINETO


def _stretches(count: int) -> Iterator[tuple[int, int]]:
    for start in range(0, count, _ROWS):
        _VALUES[: count - start] = 0  # a call that fails writes nothing
        yield start, min(start + _ROWS, count)
