"""Put a network's questions to it: readings in, claims out."""

from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np
import torch

from models.facts.batch import Batch
from models.facts.network import Encoded, Network, log_shares
from models.facts.questions import DETAILS, LABELS, Claim, Questions, fitting_labels

_BATCH_UNITS = 16_000
_BATCH_PAIRS = 4096
_LEAST_CHANCE = 0.05


def find_claims(network: Network, documents: Sequence[Questions]) -> list[list[Claim]]:
    """Each document's claims that have any chance."""
    asked = [own for own in documents if len(own.pairs)]
    found = (claims for batch in batches(asked, _BATCH_UNITS) for claims in _claims(network, batch))
    return [next(found) if len(own.pairs) else [] for own in documents]


def batches(documents: Sequence[Questions], units: int) -> Iterator[Sequence[Questions]]:
    start = size = 0
    for end, own in enumerate(documents, 1):
        size += len(own.reading)
        if size >= units or end == len(documents):
            yield documents[start:end]
            start, size = end, 0


@torch.inference_mode()
def _claims(network: Network, documents: Sequence[Questions]) -> list[list[Claim]]:
    batch = Batch(documents)
    encoded, before = network.encode(batch), batch.mentions_before.tolist()
    pairs = np.concatenate(
        [own.pairs + shift for own, shift in zip(documents, before, strict=True)]
    )
    parts = np.split(pairs, range(_BATCH_PAIRS, len(pairs), _BATCH_PAIRS))
    scores = torch.cat([network.label_scores(encoded, part) for part in parts])
    chances = scores.sigmoid().cpu().numpy() * fitting_labels(*batch.kinds[pairs].T)
    rows, labels = np.nonzero(chances >= _LEAST_CHANCE)
    owners = batch.mentions_before.searchsorted(pairs[rows, 0], "right") - 1

    found: list[list[Claim]] = [[] for _ in documents]
    asked: list[list[tuple[int, int, int, int]]] = []
    details: list[dict[int, float]] = []
    for row, label, owner in zip(rows.tolist(), labels.tolist(), owners.tolist(), strict=True):
        name, shift = LABELS[label], before[owner]
        first, second = pairs[row].tolist()
        pair = first - shift, second - shift
        own = [
            dict.fromkeys(documents[owner].options(*pair, kinds), 0.0) for kinds in DETAILS[name]
        ]
        found[owner].append(Claim(name, *pair, chances.item(row, label), tuple(own)))
        asked += [[(label, first, second, index + shift) for index in options] for options in own]
        details += own
    shares = _shares(network, encoded, asked)
    for options in details:
        options.update(zip(list(options), islice(shares, len(options)), strict=True))
    return found


def _shares(
    network: Network, encoded: Encoded, asked: Sequence[Sequence[tuple[int, int, int, int]]]
) -> Iterator[float]:
    """The chance of each option of each question in turn."""
    for start in range(0, len(asked), _BATCH_PAIRS // 8):
        part = asked[start : start + _BATCH_PAIRS // 8]
        scores = network.option_scores(encoded, np.array([row for own in part for row in own]))
        groups = torch.from_numpy(np.arange(len(part)).repeat([len(own) for own in part]))
        yield from log_shares(scores.cpu(), groups, len(part)).exp().tolist()
