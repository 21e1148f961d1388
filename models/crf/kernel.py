"""Viterbi as one Triton kernel, with `scan` as its reference.

Each program takes one sentence through both passes.
"""

import logging

import torch
import triton
import triton.language as tl
from torch import Tensor

from models.crf import scan

_MAX_LABELS = 128  # beyond this, the matrix of transitions no longer fits a program's registers
_broken = False


def best_path_or_scan(emissions: Tensor, transitions: Tensor) -> Tensor:
    """Use the kernel where it can run. Triton compiles on first use, which needs a C compiler."""
    global _broken
    if not _broken and len(transitions) <= _MAX_LABELS:
        try:
            return best_path(emissions, transitions)
        except torch.OutOfMemoryError:
            raise
        except Exception as error:
            _broken = True
            logging.getLogger(__name__).warning(
                "The Triton kernel cannot run, so decoding uses torch: %s", error
            )
    return scan.best_path(emissions, transitions)


def best_path(emissions: Tensor, transitions: Tensor) -> Tensor:
    """[time, batch]: the Viterbi path."""
    length, batch, labels = emissions.shape
    width = triton.next_power_of_2(labels)
    pointers = emissions.new_empty(batch, length, width, dtype=torch.int8)
    path = emissions.new_empty(length, batch, dtype=torch.long)
    arguments = emissions.float().contiguous(), transitions.float().contiguous(), pointers, path
    _viterbi[(batch,)](*arguments, length, batch, labels, WIDTH=width)
    return path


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
