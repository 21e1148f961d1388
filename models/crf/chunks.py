"""The paper's three potentials, and which chunk a label uses up.

Scores are [time, batch, chunk, label]. `spent` is [time, batch, chunk]: 0, or minus infinity for a
used chunk.
"""

import math
from typing import Literal

import torch
from torch import Tensor

Potential = Literal["naive", "max", "logsumexp"]
_LOG2_E = math.log2(math.e)


def emissions(scores: Tensor, spent: Tensor, level: int, potential: Potential) -> Tensor:
    """[time, batch, label]: the emission scores at this level."""
    if potential == "naive":
        return scores[:, :, level]
    left = scores + spent[..., None] if level else scores
    if potential == "max":
        return left.amax(2)
    # `logsumexp` takes half as long again, since a CPU's `exp` is slow on minus infinity.
    peak = left.detach().amax(2, keepdim=True)
    return (left - peak).mul_(_LOG2_E).exp2_().sum(2).log() + peak[:, :, 0]


def choose(
    scores: Tensor, spent: Tensor, level: int, potential: Potential, labels: Tensor
) -> Tensor:
    """[time, batch]: the chunk that each token's label uses up at this level."""
    if potential == "naive":
        return torch.full_like(labels, level)
    own = scores.detach().gather(3, labels[:, :, None, None].expand(-1, -1, scores.shape[2], 1))
    return (own[..., 0] + spent).argmax(2)


def spend(spent: Tensor, chosen: Tensor) -> Tensor:
    return spent.scatter(2, chosen[..., None], -torch.inf)
