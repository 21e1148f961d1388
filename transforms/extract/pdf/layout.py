"""Lay a page's glyphs out as text, with a box for each word."""

from dataclasses import dataclass, replace
from functools import cache
from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import NDArray

from transforms.extract.pdf.breaks import BLOCK, LINE, find_breaks
from transforms.extract.pdf.cells import Grid
from transforms.extract.pdf.forms import sort_form
from transforms.extract.pdf.glyphs import (
    SOFT_HYPHEN,
    Boxes,
    Drawing,
    Glyphs,
    enclose,
    no_boxes,
    pick,
    turn_upright,
)
from transforms.extract.pdf.order import reading_order
from transforms.extract.pdf.repair import mend_lines
from transforms.extract.pdf.strips import Strip, find_strips
from transforms.extract.pdf.table_rows import keep_rows_apart
from transforms.extract.pdf.words import only_fits_line

_IS_MARK = np.array([not chr(code).isalnum() for code in range(0x2100)] + [False])
_HYPHENS = "-\u2010\xad"


@dataclass(frozen=True, slots=True)
class Piece:
    """A strip's place in its page's text, and on the page as its reader holds it."""

    start: int
    end: int
    top: float
    bottom: float


# The strips near the top of a page, and those near the bottom.
Margins = tuple[tuple[Piece, ...], tuple[Piece, ...]]


@dataclass(frozen=True, slots=True, eq=False)
class PageText:
    text: str
    spans: NDArray[np.int32]  # [word, (start, end)]
    boxes: Boxes
    margins: Margins = ((), ())


def empty_page() -> PageText:
    return PageText("", np.zeros((0, 2), np.int32), no_boxes())


def lay_out(drawing: Drawing) -> PageText:
    """Text turned against the rest, such as a chart's axis, follows it in blocks of its own."""
    counts = np.bincount(drawing.glyphs.turns, minlength=4)
    page = empty_page()
    commonest_first = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
    for turn in commonest_first.tolist():
        part = _lay_out_turn(drawing, turn)
        page = _append(page, part) if page.text else part
    return page


def _append(page: PageText, part: PageText) -> PageText:
    offset = np.int32(len(page.text) + len(BLOCK))
    spans = np.concatenate((page.spans, part.spans + offset))
    boxes = np.concatenate((page.boxes, part.boxes))
    return PageText(page.text + BLOCK + part.text, spans, boxes, page.margins)


def _lay_out_turn(drawing: Drawing, turn: int) -> PageText:
    glyphs = drawing.glyphs.keep(drawing.glyphs.turns == turn)
    glyphs = mend_lines(replace(glyphs, boxes=turn_upright(glyphs.boxes, turn)))
    rules = turn_upright(drawing.rules, turn)
    strips, is_form = find_strips(glyphs, Grid(rules))
    strips = reading_order(strips)
    if not is_form:
        strips = keep_rows_apart(strips, rules)
    breaks = find_breaks(strips)
    if is_form:
        strips = sort_form(strips, breaks)
        breaks = find_breaks(strips)
    breaks[0] = ""
    _join_hyphenated(strips, breaks)

    parts = [gap + strip.text for gap, strip in zip(breaks, strips, strict=True)]
    text = "".join(parts).replace(chr(SOFT_HYPHEN), "-")
    ends = list(accumulate(map(len, parts)))
    spans, boxes = _words(text, glyphs, strips)
    page = np.array([[0, 0, drawing.width, drawing.height]], np.float32)
    boxes = turn_upright(boxes, -turn).T.clip(0, page[0, [2, 3, 2, 3], None]).T
    _, top, _, bottom = turn_upright(page, turn)[0].tolist()
    return PageText(text, spans, boxes, _margins(strips, ends, top, bottom))


def _join_hyphenated(strips: list[Strip], breaks: list[str]) -> None:
    """A word such as "Non-Executive" or "Pharmaceuticals" is the same wherever a line ends."""

    @cache
    def page() -> str:
        return "\n".join(strip.text for strip in strips).lower()

    for index, (above, below) in enumerate(pairwise(strips), 1):
        if breaks[index] == LINE and _is_hyphenated(above.text, below.text):
            breaks[index] = ""
            if only_fits_line(above.text, below.text, lambda word: word in page()):
                above.text, above.last = above.text[:-1], above.last - 1


def _is_hyphenated(above: str, below: str) -> bool:
    return above[-1] in _HYPHENS and above[-2:-1].isalpha() and below[0].isalnum()


def _words(text: str, glyphs: Glyphs, strips: list[Strip]) -> tuple[NDArray[np.int32], Boxes]:
    """A word ends at white space and at marks, so that "(ASX:KGL)" gives "ASX" a box of its own."""
    firsts, lasts = np.array([(strip.first, strip.last) for strip in strips]).T
    strip_starts = np.cumsum(lasts - firsts) - (lasts - firsts)
    order = np.repeat(firsts - strip_starts, lasts - firsts)
    order += np.arange(len(order))
    codes = np.frombuffer(text.encode("utf-32-le"), np.uint32)
    places = np.flatnonzero(codes > ord(" "))  # of the glyphs in the text
    marks = _IS_MARK.take(codes[places], mode="clip")
    opens = np.ones(len(places) + 1, bool)  # the last is for the end
    opens[1:-1] = (places[1:] - places[:-1] > 1) | marks[1:] | marks[:-1]
    opens[strip_starts] = True
    edges = opens.nonzero()[0]
    starts = edges[:-1]
    spans = np.array((places[starts], places[edges[1:] - 1] + 1), np.int32).T
    return spans, enclose(pick(glyphs.boxes, order), starts)


def _margins(strips: list[Strip], ends: list[int], top: float, bottom: float) -> Margins:
    """Strips within a sixth of the page's top or bottom, outermost first, measured from there."""
    reach = (bottom - top) / 6
    head, foot = [], []
    for strip, end in zip(strips, ends, strict=True):
        start = end - len(strip.text)
        if strip.bottom < top + reach:
            head.append(Piece(start, end, strip.top - top, strip.bottom - top))
        elif strip.top > bottom - reach:
            foot.append(Piece(start, end, bottom - strip.bottom, bottom - strip.top))
    head.sort(key=lambda piece: piece.top)
    foot.sort(key=lambda piece: piece.top)
    return tuple(head), tuple(foot)
