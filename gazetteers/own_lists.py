"""Read a user's folders of word lists.

A file's name gives its tag: `loc.txt`, `Loc.mines.csv`, `given_names.tsv`.
"""

import csv
import io
from collections.abc import Iterator
from pathlib import PurePosixPath

import regex

from gazetteers import files, tags
from gazetteers.sheets import decode
from gazetteers.wordlists import lines_of

_BITS = {
    name.lower(): 1 << bit for bit, name in enumerate(tags.NAMES) if 1 << bit != tags.CONTINUES
}
_BITS["orgname"] |= tags.ORG
_BITS["region"] |= tags.LOC
_ALIASES = {
    **dict.fromkeys(("location", "place"), "loc"),
    **dict.fromkeys(("organisation", "organization", "company", "companies"), "orgname"),
    **dict.fromkeys(("surname", "lastname"), "familyname"),
    "firstname": "givenname",
    "position": "comppos",
}
_HEADINGS = frozenset(
    ("name", "entry", "entries", "term", "word", "companyname", "organisationname", "placename")
)
_ABOUT_THE_LISTS = regex.compile(
    r"[._~]|(readme|licen[cs]e|notice|thumbs\.db|desktop\.ini)", regex.IGNORECASE
)


def read_folder(folder: str) -> Iterator[tuple[int, list[str]]]:
    """The bits and the entries of each list in a user's folder, local or remote.

    Raises ValueError naming the cause.
    """
    root = files.absolute(folder)
    if not files.is_folder(root):
        raise ValueError(f"The gazetteer folder {folder} does not exist, or is not a folder")
    paths = [path for path in files.find(root) if not _is_aside(path.removeprefix(root))]
    if not paths:
        raise ValueError(
            f"The gazetteer folder {folder} holds no lists: add a file such as org.txt or loc.csv"
        )
    for path in paths:
        try:
            yield _read_list(PurePosixPath(path), files.read_bytes(path))
        except (ValueError, OSError, csv.Error) as error:
            raise ValueError(f"Cannot use the word list {path}: {error}") from error


def _is_aside(path: str) -> bool:
    return any(_ABOUT_THE_LISTS.match(part) for part in path.split("/") if part)


def _read_list(path: PurePosixPath, data: bytes) -> tuple[int, list[str]]:
    bits = bits_for(path.name)
    if bits is None:
        known = ", ".join(name for name in tags.NAMES if name.lower() in _BITS)
        raise ValueError(
            f"its name must start with a tag, as in org.txt or loc.mines.csv. The tags are {known}"
        )
    if path.suffix.lower() not in (".txt", ".csv", ".tsv", ""):
        raise ValueError("save it as .txt, .csv or .tsv")
    text = decode(data)
    is_table = path.suffix.lower() in (".csv", ".tsv") or regex.search(r"\S *\t *\S", text)
    entries = _name_column(text, bits) if is_table else lines_of(text)
    if not entries:
        raise ValueError("it has no entries")
    # A user's own organisations are whole names, not head words.
    if bits & tags.ORG:
        bits |= tags.ORG_NAME
    return bits, entries


def bits_for(name: str) -> int | None:
    """The tag that a file's name or a heading starts with, ignoring case, spacing and a plural."""
    words = regex.findall(r"[a-z]+", name.lower().partition(".")[0])
    for count in (2, 1):
        joined = "".join(words[:count])
        for form in (joined, joined.removesuffix("s")):
            if bits := _BITS.get(_ALIASES.get(form, form)):
                return bits
    return None


def _name_column(text: str, bits: int) -> list[str]:
    """A table's entries: the column under a heading such as "name", or else its only column."""
    tables = [_rows(text, separator) for separator in "\t;|,"]
    headed = [found for rows in tables if (found := _find_heading(rows, bits))]
    if not headed:
        return _only_column(tables)
    width, column, rows = max(headed, key=lambda found: found[0])
    if width == 1:  # nothing parts columns, so a comma belongs to its name
        return ["\t".join(row) for row in rows]
    return [row[column] for row in rows if len(row) > column and row[column]]


def _find_heading(rows: list[list[str]], bits: int) -> tuple[int, int, list[list[str]]] | None:
    """The width of the header, the column with the best heading, and the rows below it."""
    for number, row in enumerate(rows[:20]):
        ranks = [_heading_rank(cell, bits) for cell in row]
        if any(ranks):
            return len(row), ranks.index(max(ranks)), rows[number + 1 :]
    return None


def _only_column(tables: list[list[list[str]]]) -> list[str]:
    """The cells of a text, read once with each separator, in which none finds a second column."""
    for rows in tables:
        for row in rows:
            if sum(map(bool, row)) > 1:
                raise ValueError(
                    f"it has several columns, as in {row}: "
                    'head the one to use "name", or save it as .txt'
                )
    narrowest = min(tables, key=lambda rows: sum(len(cell) for row in rows for cell in row))
    return [cell for row in narrowest for cell in row if cell]


def _rows(text: str, separator: str) -> list[list[str]]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    rows = ([cell.strip() for cell in row] for row in reader)
    return [row for row in rows if any(row) and not row[0].startswith("#")]


def _heading_rank(cell: str, bits: int) -> int:
    """2 for a heading like "Name", 1 for one that repeats the tag, like "Company", and else 0."""
    word = regex.sub(r"[\s_-]", "", cell.lower())
    forms = (word, word.removesuffix("s"))
    if _HEADINGS.intersection(forms):
        return 2
    return int(any(_BITS.get(_ALIASES.get(form, form), 0) & bits for form in forms))
