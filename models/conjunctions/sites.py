"""A conjunction with the conjuncts on either side of it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from gazetteers.candidates import Word

LONGEST = 12  # words of a conjunct that we look at


@dataclass(frozen=True, slots=True)
class Site:
    """A conjunction among the words of its candidate."""

    words: Sequence[Word]
    at: int
    left: Sequence[Word]  # back to the comma or conjunction before
    right: Sequence[Word]  # up to the next one, without a determiner
    opening: Sequence[Word]  # the first item of a list "A, B and C"; without commas, `left`
    commas: int

    @property
    def corners(self) -> tuple[Word, Word, Word, Word]:
        """A and B for "A … B and C … D", then C and D."""
        return self.opening[0], self.left[-1], self.right[0], self.right[-1]


def find_sites(words: Sequence[Word]) -> Iterator[Site]:
    separators = [at for at, word in enumerate(words) if word.kind in ("comma", "conjunction")]
    marks = [-1, *separators, len(words)]
    items = [without_article(words[before + 1 : after]) for before, after in pairwise(marks)]
    opening = 0
    for number, at in enumerate(separators):
        if words[at].kind == "conjunction":
            left, right = items[number][-LONGEST:], items[number + 1][:LONGEST]
            yield Site(words, at, left, right, items[opening][-LONGEST:], number - opening)
            opening = number + 1


def without_article(words: Sequence[Word]) -> Sequence[Word]:
    return words[1:] if words[0].kind == "link" else words
