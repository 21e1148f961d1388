"""The CRF itself: one set of label vectors and transitions, run level by level."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from models.crf import chunks, scan, tree
from models.crf.config import CrfConfig
from models.crf.labels import BEGIN, END, INSIDE, SINGLE, allowed_transitions, has_prefix
from models.crf.nesting import Nesting, span_starts

# Kinds of place. Only bridging types go on across the wall before a token.
FREE, WALL, PADDING = range(3)
_PREFIX_SETS = 16  # one bit for each of the four prefixes


@dataclass(frozen=True, slots=True)
class Level:
    """One decoded level of the sentences `rows`. The other tensors are [time, row]."""

    rows: Tensor
    path: Tensor
    starts: Tensor  # where each token's span starts
    probabilities: Tensor  # at a span's last token, the span's probability
    chunks: Tensor


class _Loops(NamedTuple):
    best_path: Callable[[Tensor, Tensor], Tensor]
    sweep: scan.Sweep


class ChunkCRF(nn.Module):
    forbidden: Tensor
    penalties: Tensor

    def __init__(self, config: CrfConfig) -> None:
        super().__init__()
        self.config = config
        count = 1 + 4 * len(config.types)
        self.label_vectors = nn.Linear(2 * config.chunk_units, count, bias=False)
        nn.init.normal_(self.label_vectors.weight, std=2.5 / (2 * config.chunk_units) ** 0.5)
        # Labels have no bias. Were spans not rare from the start, the LSTM would saturate to say
        # so, and stop learning.
        opening = torch.from_numpy(has_prefix(len(config.types), BEGIN, SINGLE))
        self.transition_scores = nn.Parameter((-6.0 * opening).repeat(count, 1))
        forbidden = torch.from_numpy(~allowed_transitions(len(config.types)))
        self.register_buffer("forbidden", forbidden, persistent=False)
        penalties = _penalties(config.types, config.bridging_types)
        self.register_buffer("penalties", penalties, persistent=False)

    @property
    def transitions(self) -> Tensor:
        relative = self.transition_scores - self.transition_scores[0, 0]
        return relative.masked_fill(self.forbidden, -torch.inf)

    def score(self, states: Tensor, places: Tensor) -> Tensor:
        """[time, batch, chunk, label], from the states [time, batch, chunk, unit].

        Each pair of a chunk and a label is scored only here.
        """
        return self.label_vectors(states * (places != PADDING)[..., None, None]).float()

    def loss(self, scores: Tensor, places: Tensor, gold: Tensor) -> Tensor:
        """The negative log-likelihood of `gold`, summed over levels and sentences.

        `gold` is [level, time, batch].
        """
        spent, potential = scores.new_zeros(scores.shape[:3]), self.config.potential
        levels = []
        for level, labels in enumerate(gold):
            emissions = chunks.emissions(scores, spent, level, potential)
            levels.append(emissions + self.penalties[places, 0])
            spent = chunks.spend(spent, chunks.choose(scores, spent, level, potential, labels))
        # The gold path decides which chunks are left, so all levels can run as one batch.
        emissions = torch.cat(levels, dim=1)
        path = torch.cat(gold.unbind(), dim=1)
        transitions = self.transitions
        framed = nn.functional.pad(path, (0, 0, 1, 1))
        pairs = framed[:-1] * len(transitions) + framed[1:]
        moves = transitions.flatten().gather(0, pairs.flatten())
        if self.config.algorithm == "tree":
            log_z = tree.log_partition(emissions, transitions)
        else:
            log_z = scan.log_partition(emissions, transitions, self._loops(scores).sweep)
        return log_z.sum() - emissions.gather(2, path[..., None]).sum() - moves.sum()

    def decode(self, scores: Tensor, places: Tensor) -> list[Level]:
        """Each level's best path. With nesting on, a sentence drops out after an empty level."""
        config, transitions = self.config, self.transitions
        best_path, sweep = self._loops(scores)
        rows = torch.arange(scores.shape[1], device=scores.device)
        spent, nesting = scores.new_zeros(scores.shape[:3]), Nesting.nothing(places)
        levels: list[Level] = []
        for level in range(config.levels):
            emissions = chunks.emissions(scores, spent, level, config.potential)
            rules = _PREFIX_SETS * places + nesting.banned
            emissions = emissions + nn.functional.embedding(rules, self.penalties.flatten(0, 1))
            path = best_path(emissions, transitions)
            if config.nesting:
                path = nesting.without_repeats(path)
                nesting = nesting.after(path, config.order)
            chosen = chunks.choose(scores, spent, level, config.potential, path)
            spent = chunks.spend(spent, chosen)
            if config.nesting:
                # The level's one wait for the device, after its search.
                live = path.any(0).nonzero()[:, 0]
                if not len(live):
                    break
                rows, nesting = rows[live], nesting.of(live)
                scores, places, spent, emissions, path, chosen = (
                    tensor.index_select(1, live)
                    for tensor in (scores, places, spent, emissions, path, chosen)
                )
            starts = span_starts(path)
            probabilities = scan.span_probabilities(emissions, transitions, path, starts, sweep)
            levels.append(Level(rows, path, starts, probabilities, chosen))
        return levels

    def _loops(self, scores: Tensor) -> _Loops:
        if self.config.algorithm == "tree":
            return _Loops(tree.best_path, scan.sweep)
        if self.config.algorithm == "auto" and scores.is_cuda and find_spec("triton"):
            from models.crf import kernel

            return _Loops(kernel.best_path_or_scan, kernel.sweep_or_scan)
        return _Loops(scan.best_path, scan.sweep)


def _penalties(types: Sequence[str], bridging: Sequence[str]) -> Tensor:
    """[place, bits of banned prefixes, label]: 0, or minus infinity where the label is banned."""
    count = len(types)
    banned = np.zeros((3, _PREFIX_SETS, 1 + 4 * count), bool)
    for bits in range(_PREFIX_SETS):
        banned[:, bits] = has_prefix(count, *(prefix for prefix in range(4) if bits >> prefix & 1))
    bridges = np.array([False, *np.repeat(np.isin(types, bridging), 4)], bool)
    banned[WALL] |= has_prefix(count, INSIDE, END) & ~bridges
    banned[PADDING, :, 1:] = True
    return torch.zeros(banned.shape).masked_fill(torch.from_numpy(banned), -torch.inf)
