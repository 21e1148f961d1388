"""Decide what parts each strip from the next.

It is a tab, a line break, or the blank line that no name may cross.
"""

from itertools import pairwise

from transforms.extract.pdf.strips import Strip
from transforms.extract.wording import (
    Look,
    is_officer,
    is_prose,
    is_signed,
    is_wordy,
    look,
    runs_on,
)

TAB, LINE, BLOCK = "\t", "\n", "\n\n"
_PARAGRAPH_GAP = 0.75  # in heights, as are the next two
_DOUBLE_SPACING = 1.6
_SIGNATURE_GAP = 3.0


def find_breaks(strips: list[Strip]) -> list[str]:
    """What comes before each strip. The first opens a block."""
    breaks, line_start, paired = [BLOCK], strips[0], False
    for before, strip in pairwise(strips):
        # A person beside a position is one mention, even across a table's rule, unless one of them
        # has a partner.
        officer = is_officer(before.text, strip.text)
        beside = before.is_left_of(strip)
        taken = paired and not (look(before.text) is Look.PERSON and beside)  # or it was a heading
        neighbours = officer and not taken and before.x1 <= strip.x0
        if before.is_label or strip.is_label:
            breaks.append(BLOCK)
        elif beside:
            breaks.append(_across(before, strip, neighbours))
        else:
            breaks.append(_down(line_start, before, strip, neighbours))
        paired = (officer or paired) and breaks[-1] != BLOCK and not beside
        line_start = line_start if beside else strip
    return breaks


def _across(left: Strip, right: Strip, neighbours: bool) -> str:
    if left.cell == right.cell and right.x0 - left.x1 < 0.8 * left.height:
        return " "
    if not (is_wordy(left.text) and is_wordy(right.text)):
        return TAB  # a row of figures stays one line
    if neighbours:
        return TAB
    near = left.cell == right.cell and right.x0 - left.x1 < 2 * left.height
    return TAB if near and _goes_on(left, right) else BLOCK


def _down(line_start: Strip, above: Strip, below: Strip, neighbours: bool) -> str:
    drop = above.drop_to(below)
    if drop < -0.6:  # back up the page, to the next cell or column
        return LINE if drop > -5 and neighbours else BLOCK
    if below.opens_row and not (
        neighbours or is_signed(above.text, below.text) or _wraps(above, below)
    ):
        return BLOCK
    if above.cell != below.cell:
        return LINE if drop < 1 and neighbours else BLOCK
    if not above.shares_column(below):
        # From the end of a line to the start of the next, which in a table is another row.
        wraps = line_start.shares_column(below) and _goes_on(above, below)
        figures = not (is_wordy(above.text) and is_wordy(below.text))
        return LINE if drop < _PARAGRAPH_GAP and (wraps or figures or neighbours) else BLOCK
    if drop < _PARAGRAPH_GAP:
        return LINE
    if drop < _SIGNATURE_GAP and is_signed(above.text, below.text):
        return LINE
    if drop < _DOUBLE_SPACING and (_is_unfinished(above, below) or runs_on(above.text, below.text)):
        return LINE
    return BLOCK


def _wraps(above: Strip, below: Strip) -> bool:
    return above.shares_column(below) and runs_on(above.text, below.text)


def _goes_on(before: Strip, after: Strip) -> bool:
    return is_prose(before.text) or runs_on(before.text, after.text)


def _is_unfinished(above: Strip, below: Strip) -> bool:
    is_full = above.x1 >= below.x1 - 6 * above.height
    return is_full and is_prose(above.text) and above.text[-1] not in ".:;!?”"
