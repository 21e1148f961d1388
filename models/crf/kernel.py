"""The two loops of `scan` as Triton kernels, with it as their reference.

Each program takes one sentence from end to end, so a loop is one launch and not several a token.
"""

import logging
from collections.abc import Callable

import torch
import triton
import triton.language as tl
from torch import Tensor

from models.crf import scan

_MAX_LABELS = 128  # beyond this, the matrix of transitions no longer fits a program's registers
_broken = False


def best_path_or_scan(emissions: Tensor, transitions: Tensor) -> Tensor:
    return _either(best_path, scan.best_path, emissions, transitions)


def sweep_or_scan(weights: Tensor, moves: Tensor) -> Tensor:
    return _either(sweep, scan.sweep, weights, moves)


def _either(
    kernel: Callable[..., Tensor], plain: Callable[..., Tensor], scores: Tensor, moves: Tensor
) -> Tensor:
    """Use the kernel where it can run. Triton compiles on first use, which needs a C compiler."""
    global _broken
    if not _broken and scores.shape[-1] <= _MAX_LABELS:
        try:
            return kernel(scores, moves)
        except torch.OutOfMemoryError:
            raise
        except Exception as error:
            _broken = True
            logging.getLogger(__name__).warning(
                "The Triton kernels cannot run, so the CRF uses torch: %s", error
            )
    return plain(scores, moves)


def best_path(emissions: Tensor, transitions: Tensor) -> Tensor:
    """[time, batch]: the Viterbi path."""
    length, batch, labels = emissions.shape
    width = triton.next_power_of_2(labels)
    pointers = emissions.new_empty(batch, length, width, dtype=torch.int8)
    path = emissions.new_empty(length, batch, dtype=torch.long)
    arguments = emissions.float().contiguous(), transitions.float().contiguous(), pointers, path
    _viterbi[(batch,)](*arguments, length, batch, labels, WIDTH=width)
    return path


def sweep(weights: Tensor, moves: Tensor) -> Tensor:
    """`scan.sweep`, for contiguous weights."""
    length, directions, batch, labels = weights.shape
    totals = weights.new_empty(length, directions, batch, 1)
    width = triton.next_power_of_2(labels)
    arguments = weights, moves.contiguous(), totals, length, batch, labels
    _sweep[(directions * batch,)](*arguments, WIDTH=width)
    return totals


# Triton would read annotations as its own types.
@triton.jit(do_not_specialize=["length", "batch"])
def _viterbi(emissions, transitions, pointers, path, length, batch, labels, WIDTH: tl.constexpr):  # type: ignore[no-untyped-def]
    row = tl.program_id(0).to(tl.int64)
    label = tl.arange(0, WIDTH)
    real = label < labels
    never = float("-inf")
    both_real = real[:, None] & real[None, :]
    moves = tl.load(transitions + label[:, None] * labels + label[None, :], both_real, never)
    own_pointers = pointers + row * length * WIDTH

    best = tl.where(label == 0, 0.0, never)
    for time in range(length):
        arriving, source = tl.max(best[:, None] + moves, axis=0, return_indices=True)
        tl.store(own_pointers + time * WIDTH + label, source.to(tl.int8))
        best = arriving + tl.load(emissions + (time * batch + row) * labels + label, real, never)

    tl.debug_barrier()  # the way back reads pointers that other threads of this program wrote
    closing = tl.load(transitions + label * labels, real, never)
    current = tl.argmax(best + closing, axis=0).to(tl.int32)
    for step in range(length):
        at = length - 1 - step
        tl.store(path + at * batch + row, current.to(tl.int64))
        current = tl.load(own_pointers + at * WIDTH + current).to(tl.int32)


@triton.jit(do_not_specialize=["length", "batch"])
def _sweep(weights, moves, totals, length, batch, labels, WIDTH: tl.constexpr):  # type: ignore[no-untyped-def]
    row, rows = tl.program_id(0).to(tl.int64), tl.num_programs(0).to(tl.int64)
    label = tl.arange(0, WIDTH)
    real = label < labels
    own_moves = moves + row // batch * labels * labels
    both_real = real[:, None] & real[None, :]
    matrix = tl.load(own_moves + label[:, None] * labels + label[None, :], both_real, 0.0)

    arriving = tl.load(own_moves + label, real, 0.0)
    for time in range(length):
        at = weights + (time * rows + row) * labels + label
        step = arriving * tl.load(at, real, 0.0)
        total = tl.sum(step, axis=0)
        step /= total
        tl.store(at, step, real)
        tl.store(totals + time * rows + row, total)
        arriving = tl.sum(step[:, None] * matrix, axis=0)
