"""The training loop.

Each step is seeded by its number, so a resumed training equals an undisturbed one.
"""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from tqdm import tqdm

from models.entities.config import TrainingConfig
from models.entities.network import Network
from models.entities.passages import Passage, batch_by_tokens
from models.entities.tagger import Tagger
from models.entities.training.checkpoint import Progress, resume, save_checkpoint

_CHECKPOINT_SECONDS = 180
_WARM_UP = 0.05  # of the steps, for Adam


@dataclass(frozen=True, slots=True, eq=False)
class LabelledPassage:
    passage: Passage
    labels: NDArray[np.int64]  # [level, token]


@contextmanager
def _no_denormals() -> Iterator[None]:
    """Gradients of ruled-out labels are tiny, and a CPU is slow on such numbers."""
    torch.set_flush_denormal(True)
    try:
        yield
    finally:
        torch.set_flush_denormal(False)


@dataclass(eq=False)
class Trainer:
    """Trains `network`, and saves it in `folder` after each epoch that `score` finds the best."""

    network: Network
    passages: Sequence[LabelledPassage]
    config: TrainingConfig
    score: Callable[[Tagger], float]
    folder: Path
    seed: int = 0
    report: Callable[[str], None] = print
    _weights: list[torch.Tensor] = field(init=False)
    _average: list[torch.Tensor] = field(init=False)

    @_no_denormals()
    def train(self, digest: str) -> Progress:
        """Go on from the folder's checkpoint, which must have the same `digest`, or else start."""
        self._weights = [weight for weight in self.network.parameters() if weight.requires_grad]
        averaged = self._weights if self.config.average else []
        self._average = [weight.detach().clone() for weight in averaged]
        optimiser, state = self._optimiser(), self._weights + self._average
        progress = resume(self.folder, digest, optimiser, state)
        if progress.step:
            self.report(f"Resuming epoch {progress.epoch + 1} at batch {progress.batch}.")
        saved = time.monotonic()

        def checkpoint() -> None:
            nonlocal saved
            progress.seconds += time.monotonic() - saved
            saved = time.monotonic()
            save_checkpoint(self.folder, progress, optimiser, state)

        while progress.epoch < self.config.epochs:
            batches = self._batches(progress.epoch)
            title = f"Epoch {progress.epoch + 1}/{self.config.epochs}"
            self.network.train()
            left, done = batches[progress.batch :], progress.batch
            for batch in tqdm(left, title, len(batches), leave=False, initial=done, disable=None):
                self._step(batch, optimiser, progress, len(batches))
                if time.monotonic() - saved > _CHECKPOINT_SECONDS:
                    checkpoint()
            tokens = sum(len(labelled.passage) for batch in batches for labelled in batch)
            loss = progress.loss / tokens
            progress.epoch, progress.batch, progress.loss = progress.epoch + 1, 0, 0.0
            score = self._judge(progress)
            checkpoint()
            best = " (best)" if progress.best_epoch == progress.epoch else ""
            figures = f"loss {loss:.4f} a token, dev F1 {score:.2f}{best}, {progress.seconds:.0f} s"
            self.report(f"{title}: {figures}")
        return progress

    def _step(
        self,
        batch: list[LabelledPassage],
        optimiser: torch.optim.Optimizer,
        progress: Progress,
        batches: int,
    ) -> None:
        torch.manual_seed(self.seed * 1_000_003 + progress.step)
        optimiser.zero_grad()
        loss = self._learn_twice(batch) if self.config.adversarial else self._learn(batch)
        norm = torch.nn.utils.clip_grad_norm_(self._weights, self.config.clip or torch.inf)
        if not norm.isfinite():
            raise FloatingPointError(
                f"training diverged in epoch {progress.epoch + 1}: lower the setting rate"
            )
        for group in optimiser.param_groups:
            group["lr"] = group["peak"] * self._schedule(progress, batches)
        optimiser.step()
        progress.step += 1
        progress.batch += 1
        progress.loss += loss
        if self._average:
            share = max(9 / (8 + progress.step), 0.001)  # of about the last tenth of the steps
            with torch.no_grad():
                torch._foreach_lerp_(self._average, self._weights, share)

    def _learn(self, batch: list[LabelledPassage], shift: torch.Tensor | None = None) -> float:
        """The batch's loss, whose gradient is added to the weights'."""
        scores, places = self.network([labelled.passage for labelled in batch], shift=shift)
        gold = np.zeros((self.network.config.levels, *places.shape), np.int64)
        for row, labelled in enumerate(batch):
            gold[:, : len(labelled.passage), row] = labelled.labels
        loss = self.network.crf.loss(scores, places, torch.from_numpy(gold).to(scores.device))
        loss.backward()
        return loss.item()

    def _learn_twice(self, batch: list[LabelledPassage]) -> float:
        """As it is, and with each passage's token vectors shifted the way that harms it most."""
        lengths, network = [len(labelled.passage) for labelled in batch], self.network
        probe = torch.zeros(sum(lengths), network.token_width, device=network.device)
        loss = self._learn(batch, probe.requires_grad_())
        assert probe.grad is not None
        slopes = [own / (own.square().mean().sqrt() + 1e-12) for own in probe.grad.split(lengths)]
        self._learn(batch, self.config.adversarial * torch.cat(slopes))
        return loss

    def _schedule(self, progress: Progress, batches: int) -> float:
        if self.config.optimiser == "sgd":
            return 1 / (1 + self.config.rate_decay * progress.epoch)
        done = (progress.epoch + (progress.batch + 0.5) / batches) / self.config.epochs
        return min(done / _WARM_UP, (1 - done) / (1 - _WARM_UP))

    def _optimiser(self) -> torch.optim.Optimizer:
        config, contextual = self.config, self.network.contextual
        pretrained = set(contextual.parameters() if contextual else ())
        ours = [weight for weight in self._weights if weight not in pretrained]
        theirs = [weight for weight in self._weights if weight in pretrained]
        groups = [
            {"params": ours, "peak": config.rate},
            {"params": theirs, "peak": config.transformer_rate},
        ]
        if config.optimiser == "sgd":
            return torch.optim.SGD(
                groups, momentum=config.momentum, weight_decay=config.weight_decay
            )
        return torch.optim.AdamW(
            groups, betas=(0.9, 0.98), weight_decay=config.weight_decay, fused=True
        )

    def _batches(self, epoch: int) -> list[list[LabelledPassage]]:
        """Shuffled batches, each of passages of about one length."""
        random, config = np.random.default_rng([self.seed, epoch]), self.config
        chosen = [
            labelled
            for labelled in self.passages
            if labelled.labels.any() or random.random() < config.empty_share
        ]
        lengths = self.network.lengths([labelled.passage for labelled in chosen])
        order = np.argsort(lengths * random.uniform(0.97, 1.03, len(lengths))).tolist()
        if size := config.batch_sentences:
            batches = [order[start : start + size] for start in range(0, len(order), size)]
        else:
            batches = batch_by_tokens(lengths, order, config.batch_tokens)
        return [
            [chosen[index] for index in batches[place]]
            for place in random.permutation(len(batches))
        ]

    def _judge(self, progress: Progress) -> float:
        with self._averaged():
            tagger = Tagger(self.network.eval())
            score = self.score(tagger)
            if score >= progress.best_score:
                progress.best_epoch, progress.best_score = progress.epoch, score
                tagger.save(self.folder)
        return score

    @contextmanager
    def _averaged(self) -> Iterator[None]:
        def swap() -> None:
            for weight, average in zip(self._weights, self._average, strict=False):
                trained = weight.detach().clone()
                weight.data.copy_(average)
                average.copy_(trained)

        swap()
        yield
        swap()
