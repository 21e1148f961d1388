"""Gather strips that belong together but were drawn apart: a cell's lines, and a paragraph's."""

from bisect import bisect_left
from collections import defaultdict
from itertools import pairwise

from transforms.extract.pdf.cells import FAR, Cell
from transforms.extract.pdf.strips import Strip
from transforms.extract.wording import is_prose, is_wordy, runs_on

LINE_GAP = 0.6  # in heights: the most white space between the lines of a paragraph
_SHORT_CELL = 8  # strips
_MOST_TRIED = 40  # of the strips at one height


def gather_cells(strips: list[Strip]) -> list[list[Strip]]:
    """Group each cell's strips where its first is drawn. Those outside cells stay in place."""
    columns = _whole_columns(strips)
    groups: list[list[Strip]] = []
    latest: dict[Cell, list[Strip]] = {}
    for strip in strips:
        group = latest.get(strip.cell) if strip.cell else None
        if group and (strip.cell not in columns or _wraps(group[-1], strip)):
            group.append(strip)
        elif groups and groups[-1][-1].cell == strip.cell:
            groups[-1].append(strip)
        else:
            groups.append([strip])
            if strip.cell:
                latest[strip.cell] = groups[-1]
    for strip in strips:
        if strip.cell and strip.cell in columns:
            strip.cell = (strip.cell[0], -FAR, strip.cell[2], FAR)
    return groups


def _whole_columns(strips: list[Strip]) -> set[Cell]:
    """Where rules run down a table and none across, they enclose columns of rows, not cells."""
    places: dict[Cell, list[int]] = defaultdict(list)
    for index, strip in enumerate(strips):
        if strip.cell:
            places[strip.cell].append(index)
    columns = set()
    for cell, indices in places.items():
        is_interrupted = indices[-1] - indices[0] >= len(indices)
        if is_interrupted and not _reads_as_one_cell([strips[index] for index in indices]):
            columns.add(cell)
    return columns


def _reads_as_one_cell(strips: list[Strip]) -> bool:
    """Whether they are few and mostly words, or mostly flow on."""
    half = len(strips) / 2
    if len(strips) <= _SHORT_CELL and sum(is_wordy(strip.text) for strip in strips) > half:
        return True
    return sum(flows(above, below) for above, below in pairwise(strips)) >= half


def flows(above: Strip, below: Strip) -> bool:
    """Whether a sentence goes on from one line to the next."""
    if above.drop_to(below) > 0.8 or not is_prose(above.text) or above.text[-1] in ".:;":
        return False
    if runs_on(above.text, below.text):
        return True
    return is_prose(below.text) and above.text.rsplit(" ", 1)[-1].isalpha()


def _wraps(above: Strip, below: Strip) -> bool:
    return -0.5 < above.drop_to(below) < LINE_GAP and runs_on(above.text, below.text)


def rejoin(strips: list[Strip]) -> list[Strip]:
    """Move a line, or a part of one, that was drawn out of turn to after what it follows.

    Edited files have such lines.
    """
    chains = [[strips[0]]]
    for before, strip in pairwise(strips):
        is_next_line = -0.5 < before.drop_to(strip) < LINE_GAP and before.shares_column(strip)
        if is_next_line or before.is_left_of(strip):
            chains[-1].append(strip)
        else:
            chains.append([strip])
    next_of = _link(chains)
    followers, ordered, done = set(next_of.values()), [], set()
    for head in sorted(range(len(chains)), key=followers.__contains__):
        link: int | None = head
        while link is not None and link not in done:
            done.add(link)
            ordered += chains[link]
            link = next_of.get(link)
    return ordered


def _link(chains: list[list[Strip]]) -> dict[int, int]:
    """For each chain that another goes on from, that other."""
    starts = sorted(range(len(chains)), key=lambda index: chains[index][0].top)
    tops = [chains[index][0].top for index in starts]
    next_of: dict[int, int] = {}
    followers: set[int] = set()
    # Where the line begins, for a chain that is the later part of one.
    margins: dict[int, float] = {}
    for index in sorted(range(len(chains)), key=lambda index: chains[index][-1].x0):
        last = chains[index][-1]
        margin = margins.get(index, last.x0) if len(chains[index]) == 1 else last.x0
        low = bisect_left(tops, last.top - 0.4 * last.height)
        high = bisect_left(tops, last.bottom + LINE_GAP * last.height)
        for other in starts[low : min(high, low + _MOST_TRIED)]:
            first = chains[other][0]
            if other == index or other in followers:
                continue
            if first.cell != last.cell or first.is_label or last.is_label:
                continue
            if abs(first.x0 - last.x1) < 0.6 * last.height and last.is_left_of(first):
                margins[other] = margin
            elif not _goes_on(last, first, margin):
                continue
            next_of[index] = other
            followers.add(other)
            break
    return next_of


def _goes_on(above: Strip, below: Strip, margin: float) -> bool:
    is_next_line = abs(below.x0 - margin) < 2 and above.drop_to(below) > -0.4
    if not is_next_line:
        return False
    full = above.x1 > below.x1 - 6 * above.height
    return runs_on(above.text, below.text) or (full and (is_prose(above.text) or margin < above.x0))
