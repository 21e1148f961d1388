"""Nested spans as levels of IOBES labels. Label 0 is O, and type t has 1 + 4t + (B, I, E, S)."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

Order = Literal["innermost", "outermost"]
BEGIN, INSIDE, END, SINGLE = range(4)


class Span(NamedTuple):
    """A half-open range, of tokens or characters, with a type."""

    start: int
    end: int
    type: str


def label_names(types: Sequence[str]) -> list[str]:
    return ["O", *(f"{prefix}-{name}" for name in types for prefix in "BIES")]


def has_prefix(type_count: int, *prefixes: int) -> NDArray[np.bool_]:
    """[label]: which labels have one of these prefixes."""
    return np.array([False, *([prefix in prefixes for prefix in range(4)] * type_count)])


def allowed_transitions(type_count: int) -> NDArray[np.bool_]:
    """[label, next label]: the pairs that IOBES permits."""
    is_open, goes_on = has_prefix(type_count, BEGIN, INSIDE), has_prefix(type_count, INSIDE, END)
    type_of = (np.arange(len(is_open)) - 1) // 4
    same_type = type_of[:, None] == type_of
    return np.where(is_open[:, None], goes_on & same_type, ~goes_on)


def assign_levels(spans: Iterable[Span], order: Order) -> dict[Span, int]:
    """Each span's level, from 0: its height among the spans, or for "outermost" its depth.

    Spans must not cross.
    """
    levels: dict[Span, int] = {}
    around: list[Span] = []
    for span in sorted(set(spans), key=lambda span: (span.start, -span.end, span.type)):
        while around and around[-1].end < span.end:
            around.pop()
        if order == "outermost":
            levels[span] = len(around)
        else:
            levels[span] = 0
            for height, outer in enumerate(reversed(around), 1):
                levels[outer] = max(levels[outer], height)
        around.append(span)
    return levels


def encode(
    spans: Iterable[Span], length: int, *, types: Sequence[str], levels: int, order: Order
) -> NDArray[np.int64]:
    """[level, token]: the labels of these token spans. Spans beyond the last level are left out."""
    labels = np.zeros((levels, length), np.int64)
    for (start, end, name), level in assign_levels(spans, order).items():
        if level < levels:
            first = 1 + 4 * types.index(name)
            labels[level, start:end] = first + INSIDE
            labels[level, start] = first + BEGIN
            labels[level, end - 1] = first + (END if end - start > 1 else SINGLE)
    return labels
