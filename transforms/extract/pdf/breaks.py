"""Decide what parts each run from the next: a tab, a line break, or the blank line that no name may cross."""

from itertools import pairwise

from transforms.extract.pdf.runs import Run
from transforms.extract.pdf.wording import Look, is_prose, is_wordy, look, runs_on

TAB, LINE, BLOCK = "\t", "\n", "\n\n"
_PARAGRAPH_GAP = 0.75  # in heights, as are the next two
_DOUBLE_SPACING = 1.6
_SIGNATURE_GAP = 3.0


def find_breaks(runs: list[Run]) -> list[str]:
    """What comes before each run. The first opens a block."""
    breaks, line_start = [BLOCK], runs[0]
    for before, run in pairwise(runs):
        beside = before.is_left_of(run)
        breaks.append(_across(before, run) if beside else _down(line_start, before, run))
        if not beside:
            line_start = run
    return breaks


def sort_form(runs: list[Run], breaks: list[str]) -> list[Run]:
    """Put a form's blocks where they stand on the page: its values are often drawn after all of its labels."""
    blocks: list[list[Run]] = []
    for run, gap in zip(runs, breaks, strict=True):
        if gap == LINE and run.cell == blocks[-1][-1].cell and blocks[-1][-1].shares_column(run):
            blocks[-1].append(run)
        else:
            blocks.append([run])
    blocks.sort(key=lambda block: block[0].top)
    rows: list[tuple[float, float, int]] = []
    for index, (first, *_) in enumerate(blocks):
        if first.cell and first.cell[3] - first.cell[1] < 10_000:
            rows.append((first.cell[1], first.cell[0], index))
        else:
            rows.append((first.top, first.x0, index))
    # Blocks that begin within half a line of each other are one row, read from the left.
    keys, row_top = {}, -1e9
    for top, x0, index in sorted(rows):
        first = blocks[index][0]
        if top > row_top + 0.6 * first.height:
            row_top = top
        keys[index] = (row_top, x0, _line_of(blocks, index), first.x0)
    return [run for index in sorted(keys, key=keys.__getitem__) for run in blocks[index]]


def _line_of(blocks: list[list[Run]], index: int) -> float:
    """The top of a block's line, shared with the blocks just before it that are level with it."""
    first = blocks[index][0]
    level = (block[0].top for block in blocks[max(index - 8, 0) : index + 1])
    return min(top for top in level if top >= first.top - 0.5 * first.height)


def _across(left: Run, right: Run) -> str:
    if left.is_label or right.is_label:
        return BLOCK
    if left.cell == right.cell and right.x0 - left.x1 < 0.8 * left.height:
        return " "
    if not (is_wordy(left.text) and is_wordy(right.text)):
        return TAB  # a row of figures stays one line
    if _is_officer(left, right):
        return TAB
    near = left.cell == right.cell and right.x0 - left.x1 < 2 * left.height
    return TAB if near and (is_prose(left.text) or runs_on(left.text, right.text)) else BLOCK


def _down(line_start: Run, above: Run, below: Run) -> str:
    if above.is_label or below.is_label:
        return BLOCK
    drop = above.drop_to(below)
    if drop < -0.6:  # back up the page, to the next cell or column
        return LINE if drop > -5 and above.x1 <= below.x0 and _is_officer(above, below) else BLOCK
    if above.cell != below.cell:
        return LINE if drop < 1 and above.x1 <= below.x0 and _is_officer(above, below) else BLOCK
    if not above.shares_column(below):
        # From the end of a line to the start of the next, which in a table is another row.
        wraps = line_start.shares_column(below) and (is_prose(above.text) or runs_on(above.text, below.text))
        figures = not (is_wordy(above.text) and is_wordy(below.text))
        neighbours = above.x1 <= below.x0 and _is_officer(above, below)
        return LINE if drop < _PARAGRAPH_GAP and (wraps or figures or neighbours) else BLOCK
    if drop < _PARAGRAPH_GAP:
        return LINE
    if drop < _SIGNATURE_GAP and look(above.text) is Look.PERSON and look(below.text) is Look.ROLE:
        return LINE
    unfinished = is_prose(above.text) and above.text[-1] not in ".:;!?”" and above.x1 >= below.x1 - 6 * above.height
    return LINE if drop < _DOUBLE_SPACING and (unfinished or runs_on(above.text, below.text)) else BLOCK


def _is_officer(one: Run, other: Run) -> bool:
    """A person beside a position is one mention, even across a table's rule."""
    return {look(one.text), look(other.text)} == {Look.PERSON, Look.ROLE}
