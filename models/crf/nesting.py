"""What the levels decoded so far forbid at the next one. All tensors are [time, batch]."""

from dataclasses import dataclass

import torch
from torch import Tensor

from models.crf.labels import BEGIN, END, INSIDE, SINGLE, Order


def prefixes(path: Tensor) -> Tensor:
    """BEGIN, INSIDE, END or SINGLE; -1 for O."""
    return torch.where(path > 0, (path - 1) & 3, -1)


def span_starts(path: Tensor) -> Tensor:
    """Where each token's span starts; an O starts at itself."""
    prefix = prefixes(path)
    return _positions(path).masked_fill((prefix == INSIDE) | (prefix == END), 0).cummax(0).values


def span_lasts(path: Tensor) -> Tensor:
    """Where each token's span has its last token."""
    prefix = prefixes(path)
    lasts = _positions(path).masked_fill((prefix == BEGIN) | (prefix == INSIDE), len(path) - 1)
    return lasts.flip(0).cummin(0).values.flip(0)


def _positions(path: Tensor) -> Tensor:
    return torch.arange(len(path), device=path.device)[:, None].expand_as(path)


@dataclass(frozen=True, slots=True)
class Nesting:
    """A span must avoid the earlier ones, or else nest with them.

    Innermost first, it encloses them; outermost first, it lies inside. Both are rules about one
    token's prefix, so the search obeys them exactly. That a span of several tokens repeats an
    earlier one cannot be seen at one token; such a span is taken out of the path afterwards.
    """

    banned: Tensor  # bit p is set where no label may have the prefix p
    twin_last: Tensor  # at the start of earlier spans, the last token of the newest one; else -1

    @staticmethod
    def nothing(like: Tensor) -> "Nesting":
        return Nesting(torch.zeros_like(like), torch.full_like(like, -1))

    def without_repeats(self, path: Tensor) -> Tensor:
        repeats = self.twin_last.gather(0, span_starts(path)) == span_lasts(path)
        return path.masked_fill(repeats, 0)

    def after(self, path: Tensor, order: Order) -> "Nesting":
        prefix = prefixes(path)
        first = (prefix == BEGIN) | (prefix == SINGLE)
        last = (prefix == END) | (prefix == SINGLE)
        if order == "innermost":
            no_start, no_end = (path > 0) & ~first, (path > 0) & ~last
            banned = no_start * _bits(BEGIN, SINGLE) | no_end * _bits(END, SINGLE)
        else:
            banned = first * _bits(INSIDE, END) | last * _bits(BEGIN, INSIDE)
        banned |= (prefix == SINGLE) * _bits(SINGLE)
        return Nesting(self.banned | banned, torch.where(first, span_lasts(path), self.twin_last))

    def of(self, rows: Tensor) -> "Nesting":
        return Nesting(self.banned[:, rows], self.twin_last[:, rows])


def _bits(*banned: int) -> int:
    return sum(1 << prefix for prefix in banned)
