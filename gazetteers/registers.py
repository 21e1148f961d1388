"""Lists of companies and their codes: ASX's and the SEC's as downloaded, or a user's own CSV."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import regex

from gazetteers.sheets import Sheet, columns_found, decode, find_columns, read_limited, read_sheet
from gazetteers.wordlists import LEGAL_FORMS, any_of, entries, word_set

_COLUMNS = {column: entries("rules/register_headings", column) for column in ("name", "code")}
_LEGAL_FORM = any_of(word_set(LEGAL_FORMS, "usual", "dotted"))
_CODE = re.compile(r"(?=.*[A-Z]|\d{3}$)[A-Z\d]{3,6}")
# The SEC's notes after a name. "A/S" and "CULLEN/FROST" are no notes.
_SLASH = r"[/\\]"
_SHORT_NOTES = rf"(?:\s*{_SLASH}\s*(?:[A-Z]{{2,3}}|[a-z]{{2}}))+\s*{_SLASH}?"  # "/DE/", "/ADR"
_ENCLOSED_NOTE = rf"\s*{_SLASH}[\w ]{{2,12}}{_SLASH}"  # "/NEW YORK/"
_LONE_SLASH = rf"\s*{_SLASH}"
_AFTER_LEGAL_FORM = rf"(?<=\b(?i:{_LEGAL_FORM})\.?)"
_STATE = rf"{_AFTER_LEGAL_FORM}\s*(?:/[\w ]+|\(\w\w\))"  # "INC. / Delaware", "INC (DE)"
_FILING_TAG = regex.compile(f"{_SHORT_NOTES}$|{_ENCLOSED_NOTE}$|{_LONE_SLASH}$|{_STATE}$")
_TRAILING_ARTICLE = re.compile(r"\s*(?:\(the\)|, the)$", re.IGNORECASE)
_STRAY_STOP = re.compile(r"(?<!\.\w)\.$")  # but "S.A." keeps its own
_WHOLE_NAME = rf".+? (?:{any_of(word_set(LEGAL_FORMS, 'usual'))}|TRUST \d)"
_TWO_NAMES = re.compile(rf"({_WHOLE_NAME}) (?:AND|&) (\S+ {_WHOLE_NAME})", re.IGNORECASE)
_LONGEST_NAME = 300


@dataclass(frozen=True, slots=True, eq=False)
class Register:
    """Pairs of a company's name and its code, in the order of the files and their rows."""

    companies: tuple[tuple[str, str], ...] = ()

    @classmethod
    def load(cls, paths: Sequence[str]) -> "Register":
        """Read local or remote files. An unusable one is a ValueError with its name and cause."""
        companies: list[tuple[str, str]] = []
        for path in paths:
            try:
                companies += _read(decode(read_limited(str(path))))
            except ValueError as error:
                raise ValueError(f"Cannot use the register {path}: {error}.") from error
        return cls(tuple(dict.fromkeys(companies)))

    @property
    def names(self) -> tuple[str, ...]:
        """Each name once."""
        return tuple(dict.fromkeys(name for name, _ in self.companies))


def _read(text: str) -> list[tuple[str, str]]:
    sheet = _read_json(text) if re.match(r"\s*(?:\{|\[\s*[{\]])", text) else _read_csv(text)
    columns = find_columns(sheet.header, _COLUMNS)
    if len(columns) < len(_COLUMNS):
        raise _no_columns(", ".join(map(repr, sheet.header[:20])) or "none")
    companies = [
        (name, cells[columns["code"]])
        for _, cells in sheet.rows
        if cells[columns["code"]] and cells != sheet.header
        for name in _names(cells[columns["name"]])
    ]
    if not companies:
        found = ", ".join(map(repr, sheet.header))
        raise ValueError(f"no row has both a name and a code. Columns found: {found}")
    return companies


def _read_csv(text: str) -> Sheet:
    sheet = read_sheet(text, lambda cells: len(find_columns(cells, _COLUMNS)) == len(_COLUMNS))
    sheet = sheet or _read_without_header(text)
    if not sheet:
        raise _no_columns(columns_found(text))
    for line, cells in sheet.rows:
        if any(cells[len(sheet.header) :]):  # its code would be read from the wrong cell
            raise ValueError(
                f"line {line} has more cells than the header; put quotes around a name with a comma"
            )
    return sheet


def _read_without_header(text: str) -> Sheet | None:
    """ASX's classic list with its top cut off: a name, then a code."""
    sheet = read_sheet(text, _is_name_and_code)
    if not sheet or not all(_CODE.fullmatch(cells[1]) for _, cells in sheet.rows):
        return None
    top_cell = columns_found(text).split(", ")[0].strip("'\"")
    if top_cell[:8] != sheet.header[0][:8]:  # a header that we don't know
        return None
    rows = [(1, sheet.header), *sheet.rows]
    return Sheet(["name", "code"], [(line, cells[:2]) for line, cells in rows])


def _is_name_and_code(cells: list[str]) -> bool:
    return len(cells) > 1 and " " in cells[0] and bool(_CODE.fullmatch(cells[1]))


def _read_json(text: str) -> Sheet:
    try:
        content = json.loads(text)
        if isinstance(content, dict) and "fields" in content:
            content = [dict(zip(content["fields"], row, strict=True)) for row in content["data"]]
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise ValueError(
            f"it is not whole, valid JSON in one of the SEC's layouts ({error})"
        ) from error
    records = list(content.values()) if isinstance(content, dict) else content
    if not all(isinstance(record, dict) for record in records):
        return Sheet(list(content) if isinstance(content, dict) else [], [])
    header = list(dict.fromkeys(key for record in records[:100] for key in record))
    rows = [[str(record.get(key) or "").strip() for key in header] for record in records]
    return Sheet(header, [(0, cells) for cells in rows])


def _names(cell: str) -> Iterator[str]:
    """A row's name as a text would write it; two, where a row stands for two stapled entities."""
    if len(cell) > _LONGEST_NAME:
        raise ValueError(
            f"the name {cell[:40]!r}... runs on for {len(cell)} characters; is a quote left open?"
        )
    name = cell
    for ending in (_FILING_TAG, _STRAY_STOP, _TRAILING_ARTICLE, _STRAY_STOP):
        name = ending.sub("", name)
    if pair := _TWO_NAMES.fullmatch(name):
        yield from pair.groups()
    elif name:
        yield name


def _no_columns(found: str) -> ValueError:
    return ValueError(
        'it needs a column of names (such as "Company name") '
        f'and one of codes (such as "Code" or "Ticker"). Columns found: {found}'
    )
