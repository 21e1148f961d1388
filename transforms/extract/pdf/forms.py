"""Put a form's blocks where they stand on the page: its values are often drawn after all of its labels."""

from bisect import bisect_left

from transforms.extract.pdf.breaks import LINE
from transforms.extract.pdf.cells import FAR
from transforms.extract.pdf.runs import Run
from transforms.extract.wording import runs_on


def sort_form(runs: list[Run], breaks: list[str]) -> list[Run]:
    """Row by row, from the left. A cell's blocks stay together, and are sorted in the same way within it."""
    blocks = _blocks(runs, breaks)
    firsts = [block[0] for block in blocks]
    corners = [
        run.cell[:2] if run.cell and run.cell[3] - run.cell[1] < FAR / 2 else (run.x0, run.top) for run in firsts
    ]
    rows = _level([top for _, top in corners], firsts)
    lines = _level([run.top for run in firsts], firsts)
    order = sorted(range(len(blocks)), key=lambda i: (rows[i], corners[i][0], lines[i], firsts[i].x0))
    return [run for index in order for run in blocks[index]]


def _blocks(runs: list[Run], breaks: list[str]) -> list[list[Run]]:
    """Lines under each other are one value, unless each has a label of its own beside it."""
    labels = sorted((run for run in runs if run.is_label and run.text[0] != "("), key=lambda run: run.top)
    tops = [label.top for label in labels]

    def is_labelled(run: Run) -> bool:
        near = bisect_left(tops, run.top - run.height)
        return any(label.is_left_of(run) for label in labels[near : near + 8])

    blocks: list[list[Run]] = []
    for run, gap in zip(runs, breaks, strict=True):
        above = blocks[-1][-1] if gap == LINE else None
        under = above is not None and above.cell == run.cell and above.shares_column(run)
        if above and under and (runs_on(above.text, run.text) or not (is_labelled(above) and is_labelled(run))):
            blocks[-1].append(run)
        else:
            blocks.append([run])
    return blocks


def _level(tops: list[float], runs: list[Run]) -> list[float]:
    """Give tops that lie within about half a line of each other one value."""
    levelled, row = list(tops), float(-FAR)
    for index in sorted(range(len(tops)), key=tops.__getitem__):
        if tops[index] > row + 0.6 * runs[index].height:
            row = tops[index]
        levelled[index] = row
    return levelled
