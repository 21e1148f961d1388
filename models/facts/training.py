"""Fit a network to lessons."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, logsigmoid, softplus

from models.facts.batch import Batch
from models.facts.claims import batches
from models.facts.lessons import Lesson
from models.facts.network import Network, log_shares, log_totals
from models.facts.questions import Indices
from models.facts.reading import UNDERSTOOD

_LEAST_COUNT, _MOST_WORDS = 4, 8000
_WARM_UP = 0.05  # of the steps
_NEVER_OFFERED = -6.0  # the log chance of a right option that is too far from a pair
_UNDERSTOOD = -1.5  # a pair with the issuer left unsaid is the less likely to be what a label means
_SHARPNESS = 2  # how far the likeliest of an answer's pairs is preferred
_PASSED_OVER = 0.05  # the others count for so much of an untrue pair


@dataclass(frozen=True, slots=True)
class Schedule:
    epochs: int = 14
    batch_units: int = 1400
    rate: float = 0.005
    weight_decay: float = 0.1
    dropout: float = 0.28
    word_dropout: float = 0.2


def common_words(lessons: Iterable[Lesson]) -> list[str]:
    counts = Counter(word for lesson in lessons for word in lesson.questions.reading.words)
    return [word for word, count in counts.most_common(_MOST_WORDS) if count >= _LEAST_COUNT]


def fit(
    network: Network,
    lessons: Sequence[Lesson],
    schedule: Schedule,
    seed: int = 0,
    report: Callable[[str], None] = print,
) -> None:
    torch.manual_seed(seed)
    random = np.random.default_rng(seed)
    lessons = [lesson for lesson in lessons if len(lesson.questions.pairs)]
    optimiser = torch.optim.AdamW(
        network.parameters(), betas=(0.9, 0.98), weight_decay=schedule.weight_decay, fused=True
    )
    network.dropout.p, network.word_dropout = schedule.dropout, schedule.word_dropout
    network.train()
    for epoch in range(schedule.epochs):
        shuffled = [lessons[index] for index in random.permutation(len(lessons))]
        sizes = [
            len(own) for own in batches([own.questions for own in shuffled], schedule.batch_units)
        ]
        total = torch.zeros(())
        for step, end in enumerate(np.cumsum(sizes)):
            done = (epoch + (step + 0.5) / len(sizes)) / schedule.epochs
            share = min(done / _WARM_UP, (1 - done) / (1 - _WARM_UP))
            optimiser.param_groups[0]["lr"] = schedule.rate * share
            loss = _loss(network, shuffled[end - sizes[step] : end])
            optimiser.zero_grad()
            (loss / schedule.batch_units).backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimiser.step()
            total = total + loss.detach()
        report(f"Epoch {epoch + 1}/{schedule.epochs}: loss {total / len(lessons):.3f} a text")
    network.eval()


def _loss(network: Network, lessons: Sequence[Lesson]) -> Tensor:
    batch = Batch([lesson.questions for lesson in lessons])
    encoded = network.encode(batch)
    pairs = [lesson.questions.pairs for lesson in lessons]
    members = [lesson.members for lesson in lessons]
    askers = [lesson.askers for lesson in lessons]
    chances = [lesson.chances for lesson in lessons]
    mentions = [lesson.questions.kinds for lesson in lessons]
    scores = network.label_scores(encoded, _joined(pairs, mentions, mentions))

    all_pairs = np.concatenate(pairs)

    def sent(array: np.ndarray) -> Tensor:
        return torch.from_numpy(array).to(scores.device)

    loss = (softplus(scores) * sent(np.concatenate([lesson.untrue for lesson in lessons]))).sum()
    rows, labels, answers = sent(_joined(members, pairs, None, chances)).T
    if not len(rows):
        return loss
    own, wanted = scores[rows, labels], sent(np.concatenate(chances))[answers]

    # How likely each member makes the right details
    details = torch.zeros_like(own)
    options = [lesson.options for lesson in lessons]
    rights = _joined(options, None, mentions, mentions, mentions, askers, None)
    asker = sent(_joined([column[:, None] for column in askers], members)[:, 0])
    if len(asker):
        asked, right = sent(rights[:, 4]), sent(np.flatnonzero(rights[:, 5]))
        shares = log_shares(network.option_scores(encoded, rights[:, :4]), asked, len(asker))
        details = details.index_add(0, asker, log_totals(shares[right], asked[right], len(asker)))

    count = sum(map(len, chances))
    answered = asker.bincount(minlength=len(own))
    most = answered.new_zeros(count).scatter_reduce(0, answers, answered, "amax")[answers]
    likelihoods = logsigmoid(own) + details + _NEVER_OFFERED * (most - answered)
    is_understood = sent((all_pairs == UNDERSTOOD).any(1))[rows]
    likelihoods = likelihoods.detach() + _UNDERSTOOD * is_understood
    weights = log_shares(_SHARPNESS * likelihoods, answers, count).exp()
    errors = binary_cross_entropy_with_logits(own, wanted, reduction="none") - wanted * details
    return loss + (weights * errors).sum() + _PASSED_OVER * ((1 - weights) * softplus(own)).sum()


def _joined(tables: Sequence[Indices], *targets: Sequence[np.ndarray] | None) -> Indices:
    """The lessons' tables as one. A column indexes its targets, which are joined too."""
    joined, sizes = np.concatenate(tables), [len(table) for table in tables]
    for column, own in enumerate(targets):
        if own is not None:
            lengths = np.array([len(target) for target in own])
            joined[:, column] += (lengths.cumsum() - lengths).repeat(sizes)
    return joined
