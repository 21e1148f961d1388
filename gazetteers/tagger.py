"""Tag tokens from word lists.

A word is looked up once and remembered, and multi-word entries are tried only where one can start.
Every entry that matches sets its tags, so "Queensland" stays a place inside a longer name;
CONTINUES follows the longest match.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Self, TypeVar
from unicodedata import combining, normalize

import numpy as np
from numpy.typing import NDArray

from gazetteers import tags
from gazetteers.own_lists import bits_for, read_folder
from gazetteers.tokens import Gap, Tokens, plain, tidy, tokenize
from gazetteers.wordlists import tag_lists

_OPENS = 1 << 31  # never leaves this module: some multi-word entry starts with this word
_ANY_CASE = tags.COMP_POS | tags.OF | tags.DET | tags.COMMON
_PERSON = tags.GIVEN_NAME | tags.FAMILY_NAME
_NO_ACRONYM = tags.COMMON | tags.PERS_DESIG | tags.COMP_DESIG
_SAME = {
    "&": "and",
    "ltd": "limited",
    "’": "'",
    "’s": "'s",
    "–": "-",
    "‐": "-",
    "mt": "mount",
    "saint": "st",
}
_LONGEST_ACRONYM = 5
_LONGEST_ENTRY = 24  # tokens
_REMEMBERED = 200_000

Value = TypeVar("Value")


class Memo(dict[str, Value]):
    """A function of a word that remembers its recent answers. Twice as fast as `lru_cache`."""

    def __init__(self, function: Callable[[str], Value]) -> None:
        self._function = function

    def __missing__(self, word: str) -> Value:
        if len(self) >= _REMEMBERED:
            self.clear()
        value = self[word] = self._function(word)
        return value


def _with_last_dot(word: str) -> str:
    """Dotted initials as the lists spell them: "U.S." for "U.S"."""
    return f"{word}." if word[-2:-1] == "." and word[0].isalpha() else word


def _lookup_key(word: str) -> str:
    if not word.isascii():
        word = "".join(letter for letter in normalize("NFKD", plain(word)) if not combining(letter))
    word = _with_last_dot(word).casefold()
    return _SAME.get(word, word)


lookup_key = Memo(_lookup_key).__getitem__
"""A word as it is looked up: without case or accents, and with "&" as "and"."""


def _shipped_lists() -> list[tuple[int, list[str]]]:
    return [(bits_for(name) or 0, entries) for name, entries in tag_lists()]


def _shape_bits(word: str, listed: int) -> int:
    """The tags that a word has for its digits and capitals, given those it has from the lists."""
    if any(map(str.isdigit, word)):
        return tags.ALPHA_NUM if any(map(str.isalpha, word)) and word.isalnum() else 0
    if not word.isupper():
        return 0
    if len(word) == 1:
        return tags.INITIAL
    if word[1] == ".":
        return tags.INITIAL | tags.ABBREV
    if len(word) > _LONGEST_ACRONYM or listed & _NO_ACRONYM:
        return 0
    return 0 if len(word) > 3 and listed & _PERSON else tags.ABBREV


class Gazetteers:
    """The shipped word lists, and any of a user's own."""

    def __init__(self, lists: Iterable[tuple[int, list[str]]]) -> None:
        self._words: dict[str, int] = {}
        self._acronyms: dict[str, int] = {}  # "US" and "AIM" must not match "Us" and "Aim"
        # By look-up keys parted by spaces. The mere start of an entry has 0.
        self._phrases: dict[str, int] = {}
        self._openers: set[str] = set()
        for bits, entries in lists:
            self._add(bits, entries)
        self._bits = Memo(self._look_up)

    @classmethod
    def load(cls, folders: Sequence[str] = (), organisations: Iterable[str] = ()) -> Self:
        """Load the shipped lists, the lists in each folder, and whole names of organisations."""
        own = [found for folder in folders for found in read_folder(folder)]
        if names := list(organisations):
            own.append((tags.ORG | tags.ORG_NAME, names))
        return cls([*_shipped_lists(), *own]) if own else cls._shipped()

    @classmethod
    @cache
    def _shipped(cls) -> Self:
        return cls(_shipped_lists())

    def tag(self, tokens: Tokens) -> NDArray[np.uint32]:
        """The bits of `gazetteers.tags` for each token."""
        bits = tokens.each(self._bits.__getitem__, np.uint32)
        openers = np.flatnonzero(bits[:-1] >= _OPENS).tolist()
        bits &= _OPENS - 1
        gaps = tokens.gaps.tobytes()
        covered = 0
        for start in openers:
            matches = self._phrases_at(tokens.words, gaps, start)
            for end, found in matches:
                bits[start:end] = bits[start:end] & (_OPENS - 1 - tags.INIT_CAPPED) | found
            if matches and start >= covered:
                covered = matches[-1][0]
                bits[start + 1 : covered] |= tags.CONTINUES
        return bits

    def _phrases_at(self, words: list[str], gaps: bytes, start: int) -> list[tuple[int, int]]:
        """The end and the bits of each multi-word entry that starts here, shortest first."""
        matches = []
        key = lookup_key(words[start])
        for index in range(start + 1, min(len(words), start + _LONGEST_ENTRY)):
            if gaps[index] == Gap.BLOCK:
                break
            if words[index] in ".," and self._is_optional(words, index):
                continue
            key = f"{key} {lookup_key(words[index])}"
            found = self._phrases.get(key)
            if found is None:
                break
            if words[start].islower():
                found &= _ANY_CASE
            elif words[index].islower() and words[index][0].isalpha():
                found &= _ANY_CASE | tags.ORG | tags.ORG_NAME
            if found:
                matches.append((index + 1, found))
        return matches

    def _is_optional(self, words: Sequence[str], index: int) -> bool:
        """Whether writers put this stop or comma in or leave it out: "St. Kilda", "Harl, Inc"."""
        if words[index] == ".":
            return len(words[index - 1]) <= 2 or self._is_legal_form(words[index - 1])
        return index + 1 < len(words) and self._is_legal_form(words[index + 1])

    def _is_legal_form(self, word: str) -> bool:
        bits = self._words.get(lookup_key(word), 0) | self._acronyms.get(word, 0)
        return bool(bits & tags.COMP_DESIG)

    def _look_up(self, word: str) -> int:
        key = lookup_key(word)
        bits = self._words.get(key, 0) | self._acronyms.get(_with_last_dot(word), 0)
        if word.islower() and word[0].isalpha():
            may_be_legal_form = not bits & tags.COMMON and len(word) > 2
            bits &= (_ANY_CASE | tags.COMP_DESIG) if may_be_legal_form else _ANY_CASE
        bits |= _shape_bits(word, bits)
        has_capital = not word.islower() and word != word.lower()
        if has_capital and not bits & tags.PAPER_TAGS and key != "and":
            bits |= tags.INIT_CAPPED
        if key in self._openers and (not word.islower() or f"{key} " in self._openers):
            bits |= _OPENS
        return bits

    def _add(self, bits: int, entries: list[str]) -> None:
        words = self._words
        for entry in entries:
            if entry.isalpha() and entry.isascii() and not entry.isupper():  # nearly all of them
                key = entry.lower()
                key = _SAME.get(key, key)
                words[key] = words.get(key, 0) | bits
            else:
                self._add_tokens(bits, entry)

    def _add_tokens(self, bits: int, entry: str) -> None:
        is_plain = entry.isascii() and entry.replace(" ", "").isalpha()
        written = entry.split() if is_plain else tokenize(tidy(entry)).words
        parts = [
            part
            for at, part in enumerate(written)
            if part not in ".," or not self._is_optional(written, at)
        ]
        if len(parts) > 1 and parts[-1] == ".":
            parts.pop()
        if len(parts) == 1:
            word = parts[0]
            is_acronym = word.isupper() and len(word.replace(".", "")) <= _LONGEST_ACRONYM
            if is_acronym and not bits & _PERSON:
                table, key = self._acronyms, _with_last_dot(word)
            else:
                table, key = self._words, _lookup_key(word)
            table[key] = table.get(key, 0) | bits
        elif 1 < len(parts) <= _LONGEST_ENTRY:
            key = _lookup_key(parts[0])
            self._openers.add(key)
            if bits & _ANY_CASE:
                self._openers.add(f"{key} ")  # with the space, it opens one in lower case too
            for part in parts[1:]:
                key = f"{key} {_lookup_key(part)}"
                self._phrases.setdefault(key, 0)
            self._phrases[key] |= bits
