"""Tables as a spreadsheet saves them: any usual separator, a title above the header, empty rows."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from gazetteers import files

MAX_BYTES = 256 * 2**20
SEPARATORS = ",;\t|"
HEADER_WITHIN = 30  # rows
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")

Row = tuple[int, list[str]]  # a line number, and the cells there


@dataclass(frozen=True, slots=True)
class Sheet:
    """A header, and the rows below it, each at least as long."""

    header: list[str]
    rows: list[Row]


def read_limited(path: str) -> bytes:
    """A local or remote file's content. Raises ValueError with the cause."""
    try:
        if files.size(path) > MAX_BYTES:
            raise ValueError(f"it is larger than the limit of {MAX_BYTES // 2**20} MB")
        return files.read_bytes(path)
    except FileNotFoundError:
        raise ValueError("there is no such file") from None
    except OSError as error:
        raise ValueError(f"it cannot be read ({error.strerror or error})") from error


def decode(data: bytes) -> str:
    """The text of a file in one of the encodings that spreadsheets write."""
    if data.startswith(_WORKBOOKS):
        raise ValueError("it is a workbook or an archive; save it as CSV")
    text = files.to_text(data)
    if "\0" in text:
        raise ValueError("it is not text; save it as CSV in UTF-8")
    return text


def heading(cell: str) -> str:
    """A column's name without its case, spaces and punctuation."""
    return re.sub(r"[\W_]+", "", cell.casefold())


def find_column(header: Sequence[str], names: Sequence[str]) -> int | None:
    """The column with the first of these names that the header has."""
    headings = [heading(cell) for cell in header]
    return next((headings.index(name) for name in map(heading, names) if name in headings), None)


def find_columns(header: Sequence[str], names: Mapping[str, Sequence[str]]) -> dict[str, int]:
    """`find_column` for each field, without the fields that have none."""
    columns = {field: find_column(header, names[field]) for field in names}
    return {field: column for field, column in columns.items() if column is not None}


def read_sheet(text: str, is_header: Callable[[list[str]], bool]) -> Sheet | None:
    """The table below the first row that `is_header` accepts under some separator, or None."""
    for separator in SEPARATORS:
        rows = _rows(text, separator)
        for _, header in islice(rows, HEADER_WITHIN):
            if is_header(header):
                padded = [(line, cells + [""] * (len(header) - len(cells))) for line, cells in rows]
                return Sheet(header, padded)
    return None


def columns_found(text: str) -> str:
    """What looks most like the header of a file that was refused, for the message."""
    top = (cells for separator in SEPARATORS for _, cells in islice(_rows(text, separator), 5))
    widest = max(([cell for cell in cells if cell] for cells in top), key=len, default=[])
    return ", ".join(repr(cell[:40]) for cell in widest[:20]) or "none, as it is empty"


def _rows(text: str, separator: str) -> Iterator[Row]:
    lines = io.StringIO(re.sub(r"\r+\n?", "\n", text))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    try:
        for cells in reader:
            cells = [" ".join(cell.split()) for cell in cells]
            if any(cells):
                yield reader.line_num, cells
    except csv.Error as error:
        raise ValueError(
            f"near line {reader.line_num} it is not CSV; is a quote left open? ({error})"
        ) from error
