"""A linear-chain CRF, one token after another.

Emissions are [time, batch, label] and transitions [label, next label]. Forbidden ones score minus
infinity. The chain has label 0 before and after it.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import torch
from torch import Tensor

Sweep = Callable[[Tensor, Tensor], Tensor]


def best_path(emissions: Tensor, transitions: Tensor) -> Tensor:
    """[time, batch]: the Viterbi path."""
    # `best` is [time, label, batch]. With the batch innermost and no arg max, a step is two
    # vectorised passes. The way back redoes one column.
    best = emissions.transpose(1, 2).clone(memory_format=torch.contiguous_format)
    steps = best.unbind()
    steps[0].add_(transitions[0, :, None])
    spread = transitions[:, :, None].expand(-1, -1, best.shape[2]).contiguous()
    pairs = torch.empty_like(spread)
    for before, step in zip(best[:-1, :, None].unbind(), steps[1:], strict=True):
        step.add_(torch.add(before, spread, out=pairs).amax(0))

    into = transitions.T.contiguous()
    path = [emissions.new_zeros(best.shape[2], dtype=torch.long)]
    for step in reversed(best.transpose(1, 2).unbind()):
        path.append(into.index_select(0, path[-1]).add_(step).argmax(1))
    return torch.stack(path[:0:-1])


def sweep(weights: Tensor, moves: Tensor) -> Tensor:
    """Multiply each token's weights by what arrives from the one before, and make them sum to 1.

    `weights` [time, direction, batch, label] is changed in place, and `moves` is [direction, label,
    next label]. Gives the sums that were divided out, [time, direction, batch, 1].
    """
    totals = weights.new_empty(*weights.shape[:3], 1)
    arriving = moves[:, :1]
    for step, total in zip(weights.unbind(), totals.unbind(), strict=True):
        step.div_(torch.sum(step.mul_(arriving), 2, keepdim=True, out=total))
        arriving = torch.bmm(step, moves)
    return totals


class _Swept(NamedTuple):
    """Working with weights makes a step one matrix product; float64 keeps them from vanishing."""

    weights: Tensor  # [time, batch, label]: of the emissions, each token's scaled to at most 1
    # [time, direction, batch, label]: of the paths into each label, and with time reversed out of
    # it. They include the token's own weight, and are scaled to sum to 1.
    paths: Tensor
    scales: Tensor  # [time, direction, batch]: the logarithm of all that was divided out of those
    log_total: Tensor  # [batch]: of all whole paths
    log_z: Tensor  # the same, for the emissions as they were given


def _sweep_both_ways(emissions: Tensor, transitions: Tensor, sweep: Sweep) -> _Swept:
    peak = emissions.amax(2, keepdim=True)
    weights = (emissions - peak).exp().double()
    weights.clamp_(min=1e-100).masked_fill_(emissions.isinf(), 0)
    moves = transitions.double().exp()
    paths = torch.stack([weights, weights.flip(0)], dim=1)
    scales = sweep(paths, torch.stack([moves, moves.T]))[..., 0].log().cumsum(0)
    log_total = scales[-1, 0] + (paths[-1, 0] @ moves[:, 0]).log()
    return _Swept(weights, paths, scales, log_total, log_total + peak.double().sum((0, 2)))


def posteriors(
    emissions: Tensor, transitions: Tensor, sweep: Sweep = sweep
) -> tuple[Tensor, Tensor, Tensor, Tensor]:
    """Marginals [time, batch, label]; the two factors of the pairs' marginals; and log Z.

    P(label i at t - 1, label j at t) is `before[t, :, i] * exp(transitions[i, j]) * after[t, :, j]`
    for t from 0 to the length, so that it includes the O on either side.
    """
    swept = _sweep_both_ways(emissions, transitions, sweep)
    forward, backward = swept.paths[:, 0], swept.paths[:, 1].flip(0)
    edge = torch.zeros_like(forward[:1])
    edge[..., 0] = 1
    before, after = torch.cat([edge, forward]), torch.cat([backward, edge])
    joint = (before @ transitions.double().exp()).mul_(after)
    totals = joint.sum(2, keepdim=True)
    return joint.div_(totals)[:-1], before, after.div_(totals), swept.log_z


def log_partition(emissions: Tensor, transitions: Tensor, sweep: Sweep = sweep) -> Tensor:
    """[batch]: log Z, differentiable."""
    return _LogPartition.apply(emissions, transitions, sweep)


def span_probabilities(
    emissions: Tensor, transitions: Tensor, path: Tensor, starts: Tensor, sweep: Sweep = sweep
) -> Tensor:
    """[time, batch]: the probability that the labels from `starts[t]` to t are those of `path`."""
    swept, labels = _sweep_both_ways(emissions, transitions, sweep), path[..., None]
    into = _log(swept.paths[:, 0].gather(2, labels)) + swept.scales[:, 0]
    out_of = (_log(swept.paths[:, 1].gather(2, labels.flip(0))) + swept.scales[:, 1]).flip(0)
    own = _log(swept.weights.gather(2, labels))
    along = torch.zeros_like(own)  # the path's score since its first token
    along[1:] = (transitions[path[:-1], path[1:]] + own[1:]).cumsum(0)
    through = (into - along).gather(0, starts) + along + out_of - own
    return (through - swept.log_total).exp().clamp(max=1).float()


def _log(weights: Tensor) -> Tensor:
    """[time, batch], from [time, batch, 1]. It is finite even for a weight of 0."""
    return weights[..., 0].clamp(min=1e-300).log()


class _LogPartition(torch.autograd.Function):
    """The gradient of log Z is the marginals, so autograd need not record the loop."""

    @staticmethod
    def forward(context: Any, emissions: Tensor, transitions: Tensor, sweep: Sweep) -> Tensor:
        marginals, before, after, log_z = posteriors(emissions, transitions, sweep)
        context.save_for_backward(marginals, before, after, transitions)
        return log_z.to(emissions.dtype)

    @staticmethod
    def backward(context: Any, grad: Tensor) -> tuple[Tensor, Tensor, None]:
        marginals, before, after, transitions = context.saved_tensors
        weighted = (before * grad[:, None]).flatten(0, 1)
        pairs = (weighted.T @ after.flatten(0, 1)) * transitions.double().exp()
        return (marginals * grad[:, None]).to(grad.dtype), pairs.to(transitions.dtype), None
