"""The one loader of the word lists in `lists/`.

A list has an entry a line, and comments after "#". A line may go on with "|" and marks, which put
the entry in a smaller class, and then with "=" and another spelling. Each file explains its marks.

    Proprietary | private = pty

The lists at the top of the folder give the gazetteer tags. Those in `rules/` serve rules.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

SHIPPED = Path(__file__).with_name("lists")
HONORIFICS, LEGAL_FORMS = "pers_desig", "comp_desig"


class Listed(NamedTuple):
    entry: str
    marks: tuple[str, ...]
    spelling: str


@cache
def read_list(name: str) -> tuple[Listed, ...]:
    """The lines of a list such as "rules/exchanges", in order."""
    return tuple(map(_parse, _shipped_lines(name)))


def entries(name: str, *marks: str) -> list[str]:
    """The entries that have any of these marks, or else all of them, as they are written."""
    found = [line.entry for line in read_list(name) if not marks or set(marks) & set(line.marks)]
    if not found:
        raise KeyError(f"No entry of the list {name} has one of the marks {marks}")
    return found


def word_set(name: str, *marks: str) -> frozenset[str]:
    """`entries` in lower case."""
    return frozenset(entry.lower() for entry in entries(name, *marks))


def is_plain_word(word: str) -> bool:
    """Whether this, in lower case, is in a small dictionary of English."""
    return word in _dictionary("common.scowl")


def is_english(word: str) -> bool:
    """A plain word, or a rarer one such as "keystone"."""
    return is_plain_word(word) or word in _dictionary("rules/uncommon.scowl")


def any_of(words: Iterable[str]) -> str:
    """A pattern that matches any of these words or phrases, the longest first."""
    longest_first = sorted(words, key=lambda word: (-len(word), word))
    patterns = (r"\s".join(map(re.escape, word.split())) for word in longest_first)
    return f"(?:{'|'.join(patterns)})"


def tag_lists(pattern: str = "*") -> Iterator[tuple[str, list[str]]]:
    """The name and the entries of each list that gives a tag, or of those that fit a glob."""
    for path in sorted(SHIPPED.glob(f"{pattern}.txt")):
        lines = (line for line in _shipped_lines(path.stem) if "| untagged" not in line)
        yield path.stem, [line.partition(" |")[0] for line in lines]


def lines_of(text: str) -> list[str]:
    """The lines of a list, without blank ones and comments."""
    return [line for line in map(str.strip, text.splitlines()) if line and line[0] != "#"]


@cache
def _dictionary(name: str) -> frozenset[str]:
    return frozenset(_shipped_lines(name))


def _shipped_lines(name: str) -> list[str]:
    return lines_of((SHIPPED / f"{name}.txt").read_text(encoding="utf-8"))


def _parse(line: str) -> Listed:
    entry, _, rest = line.partition(" |")
    marks, _, spelling = rest.partition("=")
    return Listed(entry, tuple(marks.split()), spelling.strip())
