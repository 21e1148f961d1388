"""An answer as an Excel workbook. Text is only ever written as text."""

import datetime
from collections.abc import Sequence
from decimal import Decimal
from pathlib import Path
from typing import Any

from duckdb import DuckDBPyRelation
from xlsxwriter import Workbook
from xlsxwriter.worksheet import Worksheet

from pipeline.answers.sources import source_label, source_url
from pipeline.launch.errors import WrongCall
from pipeline.query.cells import is_amount, python_rows

# Excel's limits
_MOST_ROWS, _MOST_LINKS, _LONGEST_TEXT, _LONGEST_LINK = 1_048_575, 65_530, 32_767, 2_079
_FIRST_DAY = datetime.date(1900, 3, 1)
_NARROWEST, _WIDEST, _SENTENCE_WIDTH = 10, 40, 90  # characters
_OPTIONS = {"constant_memory": True, "nan_inf_to_errors": True, "use_zip64": True}
_FORMATS: dict[str, dict[str, Any]] = {
    "plain": {},
    "heading": {"bold": True, "bottom": 1},
    "sentence": {"text_wrap": True},
    "link": {"font_color": "blue", "underline": 1},
    "amount": {"num_format": "#,##0"},
    "date": {"num_format": "yyyy-mm-dd"},
    "time": {"num_format": "yyyy-mm-dd hh:mm"},
}


def write_workbook(rows: DuckDBPyRelation, path: Path, title: str, notes: Sequence[str]) -> int:
    """Gives the number of rows. The notes have a sheet of their own."""
    with Workbook(str(path), _OPTIONS | {"tmpdir": str(path.parent)}) as book:
        sheet = _Sheet(book, title, rows.columns)
        for row in python_rows(rows):
            sheet.add(row)
        sheet.finish()
        if notes:
            own = book.add_worksheet("notes")
            for place, line in enumerate("\n".join(notes).splitlines()):
                _write_text(own, place, 0, line)
    return sheet.count


class _Sheet:
    def __init__(self, book: Workbook, title: str, headings: list[str]) -> None:
        self._sheet, self._headings, self.count = book.add_worksheet(title), headings, 0
        self._widths = [len(heading) + 3 for heading in headings]  # with the filter's button
        self._formats = {
            name: book.add_format({"valign": "top"} | own) for name, own in _FORMATS.items()
        }
        for column, heading in enumerate(headings):
            _write_text(self._sheet, 0, column, heading, self._formats["heading"])

    def add(self, row: list[Any]) -> None:
        self.count += 1
        if self.count > _MOST_ROWS:
            raise WrongCall(f"A sheet holds {_MOST_ROWS:,} rows; narrow the question, or use .csv")
        cells = dict(zip(self._headings, row, strict=True))
        for column, (heading, cell) in enumerate(zip(self._headings, row, strict=True)):
            if heading == "source" and isinstance(cell, str):
                cell = self._write_source(column, cell, cells)
            elif cell is not None:
                self._write(column, heading, cell)
            self._widths[column] = max(self._widths[column], len(str(cell)) + 2)

    def finish(self) -> None:
        self._sheet.autofilter(0, 0, self.count, len(self._headings) - 1)
        self._sheet.freeze_panes(1, 0)
        for column, (heading, width) in enumerate(zip(self._headings, self._widths, strict=True)):
            widest = _SENTENCE_WIDTH if heading == "sentence" else _WIDEST
            self._sheet.set_column(column, column, min(widest, max(_NARROWEST, width)))

    def _write(self, column: int, heading: str, cell: Any) -> None:
        place, formats = (self.count, column), self._formats
        if isinstance(cell, bool):
            self._sheet.write_boolean(*place, cell, formats["plain"])
        elif isinstance(cell, int | float | Decimal):
            self._sheet.write_number(
                *place, cell, formats["amount" if is_amount(heading) else "plain"]
            )
        elif isinstance(cell, datetime.datetime):
            self._sheet.write_datetime(*place, cell, formats["time"])
        elif isinstance(cell, datetime.date) and cell >= _FIRST_DAY:
            self._sheet.write_datetime(*place, cell, formats["date"])
        else:
            format = formats["sentence" if heading == "sentence" else "plain"]
            _write_text(self._sheet, *place, str(cell), format)

    def _write_source(self, column: int, uri: str, cells: dict[str, Any]) -> str:
        """Gives the text that the cell shows: a link's is short, and otherwise it is the path."""
        url = source_url(uri, cells.get("page"))
        if not url or self.count > _MOST_LINKS or len(url) > _LONGEST_LINK:
            self._write(column, "source", uri)
            return uri
        # XlsxWriter takes "file://" for a Windows path, and leaves the scheme in capitals alone.
        url, label = url.replace("file://", "FILE://", 1), source_label(uri, cells.get("record_id"))
        self._sheet.write_url(self.count, column, url, self._formats["link"], _unmarked(label))
        return label


def _write_text(sheet: Worksheet, row: int, column: int, text: str, format: Any = None) -> None:
    sheet.write_string(row, column, _unmarked(text)[:_LONGEST_TEXT], format)


def _unmarked(text: str) -> str:
    """XlsxWriter would copy "<r>…</r>" into the file as XML."""
    return f" {text}" if text.startswith("<r>") else text
