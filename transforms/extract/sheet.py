"""Read a CSV file with a `text` column, as a spreadsheet saves it."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from gazetteers.sheets import HEADER_WITHIN, SEPARATORS, columns_found
from transforms.extract.refusal import Refusal
from transforms.extract.rows import Rows
from transforms.extract.settings import ExtractSettings
from transforms.extract.text import decode
from transforms.records.document import Document

OPENING = 1 << 16  # bytes or characters: enough to hold the header
_LINE = re.compile(r"(?!\Z)([^\r\n]*)(?:\r{0,2}\n|\r|\Z)")
_NO_SEPARATOR = "\x1f"  # in a sheet of one column, a comma is text whether it is quoted or not
_END_OF_FILE = "\x1a"


def has_text_column(opening: bytes, settings: ExtractSettings) -> bool:
    """From a file's first bytes."""
    return _find_header(decode(opening, settings.encoding, strict=False)) is not None


def read_csv(uri: str, data: bytes, settings: ExtractSettings) -> Iterator[Document]:
    """One document a row. A bad row fails alone."""
    text = decode(data, settings.encoding).removesuffix(_END_OF_FILE)
    if (found := _find_header(text[:OPENING])) is None:
        columns = columns_found(text[:OPENING])[:200]
        raise Refusal("unsupported", f'The file has no "text" column; its columns are {columns}')
    separator, header_line, header = found
    csv.field_size_limit(max(len(text), csv.field_size_limit()))
    rows, number = Rows(uri, settings), 0
    lines = islice(_lines(text), header_line, None)
    for cells in _cells(lines, separator):
        if cells != header:  # which files that were joined end to end repeat
            number += 1
            try:
                yield rows.document(f"row {number}", _fields(header, cells))
            except Refusal as refusal:
                yield rows.failed(f"row {number}", refusal)
    if not number:
        raise Refusal("empty", "The file has no rows")


def _find_header(opening: str) -> tuple[str, int, list[str]] | None:
    """The separator, the header's last line, and its cells.

    Below a row that is as wide, "text" is more likely a value: a register may list a company TEXT.
    """
    for separator in SEPARATORS:
        reader = csv.reader(_lines(opening), delimiter=separator, skipinitialspace=True)
        widest = 0
        with suppress(csv.Error):
            for cells in islice(filter(any, reader), HEADER_WITHIN):
                names = [cell.strip().lower() for cell in cells if cell.strip()]
                if "text" in names and (len(names) > widest or widest == 1 or "id" in names):
                    return (separator if cells[1:] else _NO_SEPARATOR), reader.line_num, cells
                widest = max(widest, len(names))
    return None


def _lines(text: str) -> Iterator[str]:
    return (f"{line[1]}\n" for line in _LINE.finditer(text))


def _cells(lines: Iterator[str], separator: str) -> Iterator[list[str] | None]:
    """Each row that is not empty, or None for one that is not CSV."""
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    while True:
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error:
            yield None
        else:
            if any(map(str.strip, cells)):
                yield cells


def _fields(header: list[str], cells: list[str] | None) -> dict[str, str | None]:
    if cells is None:
        raise Refusal("damaged", "The row is not CSV: a quote is left open, or is not doubled")
    named = max(index for index, name in enumerate(header, 1) if name.strip())
    if any(map(str.strip, cells[named:])):
        message = "The row has more cells than the header; put quotes around a value with a comma"
        raise Refusal("damaged", message)
    fields: dict[str, str | None] = {}
    for name, cell in zip(header, cells, strict=False):
        if name.strip():
            fields.setdefault(name.strip(), cell.strip() or None)
    return fields
