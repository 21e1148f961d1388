"""What the user knows about documents: a metadata file, and the extra fields of input rows."""

import io
import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath
from unicodedata import normalize

from gazetteers.sheets import (
    Sheet,
    columns_found,
    decode,
    find_column,
    find_columns,
    read_limited,
    read_sheet,
)
from gazetteers.wordlists import entries
from transforms.dates import problem, readings, shown_order
from transforms.records.document import Document, GivenLine
from transforms.records.facts import Facts

_HEADINGS = "rules/metadata_headings"
_FACTS = {name: entries(_HEADINGS, name) for name in ("issuer", "ticker", "date", "title")}
_FILE = entries(_HEADINGS, "file")


@dataclass(frozen=True, slots=True, eq=False)
class Metadata:
    """The rows of a metadata file, by the file or record that each names."""

    rows: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    path: str = ""

    @classmethod
    def load(cls, path: str | None) -> "Metadata":
        """Read a CSV or Parquet file.

        Raises ValueError, naming the file and the cause, if it is unusable.
        """
        if path is None:
            return cls()
        try:
            data = read_limited(str(path))
            sheet = _read_parquet(data) if data.startswith(b"PAR1") else _read_csv(decode(data))
            return cls(_index(sheet), str(path))
        except ValueError as error:
            raise ValueError(f"Cannot use the metadata file {path}: {error}.") from error

    def row(self, uri: str, record_id: str | None = None) -> Mapping[str, str]:
        """The row that names this record, or else the longest ending of this path."""
        line = self.line(uri, record_id, None)
        return line.fields if line else {}

    def line(self, uri: str, record_id: str | None, earlier: GivenLine | None) -> GivenLine | None:
        """A document that this file does not name keeps the line that it had from another."""
        for key in _keys(uri, record_id) if self.rows else ():
            if key in self.rows:
                return GivenLine(self.path, self.rows[key])
        return earlier if earlier and earlier.file != self.path else None

    def line_of(self, document: Document) -> GivenLine | None:
        return self.line(document.uri, document.record_id, document.given)

    def given(self, document: Document) -> dict[str, str]:
        """All that the user says of a document. The file wins over the input row."""
        line = self.line_of(document)
        return {**_by_field(document.metadata), **(line.fields if line else {})}


def overrule(read: Facts, given: Mapping[str, str]) -> Facts:
    """Put what the user gives in place of what was read.

    A date that cannot be used is passed through, with why.
    """
    rest = {name: value for name, value in given.items() if name not in _FACTS}
    date = read.date
    if "date" in given:
        days = readings(given["date"])
        if len(days) == 1:
            date = days[0]
        elif date not in days:
            date = None
            rest |= {"date": given["date"], "date_error": problem(given["date"], days)}
    issuer, ticker, title = (
        given.get(name, getattr(read, name)) for name in ("issuer", "ticker", "title")
    )
    return replace(read, issuer=issuer, ticker=ticker, date=date, title=title, metadata=rest)


def _by_field(row: Mapping[str, str]) -> dict[str, str]:
    """A row with our names for the fields that fill columns. An empty one says nothing."""
    if not row:
        return {}
    header = list(row)
    names = {header[column]: name for name, column in find_columns(header, _FACTS).items()}
    return {
        names.get(name, name): value.strip() if name in names else value
        for name, value in row.items()
        if name not in names or value.strip()
    }


def _read_csv(text: str) -> Sheet:
    sheet = read_sheet(
        text, lambda cells: sum(map(bool, cells)) > 1 and find_column(cells, _FILE) is not None
    )
    if not sheet:
        raise _no_file_column(columns_found(text))
    return sheet


def _read_parquet(data: bytes) -> Sheet:
    import pyarrow as pa
    import pyarrow.parquet as pq

    def spell(value: object) -> str:
        if isinstance(value, list | dict):
            return json.dumps(value, default=str)
        return "" if value is None else str(value).strip()

    try:
        table = pq.read_table(io.BytesIO(data))
    except (pa.ArrowException, OSError) as error:
        raise ValueError(f"it is damaged Parquet ({error})") from error
    rows = [list(map(spell, row.values())) for row in table.to_pylist()]
    return Sheet(table.column_names, list(enumerate(rows, 1)))


def _index(sheet: Sheet) -> dict[str, Mapping[str, str]]:
    file = find_column(sheet.header, _FILE)
    if file is None:
        raise _no_file_column(", ".join(map(repr, sheet.header)))
    date = find_column(sheet.header, _FACTS["date"])
    order = None if date is None else shown_order(cells[date] for _, cells in sheet.rows)
    names = list(sheet.header)
    for name, column in find_columns(sheet.header, _FACTS).items():
        names[column] = name
    rows: dict[str, Mapping[str, str]] = {}
    for line, cells in sheet.rows:
        if not cells[file] or cells == sheet.header:
            continue
        if any(cells[len(names) :]):
            raise ValueError(
                f"row {line} has more cells than the header; put quotes around a value with a comma"
            )
        row = {
            name: cell
            for column, (name, cell) in enumerate(zip(names, cells, strict=False))
            if name and cell and column != file
        }
        if "date" in row:
            days = readings(row["date"])
            if not days or (len(days) > 1 and order is None):
                raise ValueError(f"in row {line}, {problem(row['date'], days)}")
            row["date"] = days[order if order and len(days) > 1 else 0].isoformat()
        if rows.setdefault(_path_key(cells[file]), row) != row:
            raise ValueError(
                f"row {line} names {cells[file]!r} again with other values; "
                "add its folder to tell them apart"
            )
    if not rows:
        raise ValueError(f"no row names a document in the column {sheet.header[file]!r}")
    return rows


def _keys(uri: str, record_id: str | None) -> Iterator[str]:
    if record_id is not None:
        yield _path_key(record_id)
    parts = _path_key(uri).split("/")
    endings = ["/".join(parts[first:]) for first in range(len(parts))]
    yield from endings
    yield from (ending.removesuffix(PurePosixPath(ending).suffix) for ending in endings)


def _path_key(path: str) -> str:
    plain = normalize("NFC", path).casefold().replace("\\", "/")
    return plain.removeprefix("file://").removeprefix("./")


def _no_file_column(found: str) -> ValueError:
    return ValueError(
        'it needs a column "file" that names each document, and others beside it. '
        f"Columns found: {found}"
    )
