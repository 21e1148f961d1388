"""Print a table as Markdown, as the docs show it."""

from collections.abc import Iterable, Sequence

Cells = Sequence[object]


def print_table(header: Cells, rows: Iterable[Cells], *, text_columns: int = 1) -> None:
    """The first columns hold text, and the rest figures. Each row is printed once it is known."""
    _print_row(header)
    print("|" + "---|" * text_columns + "--:|" * (len(header) - text_columns))
    for row in rows:
        _print_row(row)


def _print_row(cells: Cells) -> None:
    print("".join("| " if cell == "" else f"| {cell} " for cell in cells) + "|", flush=True)
