"""The same linear-chain CRF as `scan`, as a product of one matrix a token, multiplied pairwise in log n rounds.

It takes fewer steps than the scan, and as many times more arithmetic as there are labels.
"""

from collections.abc import Callable

import torch
from torch import Tensor

_NEVER = -1e6  # minus infinity would make the gradient of log-sum-exp undefined


def log_partition(emissions: Tensor, transitions: Tensor) -> Tensor:
    """[batch]: log Z, differentiable."""
    return _reduce(emissions, transitions, torch.logsumexp)[-1][0, :, 0, 0]


def best_path(emissions: Tensor, transitions: Tensor) -> Tensor:
    """[time, batch]: the Viterbi path."""
    length, batch, _ = emissions.shape
    edges = emissions.new_zeros(
        2, batch, dtype=torch.long
    )  # the labels between this round's matrices
    rows = torch.arange(batch, device=emissions.device)
    for matrices in reversed(_reduce(emissions, transitions, torch.amax)[:-1]):
        pairs = torch.arange(len(matrices) // 2, device=emissions.device)[:, None]
        middles = (
            matrices[2 * pairs, rows, edges[:-1]] + matrices[2 * pairs + 1, rows, :, edges[1:]]
        )
        edges = torch.cat(
            [torch.stack([edges[:-1], middles.argmax(2)], dim=1).flatten(0, 1), edges[-1:]]
        )
    return edges[1 : length + 1]


def _reduce(
    emissions: Tensor, transitions: Tensor, total: Callable[[Tensor, int], Tensor]
) -> list[Tensor]:
    """Each round's matrices, [matrix, batch, label before, label after], under the semiring whose sum is `total`."""
    length, batch, labels = emissions.shape
    padding = emissions.new_full((2 ** length.bit_length() - length, batch, labels), _NEVER)
    padding[..., 0] = 0
    rounds = [
        torch.cat([emissions.clamp(min=_NEVER), padding])[:, :, None]
        + transitions.clamp(min=_NEVER)
    ]
    while len(rounds[-1]) > 1:
        rounds.append(total(rounds[-1][0::2, :, :, :, None] + rounds[-1][1::2, :, None], 3))
    return rounds
