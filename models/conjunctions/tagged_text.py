"""A tagged text, and what it says elsewhere about the words of a candidate."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from gazetteers import tags
from gazetteers.candidates import Word, find_stretches, spell
from gazetteers.plurals import stem
from gazetteers.tagger import Gazetteers
from gazetteers.tokens import Gap, Tokens, tokenize

# Classes of the letters that `spell` gives tokens.
_IN_NAME = np.isin(np.arange(256), list(b"WSFBEwsfhlm"))
_OPENS_NO_NAME = np.isin(np.arange(256), list(b"lh"))
_LOWER_WORD = re.compile(rb"L")
_LONGEST_NAME = 8  # tokens
_REACH = 30  # tokens: how far along a line we look


class TaggedText:
    """Each index is built on first use, in one pass, and a question then costs one look-up."""

    def __init__(self, text: str, tokens: Tokens, bits: NDArray[np.uint32]) -> None:
        self.text = text
        self.tokens = tokens
        self.bits = bits
        self.letters = spell(tokens)
        self.gaps = tokens.gaps.tobytes()

    @classmethod
    def of(cls, text: str) -> Self:
        """Tag a text with the shipped gazetteers."""
        tokens = tokenize(text)
        return cls(text, tokens, Gazetteers.load().tag(tokens))

    def stretches(self) -> list[list[Word]]:
        return find_stretches(self.text, self.tokens, self.bits, self.letters)

    def token(self, index: int) -> str:
        """The token, or nothing past either end."""
        return self.tokens.words[index] if 0 <= index < len(self.gaps) else ""

    def letter(self, index: int) -> str:
        """The token's letter in upper case, or nothing past either end."""
        return self.letters[index : index + 1].upper().decode()

    def gap(self, index: int) -> int:
        return self.gaps[index] if index < len(self.gaps) else Gap.BLOCK

    def line(self, index: int) -> tuple[int, bool]:
        """The length in characters of a token's line, and whether it has no lower-case word."""
        low, high = max(0, index - _REACH), min(len(self.gaps), index + _REACH)
        first = max(low, *(self.gaps.rfind(gap, low, index + 1) for gap in (Gap.LINE, Gap.BLOCK)))
        ends = (self.gaps.find(gap, index + 1, high) for gap in (Gap.LINE, Gap.BLOCK))
        end = min([end for end in ends if end >= 0], default=high)
        length = int(self.tokens.ends[end - 1] - self.tokens.starts[first])
        return length, not _LOWER_WORD.search(self.letters, first, end)

    def key(self, words: Sequence[Word]) -> tuple[str, ...]:
        """How `names` spells these words."""
        return tuple(self.stems[words[0].first : words[-1].last + 1])

    @cached_property
    def stems(self) -> list[str]:
        return self.tokens.each(stem, object).tolist()

    @cached_property
    def words(self) -> Counter[str]:
        return Counter(self.stems)

    def pairs(self, first: str, second: str) -> int:
        """How often the one stem is followed by the other."""
        numbers, pairs = self._pairs
        if first not in numbers or second not in numbers:
            return 0
        pair = numbers[first] * len(numbers) + numbers[second]
        return bisect_right(pairs, pair) - bisect_left(pairs, pair)

    @cached_property
    def _pairs(self) -> tuple[dict[str, int], list[int]]:
        """A number for each stem, and in order one for each pair. Few are ever asked for."""
        numbers = {word: number for number, word in enumerate(self.words)}
        own = self.tokens.each(lambda word: numbers[stem(word)], np.int64)
        return numbers, np.sort(own[:-1] * len(numbers) + own[1:]).tolist()

    @cached_property
    def joined(self) -> Counter[tuple[str, str]]:
        """The words on either side of each conjunction, in any case."""
        stems = self.stems
        found = (match.start() for match in re.finditer(rb"[AM]", self.letters[:-1]))
        return Counter((stems[index - 1], stems[index + 1]) for index in found)

    @cached_property
    def names(self) -> Counter[tuple[str, ...]]:
        """Capitalised words in a row on one line, with no conjunction beside them."""
        letters = np.frombuffer(self.letters, np.uint8)
        inside = _IN_NAME[letters]
        goes_on = np.zeros(len(inside) + 1, bool)
        goes_on[1:-1] = inside[1:] & inside[:-1] & (self.tokens.gaps[1:] < Gap.LINE)
        starts = np.flatnonzero(inside & ~goes_on[:-1])
        ends = np.flatnonzero(inside & ~goes_on[1:]) + 1
        joins = np.pad((letters == ord("A")) | (letters == ord("M")), 1)
        alone = ~joins[starts] & ~joins[ends + 1]
        keep = alone & ~_OPENS_NO_NAME[letters[starts]] & (ends - starts <= _LONGEST_NAME)
        spans = zip(starts[keep].tolist(), ends[keep].tolist(), strict=True)
        stems = self.stems
        return Counter([tuple(stems[start:end]) for start, end in spans])

    @cached_property
    def openers(self) -> Counter[str]:
        """For each word, how many different `names` start with it."""
        return Counter([name[0] for name in self.names])

    @cached_property
    def closers(self) -> Counter[str]:
        return Counter([name[-1] for name in self.names])

    @cached_property
    def surnames(self) -> set[str]:
        """The words that close a name of several, or follow an honorific."""
        titled = np.flatnonzero(self.bits[:-1] & tags.PERS_DESIG).tolist()
        alone = {
            self.stems[at + 1] for at in titled if self.letter(at + 2) not in ("W", "S", "A", "M")
        }
        return alone | {name[-1] for name in self.names if len(name) > 1}

    @cached_property
    def acronyms(self) -> set[str]:
        return {word.lower() for word in self.tokens.distinct if word.isupper()}
