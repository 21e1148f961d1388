"""The word lists in `words.toml`."""

import tomllib
from importlib.resources import files

_DATA = tomllib.loads((files("transforms.resolve") / "words.toml").read_text(encoding="utf-8"))

SPELLINGS: dict[str, str] = _DATA["spellings"]
FIELDS: dict[str, list[str]] = _DATA["fields"]


def entries(name: str) -> list[str]:
    """A list's entries in order: parted by commas if it has any, or else by spaces."""
    text = _DATA["lists"][name]
    return [" ".join(entry.split()) for entry in text.split("," if "," in text else None) if entry.strip()]


def word_set(*names: str) -> frozenset[str]:
    """The entries of these lists together."""
    return frozenset(entry for name in names for entry in entries(name))


def any_of(*names: str) -> str:
    """A pattern that matches any entry of these lists."""
    longest_first = sorted(word_set(*names), key=lambda entry: (-len(entry), entry))
    return "(?:" + "|".join(longest_first).replace(" ", r"\s") + ")"
