"""An answer as a table that fits a terminal; or, if it cannot, as a list of its rows."""

import io
import shutil
import sys
from collections.abc import Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from duckdb import DuckDBPyRelation
from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

from pipeline.answers.questions import Question
from pipeline.answers.sources import source_label
from pipeline.console import counted, harmless
from pipeline.query.cells import is_amount, python_rows

_PIPED_WIDTH, _LONGEST_CELL = 10_000, 700
_LONGEST_WORD, _GAP = 18, 2  # a longer word may be broken


class _Column(NamedTuple):
    heading: str
    cells: list[str]
    is_number: bool
    least: int  # the width at which no word is broken
    most: int  # and no line


def tabulate(rows: DuckDBPyRelation, question: Question | None, limit: int) -> str:
    """A question has its chief columns, and its source. `limit` is 0 for all the rows."""
    if question:
        rows = rows.select(f"{question.shown}, source, record_id, page")
    headings, found = rows.columns, list(python_rows(rows.limit(limit + 1) if limit else rows))
    if not found:
        return "No rows."
    last = counted(len(found), "row") + "."
    if 0 < limit < len(found):
        found.pop()
        last = f"The first {limit:,}. --limit 0 prints all the rows, and --output saves them."
    if question:
        headings, found = headings[:-2], [[*row[:-3], source_label(*row[-3:])] for row in found]
    by_column = zip(headings, zip(*found, strict=True), strict=True)
    columns = [_column(heading, cells) for heading, cells in by_column]

    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else _PIPED_WIDTH
    if question and _spare(columns, width) < 0 <= _spare(columns[:-1], width):
        columns, last = columns[:-1], f"{last} A wider window shows the sources too."
    drawn = _as_table(columns, width) if _spare(columns, width) >= 0 else _as_list(columns)
    return f"{drawn}\n\n{last}"


def _column(heading: str, values: Sequence[Any]) -> _Column:
    cells, heading = [_shown(heading, value) for value in values], harmless(heading)
    is_number = any(isinstance(value, int | float | Decimal) for value in values)
    texts = [heading.replace("_", " "), *cells]
    word = max((cell_len(word) for text in texts for word in text.split()), default=1)
    return _Column(heading, cells, is_number, min(word, _LONGEST_WORD), max(map(cell_len, texts)))


def _shown(heading: str, value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, int | float) and is_amount(heading):
        return f"{value:,.15g}"
    text = harmless(" ".join(str(value).split()))
    return text if len(text) <= _LONGEST_CELL else f"{text[:_LONGEST_CELL]}…"


def _spare(columns: Sequence[_Column], width: int) -> int:
    return width + _GAP - sum(column.least + _GAP for column in columns)


def _as_table(columns: Sequence[_Column], width: int) -> str:
    """The columns that lack least get what they lack, and the others share the rest."""
    spare, widths = _spare(columns, width), [column.least for column in columns]
    by_want = sorted(range(len(columns)), key=lambda at: columns[at].most - columns[at].least)
    for done, at in enumerate(by_want):
        more = min(columns[at].most - columns[at].least, spare // (len(columns) - done))
        widths[at], spare = widths[at] + more, spare - more

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
    for column, own in zip(columns, widths, strict=True):
        heading = column.heading if len(column.heading) <= own else column.heading.replace("_", " ")
        table.add_column(
            Text(heading),
            justify="right" if column.is_number else "left",
            overflow="fold",
            width=own,
        )
    for cells in zip(*(column.cells for column in columns), strict=True):
        table.add_row(*map(Text, cells))
    drawn = io.StringIO()
    Console(file=drawn, width=width + _GAP, color_system=None).print(table)
    return "\n".join(map(str.rstrip, drawn.getvalue().splitlines()))


def _as_list(columns: Sequence[_Column]) -> str:
    indent = max(len(column.heading) for column in columns) + _GAP
    return "\n\n".join(
        "\n".join(f"{own.heading:{indent}}{own.cells[row]}" for own in columns if own.cells[row])
        for row in range(len(columns[0].cells))
    )
