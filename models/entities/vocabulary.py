"""The words and characters that a model has vectors for."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from gazetteers.tokens import plain

_DIGITS = str.maketrans("123456789’‘“”–—", "000000000''\"\"--")


def normalise(word: str) -> str:
    """The spelling that the model sees: every digit is 0, and typographic variants are plain."""
    return (word if word.isascii() else plain(word)).translate(_DIGITS)


@dataclass(frozen=True, slots=True)
class Vocabulary:
    """Words are in lower case. In either table item i has row i + 1, and all else row 0."""

    words: tuple[str, ...] = ()
    characters: tuple[str, ...] = ()

    def extended(
        self, counts: Counter[str], min_count: int, more_words: Iterable[str] = ()
    ) -> "Vocabulary":
        """Add, after the present items, those that are frequent among these normalised words."""
        seen = Counter(character for word in counts for character in word)
        characters = [character for character, _ in seen.most_common(200)]
        words = [word for word, count in lower_case(counts).most_common() if count >= min_count]
        return Vocabulary(
            tuple(dict.fromkeys([*self.words, *words, *more_words])),
            tuple(dict.fromkeys([*self.characters, *characters])),
        )


def lower_case(counts: Counter[str]) -> Counter[str]:
    merged: Counter[str] = Counter()
    for word, count in counts.items():
        merged[word.lower()] += count
    return merged
