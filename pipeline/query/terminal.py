"""An answer as a table that fits a terminal."""

import io
import shutil
import sys
from decimal import Decimal
from typing import Any

from duckdb import DuckDBPyRelation
from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from pipeline.answers.questions import Question
from pipeline.answers.sources import source_label
from pipeline.console import counted, harmless
from pipeline.query.cells import is_amount, python_rows

_PIPED_WIDTH, _LONGEST_CELL = 10_000, 500


def tabulate(rows: DuckDBPyRelation, question: Question | None, limit: int) -> str:
    """A question has its chief columns, and its source. `limit` is 0 for all the rows."""
    if question:
        rows = rows.select(f"{question.shown}, source, record_id, page")
    found = list(python_rows(rows.limit(limit + 1) if limit else rows))
    if not found:
        return "No rows."
    headings, is_cut = rows.columns, 0 < limit < len(found)
    if question:
        headings = headings[:-2]
        found = [[*row[:-3], source_label(*row[-3:])] for row in found]
    found = found[:limit] if is_cut else found

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for heading, cells in zip(headings, zip(*found, strict=True), strict=True):
        is_number = any(isinstance(cell, int | float | Decimal) for cell in cells)
        table.add_column(
            Text(harmless(heading.replace("_", " ") if question else heading)),
            justify="right" if is_number else "left",
            overflow="fold",
            # A date or a number is never broken.
            min_width=max(
                len(_shown(heading, cell)) * (not isinstance(cell, str)) for cell in cells
            ),
        )
    for row in found:
        table.add_row(*(Text(_shown(*pair)) for pair in zip(headings, row, strict=True)))
    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else _PIPED_WIDTH
    drawn = io.StringIO()
    Console(file=drawn, width=width, color_system=None).print(table, crop=False)
    last = counted(len(found), "row")
    if is_cut:
        last = f"The first {last}. --limit 0 prints them all, and --output saves them."
    return "\n".join([*map(str.rstrip, drawn.getvalue().splitlines()), "", last])


def _shown(heading: str, cell: Any) -> str:
    if cell is None:
        return ""
    if isinstance(cell, int | float) and is_amount(heading):
        return f"{cell:,.15g}"
    text = harmless(" ".join(str(cell).split()))
    return text if len(text) <= _LONGEST_CELL else f"{text[:_LONGEST_CELL]}…"
