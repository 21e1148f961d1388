"""The same linear-chain CRF as `scan`, as a product of one matrix a token.

The matrices are multiplied pairwise in log n rounds. That takes fewer steps than the scan, and as
many times more arithmetic as there are labels.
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
    # The labels between this round's matrices.
    edges = emissions.new_zeros(2, batch, dtype=torch.long)
    rows = torch.arange(batch, device=emissions.device)
    for matrices in reversed(_reduce(emissions, transitions, torch.amax)[:-1]):
        pairs = torch.arange(len(matrices) // 2, device=emissions.device)[:, None]
        into = matrices[2 * pairs, rows, edges[:-1]]
        out_of = matrices[2 * pairs + 1, rows, :, edges[1:]]
        middles = (into + out_of).argmax(2)
        interleaved = torch.stack([edges[:-1], middles], dim=1).flatten(0, 1)
        edges = torch.cat([interleaved, edges[-1:]])
    return edges[1 : length + 1]


def _reduce(
    emissions: Tensor, transitions: Tensor, total: Callable[[Tensor, int], Tensor]
) -> list[Tensor]:
    """Each round's matrices, [matrix, batch, label before, label after].

    `total` is the sum of the semiring.
    """
    length, batch, labels = emissions.shape
    padding = emissions.new_full((2 ** length.bit_length() - length, batch, labels), _NEVER)
    padding[..., 0] = 0
    padded = torch.cat([emissions.clamp(min=_NEVER), padding])
    rounds = [padded[:, :, None] + transitions.clamp(min=_NEVER)]
    while len(rounds[-1]) > 1:
        left, right = rounds[-1][0::2], rounds[-1][1::2]
        rounds.append(total(left[..., None] + right[:, :, None], 3))
    return rounds
