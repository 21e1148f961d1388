"""A trained model: passages in, mentions out."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
import safetensors.torch
import torch

from models.crf.labels import END
from models.crf.layered import Level
from models.device import has_bfloat16, name_of, pick_device
from models.entities import flair  # noqa: F401  (which a model folder may name)
from models.entities.contextual import contextual_class
from models.entities.folder import ModelInfo, read_model, write_model
from models.entities.network import Network
from models.entities.passages import Passage, batch_by_tokens

_BATCH_TOKENS = {"cpu": 16_384, "cuda": 262_144}  # a CPU wants its cache, a GPU work for every core
_TRIAL_TOKENS = 4096


class Mention(NamedTuple):
    """A span of a passage's tokens."""

    start: int
    end: int
    type: str
    confidence: float


@dataclass(eq=False)
class Tagger:
    network: Network
    calibration: dict[str, list[float]] = field(default_factory=dict)
    model_id: str = ""
    # Whether the encoder runs in 16 bits. On a GPU, None until a batch has been tried both ways.
    half: bool | None = False
    batch_tokens: int = 0
    _fitting: int = field(default=0, init=False)  # fewer tokens, after memory has run out

    def __post_init__(self) -> None:
        smaller = 8 if self.network.contextual else 1
        self.batch_tokens = self.batch_tokens or _BATCH_TOKENS[self.network.device.type] // smaller

    @staticmethod
    def load(folder: str | None = None, device: str = "auto") -> "Tagger":
        """Load a model folder, or the shipped model."""
        place = pick_device(device)
        info, weights = read_model(folder)
        contextual = None
        if info.contextual is not None:
            source = contextual_class(info.contextual_class)
            contextual = source.described(info.contextual, fine_tune=info.config.fine_tune)
        network = Network(info.config, info.vocabulary, contextual)
        network.load_state_dict(safetensors.torch.load(weights))
        half = None if place.type == "cuda" else info.config.bfloat16 and has_bfloat16(place)
        return Tagger(network.to(place).eval(), info.calibration, info.model_id, half)

    @property
    def device_name(self) -> str:
        return name_of(self.network.device)

    def save(self, folder: Path) -> None:
        network = self.network
        info = ModelInfo(network.config, network.vocabulary, calibration=self.calibration)
        if source := network.contextual:
            name = type(source).__name__
            info = replace(info, contextual=source.description(), contextual_class=name)
        tensors = {name: value.cpu().contiguous() for name, value in network.state_dict().items()}
        write_model(folder, info, safetensors.torch.save(tensors))

    def predict(self, passages: Sequence[Passage]) -> list[list[Mention]]:
        """Each passage's mentions, level by level.

        Running out of memory halves the batches, and each later call doubles them again.
        """
        self._fitting = min(2 * self._fitting or self.batch_tokens, self.batch_tokens)
        found: list[list[Mention]] = [[] for _ in passages]
        lengths = self.network.lengths(passages)
        waiting = sorted(range(len(passages)), key=lengths.__getitem__)
        batches = batch_by_tokens(lengths, waiting, self._fitting)
        while batches:
            batch = batches[-1]
            try:
                levels = self.decode([passages[index] for index in batch])
            except torch.OutOfMemoryError:
                if len(batch) == 1:
                    raise
                self._fitting = lengths[batch[-1]] * (len(batch) // 2)
                unread = waiting[: sum(map(len, batches))]
                batches = batch_by_tokens(lengths, unread, self._fitting)
                continue
            batches.pop()
            for level in levels:
                for row, mention in self._mentions(level):
                    found[batch[row]].append(mention)
        return found

    @torch.inference_mode()
    def decode(self, batch: Sequence[Passage]) -> list[Level]:
        levels = self.network.crf.decode(*self.network(batch, half=bool(self.half)))
        if self.half is None and sum(map(len, batch)) >= _TRIAL_TOKENS:
            trial = self.network.crf.decode(*self.network(batch, half=True))
            self.half = _same_paths(trial, levels)
        return levels

    def _mentions(self, level: Level) -> list[tuple[int, Mention]]:
        tensors = (level.rows, level.path, level.starts, level.probabilities)
        rows, path, starts, raw = (tensor.cpu().numpy() for tensor in tensors)
        lasts, columns = np.nonzero((path > 0) & ((path - 1) % 4 >= END))
        types, kinds = self.network.config.types, (path[lasts, columns] - 1) // 4
        calibration = np.array([self.calibration.get(name, [1, 0]) for name in types])
        slopes, intercepts = calibration[kinds].T
        confidences = 1 / (1 + np.exp(-slopes * logit(raw[lasts, columns]) - intercepts))
        firsts, ends = starts[lasts, columns].tolist(), (lasts + 1).tolist()
        names = [types[kind] for kind in kinds.tolist()]
        mentions = map(Mention, firsts, ends, names, confidences.tolist())
        return list(zip(rows[columns].tolist(), mentions, strict=True))


def _same_paths(one: Sequence[Level], other: Sequence[Level]) -> bool:
    if len(one) != len(other):
        return False
    pairs = zip(one, other, strict=True)
    return all(a.rows.equal(b.rows) and a.path.equal(b.path) for a, b in pairs)


def logit(probabilities: np.ndarray) -> np.ndarray:
    clipped = probabilities.astype(np.float64).clip(1e-6, 1 - 1e-6)
    return np.log(clipped / (1 - clipped))
