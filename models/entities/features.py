"""What the model knows of a token beside its spelling, as the bits of one integer."""

import re
from collections.abc import Iterable

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from gazetteers.tokens import Gap, Tokens

# Where each group's bits start. Trained models depend on these places: add new groups at the end.
GAZETTEER, GAP_BEFORE, GAP_AFTER, CONJUNCTION, DOCUMENT = 0, 24, 28, 32, 36
LAYOUT, MORE_DOCUMENT = 48, 52
# 63 bits are in use. A model keeps the width that it was trained with, as `feature_bits`.
DEFAULT_BITS = 48  # fixed, since the same command must go on from a stored checkpoint
MOST_BITS = 64
_CLASSES = ("internal", "external", "right_copy", "left_copy")
_NEAR_LINES = 2
_NARROWEST, _WIDEST = 45, 100  # characters of a column of running text
_FULL = 0.8  # of that width, since letters differ in theirs

Flags = NDArray[np.int64]


def spacing_flags(tokens: Tokens) -> Flags:
    before = tokens.gaps.astype(np.int64)
    return 1 << (GAP_BEFORE + before) | 1 << (GAP_AFTER + np.append(before, Gap.BLOCK)[1:])


def layout_flags(text: str, tokens: Tokens) -> Flags:
    """What tells a wrapped line from one of a signature, an address or a table.

    The bits are: the line before ended early; this one ends early, here; a tab comes before the
    token; its line has no lower case. A line ends early if the next word would have fitted on it,
    as the longest of the lines near it shows.
    """
    if not len(tokens):
        return np.zeros(0, np.int64)
    opens = tokens.gaps >= Gap.LINE
    firsts = np.flatnonzero(opens)
    lasts = np.append(firsts[1:], len(tokens)) - 1
    starts, ends = tokens.starts[firsts], tokens.ends[lasts]
    near = sliding_window_view(np.pad(ends - starts, _NEAR_LINES), 2 * _NEAR_LINES + 1)
    width = near.max(axis=1).clip(_NARROWEST, _WIDEST)
    next_word = np.append(tokens.ends[firsts] - starts, 0)[1:]
    early = ends - starts + next_word < _FULL * width
    lines = map(text.__getitem__, map(slice, starts.tolist(), ends.tolist()))
    in_capitals = np.fromiter(map(str.isupper, lines), np.int64, len(firsts))

    flags = in_capitals[opens.cumsum() - 1] << (LAYOUT + 3)
    flags[firsts[1:][early[:-1]]] |= 1 << LAYOUT
    flags[lasts[early]] |= 1 << (LAYOUT + 1)
    after_tabs = tokens.starts.searchsorted([tab.start() for tab in re.finditer("\t+", text)])
    flags[after_tabs[after_tabs < len(tokens)]] |= 1 << (LAYOUT + 2)
    return flags


def conjunction_flags(tokens: Tokens, joins: Iterable[tuple[int, str]]) -> Flags:
    """From each conjunction's offset and class."""
    flags = np.zeros(len(tokens), np.int64)
    for offset, label in joins:
        token = tokens.ends.searchsorted(offset, "right")
        flags[token] = 1 << (CONJUNCTION + _CLASSES.index(label))
    return flags
