"""Read a user's file of corrections. docs/parties.md has its format."""

from dataclasses import astuple, dataclass
from difflib import get_close_matches

from gazetteers.sheets import columns_found, decode, find_columns, heading, read_limited, read_sheet
from gazetteers.wordlists import read_list
from models.facts.questions import RELATIONS, STATUSES
from transforms.names.keys import name_key

SAME, DIFFERENT, NO_NAME, WRONG = "same", "different", "not a name", "wrong"
_FACTS = (*STATUSES, "position", *RELATIONS, "trade", "holding")
_MOST_FAULTS = 10  # that a refusal lists


def _spellings(mark: str) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for line in read_list("rules/correction_words"):
        if mark in line.marks:
            found.setdefault(line.spelling or line.entry, []).append(line.entry)
    return found


def _meanings(spellings: dict[str, list[str]]) -> dict[str, str]:
    return {heading(word): meaning for meaning, words in spellings.items() for word in words}


_COLUMNS = _spellings("heading")
_KIND_OF = _meanings(_spellings("kind"))
_FACT_OF = _meanings(_spellings("fact")) | {fact: fact for fact in _FACTS}


@dataclass(frozen=True, slots=True)
class Correction:
    """A cell that was left empty is ""."""

    line: int
    kind: str
    name: str
    other: str
    file: str
    other_file: str
    fact: str
    detail: str

    @property
    def wording(self) -> str:
        """What it says, wherever in the file it stands."""
        return "|".join(astuple(self)[1:])


def read_corrections(path: str) -> list[Correction]:
    """Raises ValueError, with the numbers of the lines at fault, if the file is unusable."""
    try:
        return _read(decode(read_limited(path)))
    except ValueError as error:
        raise ValueError(f"Cannot use the corrections {path}: {error}.") from error


def _read(text: str) -> list[Correction]:
    sheet = read_sheet(text, lambda cells: {"kind", "name"} <= find_columns(cells, _COLUMNS).keys())
    if sheet is None:
        raise ValueError(
            f'it needs the columns "correction" and "name". Columns found: {columns_found(text)}'
        )
    columns = find_columns(sheet.header, _COLUMNS)
    _check_header(sheet.header, columns)
    corrections, faults = [], []
    for line, cells in sheet.rows:
        if cells == sheet.header:
            continue
        try:
            if any(cells[len(sheet.header) :]):
                raise ValueError("has more cells than the header; put quotes around a comma")
            own = {field: cells[columns[field]] if field in columns else "" for field in _COLUMNS}
            corrections.append(_correction(line, own))
        except ValueError as error:
            faults.append(f"line {line} {error}")
    if len(faults) > _MOST_FAULTS:
        faults[_MOST_FAULTS:] = [f"and {len(faults) - _MOST_FAULTS:,} more"]
    if faults:
        raise ValueError(";\n".join(faults))
    return corrections


def _check_header(header: list[str], columns: dict[str, int]) -> None:
    """Other columns are the user's own, but a mistyped "file" would make a line hold everywhere."""
    missing = [word for field in _COLUMNS.keys() - columns.keys() for word in _COLUMNS[field]]
    for place, cell in enumerate(header):
        nearest = get_close_matches(cell.lower(), missing, n=1, cutoff=0.75)
        if nearest and place not in columns.values():
            raise ValueError(f"the column {cell!r} is unknown; did you mean {nearest[0]!r}?")


def _correction(line: int, cells: dict[str, str]) -> Correction:
    kind = _KIND_OF.get(heading(cells["kind"]))
    if kind is None:
        kinds = ", ".join(map(repr, (SAME, DIFFERENT, NO_NAME, WRONG)))
        raise ValueError(f"has the correction {cells['kind']!r}, which is none of {kinds}")
    if not name_key(cells["name"]):
        raise ValueError("has no name")
    unused = {WRONG: ["other file"], NO_NAME: ["other", "other file", "fact", "detail"]}
    for field in unused.get(kind, ["fact", "detail"]):
        if cells[field]:
            raise ValueError(f"fills in {field!r}, which {kind!r} does not take")
    if kind in (SAME, DIFFERENT) and not name_key(cells["other"]):
        raise ValueError(f"says {kind!r}, but has no other name")
    is_one_name = name_key(cells["name"]) == name_key(cells["other"])
    if kind == DIFFERENT and is_one_name and cells["file"] == cells["other file"]:
        raise ValueError("says that a name differs from itself; give the file of one of the two")
    fact = _FACT_OF.get(heading(cells["fact"]), "")
    if kind == WRONG and not fact:
        raise ValueError(f"has the fact {cells['fact']!r}, which is none of {', '.join(_FACTS)}")
    name, other, file, other_file = (cells[own] for own in ("name", "other", "file", "other file"))
    return Correction(line, kind, name, other, file, other_file, fact, cells["detail"])
