"""Tokens with their offsets, and the kind of white space before each."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import IntEnum
from functools import lru_cache
from itertools import count
from unicodedata import normalize

import numpy as np
import regex
from numpy.typing import DTypeLike, NDArray

_PLAIN_WORD = r"[A-Za-z][a-z]{1,40}+(?=[ \n,)]|\.\s)"
_WEB_ADDRESS = r'(?:https?://|www\.)[^\s<>"“”]{0,300}[\w/]'
_EMAIL_ADDRESS = r"\w[\w.+-]{0,63}+@[\w-]{1,63}+(?:\.[\w-]{1,63}+){1,5}"
# "U.S" and "S.à", with their last dot if they have one.
_DOTTED_INITIALS = r"\p{L}(?:\.\p{L}(?![\p{L}\p{M}\d])){1,5}+\.?"
_JOINED_CAPITALS = r"\p{Lu}{1,4}+&\p{Lu}{1,4}+s?(?![\p{L}\p{M}\d])"  # "R&D", which holds no initial
_PUNCTUATED_NUMBER = r"\d{1,20}+(?:[.,]\d{1,20}+){1,6}"
_NUMBER_BEFORE_WORD = r"\d{1,4}+(?=\p{Lu}\p{Ll}{2})"  # "41Hamilton Street"
_POSSESSIVE = r"['’][sS](?![\p{L}\d])"
_RULE_OR_LEADER = r"[._=*…–—-]{3,200}+"
_MARK = r"[^\s\p{Cf}\p{Cc}]"

_WORD_START = r"[\p{L}\d]"
_TRADE_MARK_OR_FOOTNOTE = r"(?<=\p{Ll}{3})(?:[TS]M\b|\d)"  # "VeldraTM", "Limited1"
_INNER_CAPITAL_OR_DIGIT = rf"(?!{_TRADE_MARK_OR_FOOTNOTE})[\d\p{{Lu}}]"
_OTHER_LETTER = r"[\p{Ll}\p{Lo}\p{Lm}\p{Lt}\p{M}]"
_ACROSS_INVISIBLE = r"\p{Cf}{1,8}+[\p{L}\d]"
_INNER_APOSTROPHE = r"(?<=\b\p{L})['’](?=\p{L}{2})"  # "O'Hare"
_WORD_GOES_ON = f"{_OTHER_LETTER}|{_INNER_CAPITAL_OR_DIGIT}|{_ACROSS_INVISIBLE}|{_INNER_APOSTROPHE}"
_WORD = f"{_WORD_START}(?:{_WORD_GOES_ON}){{0,63}}+"

_KINDS_OF_TOKEN = (
    _PLAIN_WORD,  # most words: tried first for speed
    _WEB_ADDRESS,
    _EMAIL_ADDRESS,
    _DOTTED_INITIALS,
    _JOINED_CAPITALS,
    _PUNCTUATED_NUMBER,
    _NUMBER_BEFORE_WORD,
    _POSSESSIVE,
    _WORD,
    _RULE_OR_LEADER,
    _MARK,
)
_TOKEN = regex.compile(f"({'|'.join(_KINDS_OF_TOKEN)})")
_INVISIBLE = regex.compile(r"\p{Cf}")
_TRADE_MARKS = regex.compile(r"[™℠®]+(\w)?")
_LINE_END = regex.compile(r"\r{0,3}+\n|[\r\v\x85\u2028]")


class Gap(IntEnum):
    """What parts a token from the one before it."""

    NONE = 0
    SPACE = 1
    LINE = 2
    BLOCK = 3  # a blank line, a page break, or the start of the text


@dataclass(frozen=True, slots=True, eq=False)
class Tokens:
    """A text's tokens, as columns: `text[starts[i]:ends[i]] == words[i]`."""

    words: list[str]
    starts: NDArray[np.int64]
    ends: NDArray[np.int64]
    gaps: NDArray[np.uint8]
    distinct: list[str] = field(init=False)  # a fifth as many, so questions are put to these
    numbers: NDArray[np.intp] = field(init=False)  # of each token's word, among those

    def __post_init__(self) -> None:
        seen: dict[str, int] = {}
        firsts = np.fromiter(map(seen.setdefault, self.words, count()), np.intp, len(self))
        is_first = firsts == np.arange(len(self))
        object.__setattr__(self, "distinct", list(seen))
        object.__setattr__(self, "numbers", is_first.cumsum()[firsts] - 1)

    def __len__(self) -> int:
        return len(self.words)

    def each(self, question: Callable[[str], object], dtype: DTypeLike = bool) -> NDArray:
        """For each token, the answer for its word."""
        return np.fromiter(map(question, self.distinct), dtype, len(self.distinct))[self.numbers]

    def covering(self, start: int, end: int) -> tuple[int, int]:
        """The half-open range of tokens that overlap these characters."""
        first = self.ends.searchsorted(start, "right")
        after = self.starts.searchsorted(end, "left")
        return int(first), int(after)


def tokenize(text: str) -> Tokens:
    """Split text into words, numbers, addresses and marks, none over a few hundred characters."""
    parts = _TOKEN.split(text)  # gap, word, gap, word, ..., gap
    edges = np.fromiter(map(len, parts), np.int64, len(parts)).cumsum()
    gaps = np.fromiter(map(_gap, parts[:-1:2]), np.uint8, len(parts) // 2)
    gaps[:1] = Gap.BLOCK
    return Tokens(parts[1::2], edges[:-1:2], edges[1::2], gaps)


def tidy(text: str) -> str:
    """Text as a name has it: `plain`, and without trade mark signs."""
    if not text.isascii():
        text = _TRADE_MARKS.sub(lambda mark: f" {mark[1]}" if mark[1] else "", text)
    return plain(text)


def plain(text: str) -> str:
    """Undo ligatures, drop invisible characters and part the words by single spaces."""
    if not text.isascii():
        text = normalize("NFKC", _INVISIBLE.sub("", text))
    return " ".join(text.split())


@lru_cache(maxsize=1024)
def _gap(space: str) -> int:
    line_ends = len(_LINE_END.findall(space))
    if line_ends > 1 or "\f" in space or "\u2029" in space:
        return Gap.BLOCK
    if line_ends:
        return Gap.LINE
    return Gap.SPACE if _INVISIBLE.sub("", space) else Gap.NONE
