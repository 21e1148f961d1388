"""Read a watch list: a name or a code a line, or a table with a column of either."""

from gazetteers.sheets import decode, find_columns, heading, read_limited, read_sheet
from gazetteers.wordlists import entries, lines_of

_COLUMNS = {column: entries("rules/register_headings", column) for column in ("code", "name")}
_COLUMNS["name"] += ["party", "person", "names", "companies", "watch", "watch list"]
_COLUMNS["code"] += ["codes", "tickers", "party id"]
_HEADINGS = {heading(word) for words in _COLUMNS.values() for word in words} - {"asx"}
_HEADER_WITHIN = 3  # lines of a list


def read_watch_list(path: str) -> list[list[str]]:
    """For each line, its code and its name. Raises ValueError, with the cause."""
    try:
        watched = _read(decode(read_limited(path)))
        if not watched:
            raise ValueError("it has no names")
    except ValueError as error:
        raise ValueError(f"Cannot use the watch list {path}: {error}.") from error
    return watched


def _read(text: str) -> list[list[str]]:
    if sheet := read_sheet(text, _is_header):
        columns = find_columns(sheet.header, _COLUMNS).values()
        rows = ([cells[column] for column in columns if cells[column]] for _, cells in sheet.rows)
        return [row for row in rows if row and not _is_header(row)]
    lines = [line.strip(' ,;\t"').replace('""', '"') for line in lines_of(text)]
    top = enumerate(lines[:_HEADER_WITHIN])
    header = next((place for place, line in top if heading(line) in _HEADINGS), -1)
    return [[line] for line in lines[header + 1 :] if line]


def _is_header(cells: list[str]) -> bool:
    """Of a table. One column is read as a list, where a comma belongs to its name."""
    return sum(map(bool, cells)) > 1 and not _HEADINGS.isdisjoint(map(heading, cells))
