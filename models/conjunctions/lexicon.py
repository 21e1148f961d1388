"""What is known of a word outside the document: its class, habits in unlabelled text and vector."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from gazetteers import tags
from gazetteers.candidates import Word
from gazetteers.plurals import singular
from gazetteers.tagger import Memo
from models.conjunctions.counts import Counts
from models.subwords import Subwords

Features = dict[str, float]

# A word's class is the first of these that it has.
_CLASSES = (
    tags.PERS_DESIG, tags.COMP_DESIG, tags.SON, tags.COMP_POS, tags.OF, tags.DET, tags.DIR,
    tags.REGION, tags.INITIAL, tags.ORG_NAME, tags.ORG, tags.ASSET_WORD, tags.PLACE_WORD,
    tags.LAW_WORD, tags.TRADE_WORD, tags.MONTH, tags.ALPHA_NUM, tags.ABBREV, tags.GIVEN_NAME,
    tags.LOC, tags.FAMILY_NAME, tags.COMMON,
)  # fmt: skip
HABITS = ("frequency", "opens", "closes", "alone", "final", "plural")


@cache
def class_of(bits: int) -> str:
    return next((tags.names_of(bit)[0] for bit in _CLASSES if bits & bit), "Unknown")


@cache
def tag_features(prefix: str, bits: int) -> Features:
    return {f"{prefix}={name}": 1.0 for name in tags.names_of(bits)}


@cache
def named(prefix: str, names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(f"{prefix}.{name}" for name in names)


def _shape(text: str) -> str:
    if text.endswith(("'s", "’s", "'S", "’S")):
        return "possessive"
    if not text.isalpha():
        return "digits" if any(map(str.isdigit, text)) else "compound"
    if singular(text) != text:
        return "plural"
    if text.isupper():
        return "capitals"
    return "title" if text.istitle() else "mixed"


shape = Memo(_shape).__getitem__


class Lexicon:
    """Answers are remembered, since a document repeats its names."""

    def __init__(self, counts: Counts) -> None:
        self.counts = counts
        self.habits = Memo(self._habits).__getitem__
        self._vectors = Memo(self._vector)

    def vector(self, word: Word) -> NDArray[np.float32]:
        """Of unit length."""
        return self._vectors[word.text]

    def likeness(self, one: Word, other: Word) -> float:
        return float(self._vectors[one.text].dot(self._vectors[other.text]))

    def pair(self, first: Word, second: Word) -> float:
        """How well known it is for one word to follow the other."""
        return self.counts(f"{first.head} {second.lead}") / 3

    def joined(self, one: Word, other: Word) -> float:
        """How well known the two words are on either side of a conjunction, in either order."""
        forward = self.counts(f"{one.head} & {other.lead}")
        backward = self.counts(f"{other.head} & {one.lead}")
        return max(forward, backward) / 3

    def alone(self, key: Sequence[str]) -> float:
        return self.counts(f"^{' '.join(key)}$") / 3

    def _habits(self, stem: str) -> tuple[float, ...]:
        """A word's `HABITS`: an adjective is seldom final, and a head noun closes many names."""
        total = self.counts(stem)
        uses = (f"^{stem}", f"{stem}$", f"^{stem}$", f"{stem} .", f"{stem}+s")
        return (total / 6, *((self.counts(use) - total) / 3 for use in uses))

    @staticmethod
    def _vector(text: str) -> NDArray[np.float32]:
        vector = Subwords.load().vectors([text])[0]
        return vector / max(float(np.sqrt(vector.dot(vector))), 1e-6)
