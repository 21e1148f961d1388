"""Find candidates: strings of capitalised words that hold "and" or "&".

As in the paper, "of" and determiners may stand between the words. Unlike it, we also take commas, several
conjunctions, and lines in capitals or title case. Each token is written as one letter, so that the grammar of a
candidate is a regular expression and a whole document is searched in one pass.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from gazetteers import tags
from gazetteers.plurals import stem
from gazetteers.tagger import Memo, lookup_key
from gazetteers.tokens import Gap, Tokens
from gazetteers.wordlists import HONORIFICS, LEGAL_FORMS, word_set

Kind = Literal["word", "link", "comma", "conjunction"]

_DOTTED = (
    word_set(HONORIFICS, "dotted")
    | word_set(LEGAL_FORMS, "dotted")
    | word_set("rules/abbreviations", "in_names")
)
# W capitalised, S capitalised and may take a dot, F a legal form that may follow a comma, L lower case, N number,
# H hyphen, P possessive, D dot, C comma, A "and", M "&", O "of", T determiner, X other. A token that touches the one
# before it is in lower case. After a blank line, W and S become B and E, and all else X.
_LETTERS = {
    "and": "A", "of": "O", "the": "T", "an": "T", ",": "C", ".": "D", "'s": "P", "'": "P", "-": "H", "/": "H",
    **dict.fromkeys(map(lookup_key, _DOTTED), "S"),
    **dict.fromkeys(word_set(LEGAL_FORMS, "after_comma"), "F"),
}  # fmt: skip
_TAIL = rb"(?:[hm][wsflnoat]|h[WS]|[wsflnp]|(?<=[SsEFf])d|cF)*+"
_WORD = rb"(?:[Nn]?[wsf]|[WSF])" + _TAIL
_BETWEEN = rb"(?:c?[AM]T?|cT?|OT?|T)?"
_STRETCH = re.compile(rb"(?:[BE]%b|%b)(?:%b%b)*+" % (_TAIL, _WORD, _BETWEEN, _WORD))
_PART = re.compile(
    rb"(?P<word>[BE]%b|%b)|(?P<conjunction>c?[AM])|(?P<comma>c)|(?P<link>[OT])" % (_TAIL, _WORD)
)
_NUMBERED = re.compile(
    rb"N(?<=[WB]N)([AM]W)N"
)  # in "Stage 1 and Stage 2", each number belongs to its word
_CONJUNCTION = re.compile(rb"[AM]")
_BLOCK_START = np.frombuffer(bytes(b"BBEX"[b"WFS".find(letter)] for letter in range(256)), np.uint8)


@dataclass(frozen=True, slots=True)
class Word:
    """A word of a candidate. "Non-Executive", "R&D", "Mr." and "Veldra’s" are each one word of several tokens."""

    kind: Kind
    text: str
    start: int  # in characters
    end: int
    first: int  # its first and last tokens
    last: int
    bits: int
    lead: str  # the stems of its first and last parts
    head: str
    opens_line: bool


def _letter(word: str) -> int:
    if word in ("&", "a"):
        return ord("M" if word == "&" else "T")
    letter = _LETTERS.get(lookup_key(word))
    if letter and not (letter in "SF" and word.islower() and word != "plc"):
        return ord(letter)
    if word != word.lower() and word[0].isalnum() and "@" not in word and "/" not in word:
        return ord("S" if len(word) == 1 else "W")
    return ord("L" if word.isalpha() else "N" if word[0].isdigit() else "X")


_letter_of = Memo(_letter).__getitem__


def spell(tokens: Tokens) -> bytes:
    """One letter for each token."""
    letters = np.frombuffer(bytearray(map(_letter_of, tokens.words)), np.uint8)
    letters[tokens.gaps == Gap.NONE] += ord("a") - ord("A")
    blocks = tokens.gaps == Gap.BLOCK
    letters[blocks] = _BLOCK_START[letters[blocks]]
    return _NUMBERED.sub(rb"n\1n", letters.tobytes())


def find_stretches(
    text: str, tokens: Tokens, bits: NDArray[np.uint32], letters: bytes
) -> list[list[Word]]:
    """Every longest candidate. Its ends may hold stray words, such as a heading above it."""
    spans = (stretch.span() for stretch in _STRETCH.finditer(letters))
    return [
        _words(text, tokens, bits, letters, start, end)
        for start, end in spans
        if end - start > 2 and _CONJUNCTION.search(letters, start, end)
    ]


def text_of(words: Sequence[Word]) -> str:
    """The words, one space apart."""
    return " ".join([word.text for word in words])


def _words(
    text: str, tokens: Tokens, bits: NDArray[np.uint32], letters: bytes, start: int, end: int
) -> list[Word]:
    starts, ends = tokens.starts[start:end].tolist(), tokens.ends[start:end].tolist()
    gaps, own_bits = tokens.gaps[start:end].tolist(), bits[start:end].tolist()
    parts = tokens.words[start:end]
    words = []
    for match in _PART.finditer(letters[start:end]):
        kind: Kind = match.lastgroup  # type: ignore[assignment]
        first, last = match.start(), match.end() - 1
        if kind == "conjunction":
            first = last  # without the comma of ", and"
        head, merged = last, own_bits[first]
        if last > first:
            while head > first and not parts[head][0].isalnum():
                head -= 1
            merged = own_bits[head] & ~tags.CONTINUES | own_bits[first] & (
                tags.CONTINUES | tags.ORG_NAME
            )
        words.append(
            Word(
                kind, text[starts[first] : ends[last]], starts[first], ends[last], start + first, start + last,
                merged, stem(parts[first]), stem(parts[head]), gaps[first] >= Gap.LINE,
            )
        )  # fmt: skip
    return words
