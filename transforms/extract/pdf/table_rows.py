"""Keep a table's rows apart, so that the cells of one column never run together."""

from operator import attrgetter

import numpy as np
from numpy.typing import NDArray

from transforms.extract.pdf.glyphs import Boxes
from transforms.extract.pdf.strips import Strip
from transforms.extract.wording import Look, is_prose, is_signed, is_wordy, look

_MOST_STRIPS = 2_000  # bounds the work of comparing each with each rule
_LEVEL = 0.25  # in heights, as are the next two
_FURTHEST_ROW = 1.6
_OVERHANG = 3.0  # how far a border goes on past the text, where an underline does not
_LEFT, _BOTTOM = attrgetter("x0"), attrgetter("bottom")


def keep_rows_apart(strips: list[Strip], rules: Boxes) -> list[Strip]:
    """Mark the strips that open a row, and put together the rows that were drawn in pieces."""
    if not 1 < len(strips) <= _MOST_STRIPS:
        return strips
    boxes = np.array([(strip.x0, strip.top, strip.x1, strip.bottom) for strip in strips])
    x0, top, x1, bottom = boxes.T
    drops = (top[1:] - bottom[:-1]) / np.maximum(bottom - top, 1)[1:]
    is_stacked = (drops > -0.5) & (drops < _FURTHEST_ROW) & (x0[:-1] < x1[1:]) & (x0[1:] < x1[:-1])
    uppers = is_stacked.nonzero()[0]
    if not len(uppers):
        return strips
    for upper in uppers[_are_ruled_apart(boxes[uppers], boxes[uppers + 1], rules)].tolist():
        strips[upper + 1].opens_row = True

    by_bottom, reach = sorted(strips, key=_BOTTOM), _LEVEL * (bottom - top)
    bottoms = np.sort(bottom)
    lows, highs = bottoms.searchsorted(bottom - reach), bottoms.searchsorted(bottom + reach)
    has_company = highs - lows > 1

    def rest_of(index: int) -> list[Strip]:
        name, level = strips[index], by_bottom[lows[index] : highs[index]]
        return sorted((strip for strip in level if name.x0 < name.x1 <= strip.x0), key=_LEFT)

    rests: dict[Strip, list[Strip]] = {}
    for upper in uppers[has_company[uppers] & has_company[uppers + 1]].tolist():
        above, below = strips[upper : upper + 2]
        if _may_be_names(above, below):
            rest_above, rest_below = rest_of(upper), rest_of(upper + 1)
            if _is_row(above, rest_above) and _is_row(below, rest_below):
                rests |= {above: rest_above, below: rest_below}
    return _with_rests(strips, rests) if rests else strips


def _are_ruled_apart(above: Boxes, below: Boxes, rules: Boxes) -> NDArray[np.bool_]:
    """Many tables have rules between their rows, and none between their columns."""
    is_across = rules[:, 2] - rules[:, 0] > 10 * (rules[:, 3] - rules[:, 1])
    start, place, end, _ = rules[is_across][:_MOST_STRIPS].T
    if len(place) < 2:
        return np.zeros(len(above), bool)
    upper, lower = above.T[:, :, None], below.T[:, :, None]  # [side, pair, 1]
    left = np.minimum(upper[0], lower[0]) + 1
    right = np.maximum(upper[2], lower[2]) + _OVERHANG * (lower[3] - lower[1])
    is_between = (upper[1] + upper[3] < 2 * place) & (2 * place < lower[1] + lower[3])
    return (is_between & (start < left) & (end > right)).any(1)


def _may_be_names(above: Strip, below: Strip) -> bool:
    if above.is_label or below.is_label or not (is_wordy(above.text) and is_wordy(below.text)):
        return False
    return not (is_prose(above.text) and is_prose(below.text))


def _is_row(name: Strip, rest: list[Strip]) -> bool:
    """A name with its figures, or a person with their position."""
    if not rest or look(rest[0].text) is Look.PHONE:  # as beside a letterhead's address
        return False
    if is_signed(name.text, rest[0].text):
        return True
    has_figure = any(character.isdigit() for character in rest[0].text)
    return has_figure and not any(is_wordy(strip.text) for strip in rest)


def _with_rests(strips: list[Strip], rests: dict[Strip, list[Strip]]) -> list[Strip]:
    moved = {strip for rest in rests.values() for strip in rest}
    ordered = []
    for strip in strips:
        if strip not in moved:
            strip.opens_row |= strip in rests
            ordered += [strip, *rests.get(strip, ())]
    is_whole = len(ordered) == len(set(ordered)) == len(strips)  # rows that overlap share strips
    return ordered if is_whole else strips
