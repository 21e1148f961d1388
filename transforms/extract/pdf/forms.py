"""Put a form's blocks where they stand: its values are often drawn after all of its labels."""

from bisect import bisect_left

from transforms.extract.pdf.breaks import LINE
from transforms.extract.pdf.cells import FAR
from transforms.extract.pdf.strips import Strip
from transforms.extract.wording import runs_on


def sort_form(strips: list[Strip], breaks: list[str]) -> list[Strip]:
    """Row by row, from the left. A cell's blocks stay together, and are sorted likewise in it."""
    blocks = _blocks(strips, breaks)
    firsts = [block[0] for block in blocks]
    corners = [_corner(strip) for strip in firsts]
    rows = _level([top for _, top in corners], firsts)
    lines = _level([strip.top for strip in firsts], firsts)
    places = [(rows[i], corners[i][0], lines[i], firsts[i].x0) for i in range(len(blocks))]
    order = sorted(range(len(blocks)), key=places.__getitem__)
    return [strip for index in order for strip in blocks[index]]


def _corner(strip: Strip) -> tuple[float, float]:
    """The top left of its cell, or its own if no cell closes above and below it."""
    if strip.cell:
        left, top, _, bottom = strip.cell
        if bottom - top < FAR / 2:
            return left, top
    return strip.x0, strip.top


def _blocks(strips: list[Strip], breaks: list[str]) -> list[list[Strip]]:
    """Lines under each other are one value, unless each has a label of its own beside it."""
    labels = [strip for strip in strips if strip.is_label and strip.text[0] != "("]
    labels.sort(key=lambda strip: strip.top)
    tops = [label.top for label in labels]

    def is_labelled(strip: Strip) -> bool:
        near = bisect_left(tops, strip.top - strip.height)
        return any(label.is_left_of(strip) for label in labels[near : near + 8])

    def is_one_value(above: Strip, below: Strip) -> bool:
        if above.cell != below.cell or not above.shares_column(below):
            return False
        return runs_on(above.text, below.text) or not (is_labelled(above) and is_labelled(below))

    blocks: list[list[Strip]] = []
    for strip, gap in zip(strips, breaks, strict=True):
        if gap == LINE and is_one_value(blocks[-1][-1], strip):
            blocks[-1].append(strip)
        else:
            blocks.append([strip])
    return blocks


def _level(tops: list[float], strips: list[Strip]) -> list[float]:
    """Give tops that lie within about half a line of each other one value."""
    levelled, row = list(tops), float(-FAR)
    for index in sorted(range(len(tops)), key=tops.__getitem__):
        if tops[index] > row + 0.6 * strips[index].height:
            row = tops[index]
        levelled[index] = row
    return levelled
