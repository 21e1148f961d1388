"""Tokens with their offsets, and the kind of white space before each."""

from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from unicodedata import normalize

import numpy as np
import regex
from numpy.typing import NDArray

_TOKEN = regex.compile(
    r"""(
      [A-Za-z]{1,40}+(?=[ \n,)]|\.\s)(?<!\b[A-Za-z](?=\.))  # most words: tried first for speed
    | (?:https?://|www\.)[^\s<>"“”]{0,300}[\w/]
    | \w[\w.+-]{0,63}+@[\w-]{1,63}+(?:\.[\w-]{1,63}+){1,5}
    | (?:\p{L}\.){2,6}(?!\p{Ll})                            # dotted initials keep their last dot
    | \d{1,20}+(?:[.,]\d{1,20}+){1,6}
    | \d{1,4}+(?=\p{Lu}\p{Ll}{2})                           # "41Hamilton Street"
    | ['’][sS](?![\p{L}\d])
    | (?:[Mm]a?c|[\p{L}\d])                                 # a word, which ends
      (?: (?<!\p{Ll}{3})[\d\p{Lu}] | [\p{Ll}\p{Lo}\p{Lm}\p{Lt}\p{M}]  # before the mark in "Limited1"
        | \p{Cf}{1,8}+[\p{L}\d] | (?<=\b\p{L})['’](?=\p{L}{2}) ){0,63}+
    | [._=*…–—-]{3,200}+                                    # rules and leaders
    | [^\s\p{Cf}\p{Cc}]
    )""",
    regex.VERBOSE,
)
_INVISIBLE = regex.compile(r"\p{Cf}")
_LINE_END = regex.compile(r"\r*\n|[\r\v\x85\u2028]")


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

    def __len__(self) -> int:
        return len(self.words)

    def covering(self, start: int, end: int) -> tuple[int, int]:
        """The half-open range of tokens that overlap these characters."""
        return int(self.ends.searchsorted(start, "right")), int(
            self.starts.searchsorted(end, "left")
        )


def tokenize(text: str) -> Tokens:
    """Split text into words, numbers, addresses and marks. No token is longer than a few hundred characters."""
    parts = _TOKEN.split(text)  # gap, word, gap, word, ..., gap
    edges = np.fromiter(map(len, parts), np.int64, len(parts)).cumsum()
    gaps = np.fromiter(map(_gap, parts[:-1:2]), np.uint8, len(parts) // 2)
    gaps[:1] = Gap.BLOCK
    return Tokens(parts[1::2], edges[:-1:2], edges[1::2], gaps)


def tidy(text: str) -> str:
    """Undo ligatures, drop invisible characters and make each run of white space one space."""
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
