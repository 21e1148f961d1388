"""Find candidates: stretches of capitalised words that hold "and" or "&".

As in the paper, "of" and determiners may stand between the words. Unlike it, we also take commas,
several conjunctions, and lines in capitals or title case. Each token is written as one letter, so
that the grammar of a candidate is a regular expression and a document is searched in one pass.

    W  a capitalised word                      A  "and"           H  a hyphen or a slash
    S  one that may take a dot                 M  "&"             P  a possessive
    F  a legal form that may follow a comma    O  "of"            D  a dot
    L  a lower-case word                       T  a determiner    C  a comma
    N  a number                                X  anything else

The letter of a token that touches the one before it is in lower case. After a blank line, W and F
become B, S becomes E, and all else X, so that a stretch can start there but never go on.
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
_LETTERS = {
    "and": "A", "of": "O", "the": "T", "an": "T",
    ",": "C", ".": "D", "'s": "P", "'": "P", "-": "H", "/": "H",
    **dict.fromkeys(map(lookup_key, _DOTTED), "S"),
    **dict.fromkeys(word_set(LEGAL_FORMS, "after_comma"), "F"),
}  # fmt: skip
_AFTER_BLANK_LINE = {"W": "B", "F": "B", "S": "E"}
_BLOCK_START = np.array(
    [ord(_AFTER_BLANK_LINE.get(chr(letter), "X")) for letter in range(256)], np.uint8
)

# What may follow the first token of a word.
_COMPOUND = "[hm][wsflnoat]"  # "Non-executive", "R&D"
_BROKEN_COMPOUND = "h[WS]"  # "Non- Executive"
_TOUCHING = "[wsflnp]"  # "Limited1", "Veldra’s"
_OWN_DOT = "(?<=[SsEFf])d"  # "Mr."
_LEGAL_FORM = "cF"  # "Veldra, Inc"
_TAIL = f"(?:{_COMPOUND}|{_BROKEN_COMPOUND}|{_TOUCHING}|{_OWN_DOT}|{_LEGAL_FORM})*+"

_CAPITALISED = "[WSF]"
_AFTER_NUMBER_OR_MARK = "[Nn]?[wsf]"  # "29Metals", "(Veldra"
_WORD = f"(?:{_AFTER_NUMBER_OR_MARK}|{_CAPITALISED}){_TAIL}"
_FIRST_WORD = f"[BE]{_TAIL}|{_WORD}"

# What may stand between two words.
_AND = "[AM]"
_COMMA, _OF, _THE = "c", "O", "T"
_CONJUNCTION = f"{_COMMA}?{_AND}"
_BETWEEN = f"(?:{_CONJUNCTION}{_THE}?|{_COMMA}{_THE}?|{_OF}{_THE}?|{_THE})?"

_STRETCH = re.compile(f"(?:{_FIRST_WORD})(?:{_BETWEEN}{_WORD})*+".encode())
_PART = re.compile(
    f"(?P<word>{_FIRST_WORD})|(?P<conjunction>{_CONJUNCTION})"
    f"|(?P<comma>{_COMMA})|(?P<link>[{_OF}{_THE}])".encode()
)
_ANY_AND = re.compile(_AND.encode())
# In "Stage 1 and Stage 2", each number belongs to its word.
_NUMBERED = re.compile(f"N(?<=[WB]N)({_AND}W)N".encode())

# A word of several tokens has the bits of its head, and these of its first token.
_FROM_FIRST_TOKEN = tags.CONTINUES | tags.ORG_NAME


@dataclass(frozen=True, slots=True)
class Word:
    """A word of a candidate. "Non-Executive", "R&D", "Mr." and "Veldra’s" have several tokens."""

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


def _letter(word: str) -> str:
    if word == "&":
        return "M"
    if word == "a":
        return "T"
    letter = _LETTERS.get(lookup_key(word))
    lacks_its_capital = letter in ("S", "F") and word.islower() and word != "plc"
    if letter and not lacks_its_capital:
        return letter
    is_address = "@" in word or "/" in word
    if word != word.lower() and word[0].isalnum() and not is_address:
        return "S" if len(word) == 1 else "W"
    if word.isalpha():
        return "L"
    return "N" if word[0].isdigit() else "X"


_letter_of = Memo(lambda word: ord(_letter(word))).__getitem__


def spell(tokens: Tokens) -> bytes:
    """One letter for each token."""
    letters = tokens.each(_letter_of, np.uint8)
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
        if end - start > 2 and _ANY_AND.search(letters, start, end)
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
            merged = (own_bits[head] & ~tags.CONTINUES) | (own_bits[first] & _FROM_FIRST_TOKEN)
        word = Word(
            kind,
            text[starts[first] : ends[last]],
            starts[first],
            ends[last],
            start + first,
            start + last,
            merged,
            stem(parts[first]),
            stem(parts[head]),
            gaps[first] >= Gap.LINE,
        )
        words.append(word)
    return words
