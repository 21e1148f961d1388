"""Where a candidate starts and ends.

The paper's authors removed stray words by hand, as in "Name of Entity | Hancock & Gore Limited".
We walk outward from each conjunction, ask at each gap how likely the candidate is to end there,
and take the likeliest end.
"""

from collections.abc import Sequence
from math import exp

from gazetteers.candidates import Word
from models.conjunctions.gaps import gaps, reach
from models.conjunctions.lexicon import Lexicon
from models.conjunctions.linear import Scorer
from models.conjunctions.tagged_text import TaggedText

_MOST_CONJUNCTIONS = 16  # in one candidate
_NEGLIGIBLE = 0.05

# For each word on one side of a conjunction, nearest first: the chance that the candidate ends
# there, and the word's place.
Ends = list[tuple[float, int]]


def trim(
    stretch: Sequence[Word], tagged: TaggedText, lexicon: Lexicon, stops: Scorer
) -> list[Sequence[Word]]:
    """The candidates in a stretch.

    Two conjunctions share one if it is likeliest that nothing ends between them.
    """
    joins = [at for at, word in enumerate(stretch) if word.kind == "conjunction"]
    lefts = [_ends(stretch, at, -1, tagged, lexicon, stops) for at in joins]
    rights = [_ends(stretch, at, 1, tagged, lexicon, stops) for at in joins]
    candidates = []
    _, start = max(lefts[0])
    held = 0
    for lasts, firsts in zip(rights[:-1], lefts[1:], strict=True):
        apart, last, first = _likeliest_break(lasts, firsts)
        (onward, furthest_last), (backward, furthest_first) = lasts[-1], firsts[-1]
        out_of_reach = furthest_last < furthest_first
        held += 1
        if apart > onward * backward or out_of_reach or held == _MOST_CONJUNCTIONS:
            candidates.append(stretch[start : last + 1])
            start, held = first, 0
    _, last = max(rights[-1])
    return [*candidates, stretch[start : last + 1]]


def _likeliest_break(lasts: Ends, firsts: Ends) -> tuple[float, int, int]:
    """Its chance, the last word of one candidate, and the first word of the next."""
    breaks = (
        (one * other, last, first) for one, last in lasts for other, first in firsts if last < first
    )
    return max(breaks, default=(0.0, lasts[0][1], firsts[0][1]))


def _ends(
    stretch: Sequence[Word], at: int, step: int, tagged: TaggedText, lexicon: Lexicon, stops: Scorer
) -> Ends:
    places = reach(stretch, at, step)
    ends, going = [], 1.0
    for place, features in gaps(stretch, at, places, tagged, lexicon):
        chance = going / (1 + exp(min(-stops(features), 50)))
        ends.append((chance, place))
        going -= chance
        if going < _NEGLIGIBLE:
            return [*ends, (0.0, places[len(ends)])]
    return [*ends, (going, places[-1])]
