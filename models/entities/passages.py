"""Cut a document into the passages that the model reads, and sort passages into batches."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from gazetteers import tags
from gazetteers.tagger import Memo
from gazetteers.tokens import Gap, Tokens
from models.entities.config import ModelConfig
from models.entities.evidence import may_be_lower_case_name
from models.entities.features import Flags

# A longer sentence is read in windows. Each answers for the mentions that start in its middle part,
# and reads enough on both sides to see them whole.
WINDOW, CONTEXT_BEFORE, CONTEXT_AFTER = 224, 24, 48
_SHORT_WORD = 6
_POST_OR_FORM = tags.COMP_POS | tags.COMP_DESIG
_has_capital = Memo(lambda word: not word.islower() and any(map(str.isalpha, word))).__getitem__


@dataclass(frozen=True, slots=True, eq=False)
class Passage:
    words: list[str]
    flags: Flags
    walls: NDArray[np.bool_]  # whether a blank line, or text left out, comes before the token
    positions: NDArray[np.int64]  # each token's index in its document
    owned: range  # it reports the mentions that start at these of its tokens

    def __len__(self) -> int:
        return len(self.words)


def cut_passages(
    tokens: Tokens, sentences: Sequence[tuple[int, int]], flags: Flags, config: ModelConfig
) -> list[Passage]:
    if not sentences:
        return []
    starts = np.array([start for start, _ in sentences])
    if config.capital_reach:
        kept = np.flatnonzero(_near_names(tokens, starts, flags, config))
    else:
        kept = np.arange(len(tokens))
    words, flags = np.array(tokens.distinct, object)[tokens.numbers[kept]].tolist(), flags[kept]
    walls = (tokens.gaps[kept] == Gap.BLOCK) | (np.diff(kept, prepend=-1) > 1)
    edges = np.unique(np.append(kept.searchsorted(starts), len(kept))).tolist()
    return [
        Passage(words[start:end], flags[start:end], walls[start:end], kept[start:end], owned)
        for whole in _pack(edges, config.passage_tokens)
        for start, end, owned in _windows(*whole)
    ]


def batch_by_tokens(lengths: Sequence[int], order: Sequence[int], limit: int) -> list[list[int]]:
    """Cut `order`, from short to long, into batches of at most `limit` tokens with the padding."""
    batches: list[list[int]] = []
    longest = 0
    for index in order:
        longest = max(longest, lengths[index])
        if not batches or longest * (len(batches[-1]) + 1) > limit:
            batches.append([])
            longest = lengths[index]
        batches[-1].append(index)
    return batches


def _pack(edges: list[int], limit: int) -> Iterator[tuple[int, int]]:
    start = 0
    for edge, following in zip(edges[1:], [*edges[2:], None], strict=False):
        if following is None or following - start > limit:
            yield start, edge
            start = edge


def _windows(start: int, end: int) -> Iterator[tuple[int, int, range]]:
    first_owned = 0
    while end - start > WINDOW:
        yield start, start + WINDOW, range(first_owned, WINDOW - CONTEXT_AFTER)
        start, first_owned = start + WINDOW - CONTEXT_AFTER - CONTEXT_BEFORE, CONTEXT_BEFORE
    yield start, end, range(first_owned, end - start)


def _near_names(
    tokens: Tokens, sentence_starts: NDArray[np.int64], flags: Flags, config: ModelConfig
) -> NDArray[np.bool_]:
    """Whether each token is within reach of a capital, or of a word that may be a name without one.

    The capital of a short, ordinary word which opens a sentence does not count.
    """
    capital, written = tokens.each(_has_capital), set(tokens.distinct)
    for start in sentence_starts.tolist():
        word = tokens.words[start]
        if len(word) <= _SHORT_WORD and word.istitle() and word.lower() in written:
            capital[start] = False
    if config.gazetteers:
        capital |= may_be_lower_case_name(tokens, flags) | (flags & _POST_OR_FORM > 0)
    reach = config.capital_reach
    return np.convolve(capital, np.ones(2 * reach + 1))[reach:-reach] > 0
