"""What the model knows of a token beside its spelling, as the bits of one integer."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from gazetteers.tokens import Gap, Tokens

# Where each group's bits start. Trained models depend on these places: add new groups at the end.
GAZETTEER, GAP_BEFORE, GAP_AFTER, CONJUNCTION, DOCUMENT = 0, 24, 28, 32, 36
BITS = 48  # in use. A model keeps the width that it was trained with, as `feature_bits`
MOST_BITS = 64
_CLASSES = ("internal", "external", "right_copy", "left_copy")

Flags = NDArray[np.int64]


def spacing_flags(tokens: Tokens) -> Flags:
    before = tokens.gaps.astype(np.int64)
    return 1 << (GAP_BEFORE + before) | 1 << (GAP_AFTER + np.append(before, Gap.BLOCK)[1:])


def conjunction_flags(tokens: Tokens, joins: Iterable[tuple[int, str]]) -> Flags:
    """From each conjunction's offset and class."""
    flags = np.zeros(len(tokens), np.int64)
    for offset, label in joins:
        token = tokens.ends.searchsorted(offset, "right")
        flags[token] = 1 << (CONJUNCTION + _CLASSES.index(label))
    return flags
