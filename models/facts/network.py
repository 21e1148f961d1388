"""A small BiLSTM over a reading's units, and a network that scores pairs of its mentions."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from models import word_table
from models.facts.batch import PAIR_FEATURES, WINDOW, Batch
from models.facts.questions import LABELS, Indices
from models.facts.reading import Bit, Kind

_WINDOWS_AT_ONCE = 128  # so that a long document takes no more of the LSTM's memory


@dataclass(frozen=True, slots=True)
class Shape:
    word_units: int = 80
    lstm_units: int = 48  # in each direction
    lstm_layers: int = 2
    pair_units: int = 112


class Encoded(NamedTuple):
    batch: Batch
    as_first: Tensor  # by mention
    as_second: Tensor
    in_between: Tensor  # by unit


class Network(nn.Module):
    def __init__(self, shape: Shape, vocabulary: Sequence[str]) -> None:
        super().__init__()
        self.shape, self.vocabulary = shape, vocabulary
        self._rows = {word: row for row, word in enumerate(vocabulary, 1)}
        states, units = 2 * shape.lstm_units, shape.pair_units
        self.table = nn.Embedding(len(vocabulary) + 1, shape.word_units)
        self.pretrained = nn.Linear(word_table.WIDTH, shape.word_units)
        self.flags = nn.Linear(Bit.END, shape.word_units, bias=False)
        self.lstms = nn.ModuleList(
            nn.LSTM(width, shape.lstm_units, batch_first=True, bidirectional=True)
            for width in [shape.word_units, *[states] * (shape.lstm_layers - 1)]
        )
        self.norm = nn.LayerNorm(states)
        self.mention = nn.Linear(2 * states, 2 * units)
        self.kinds = nn.Embedding(len(Kind), 2 * units)
        self.unit = nn.Linear(states, units // 2)
        self.between = nn.Linear(units, units, bias=False)
        self.features = nn.EmbeddingBag(PAIR_FEATURES, units, mode="sum")
        self.pair = nn.Linear(units, units)
        self.labels = nn.Linear(units, len(LABELS))
        self.option = nn.Linear(2 * units, units)
        self.option_labels = nn.Embedding(len(LABELS), units)
        self.option_score = nn.Linear(units, 1)
        self.dropout = nn.Dropout(0)
        self.word_dropout = 0.0
        for table in (self.table, self.kinds, self.features, self.option_labels):
            nn.init.normal_(table.weight, std=0.1)
        nn.init.normal_(self.flags.weight, std=0.4)
        nn.init.constant_(self.labels.bias, -4)  # few pairs state anything

    def encode(self, batch: Batch) -> Encoded:
        states = self.flags.weight.new_empty(len(batch.words), 2 * self.shape.lstm_units)
        units = slice(0, 0)
        for first in range(0, len(batch.window_lengths), _WINDOWS_AT_ONCE):
            lengths = batch.window_lengths[first : first + _WINDOWS_AT_ONCE]
            units = slice(units.stop, units.stop + int(lengths.sum()))
            vectors = self._unit_vectors(batch.words[units], batch.flags[units])
            states[units] = self._in_context(self.dropout(vectors), lengths)

        edges = self._picked(states, np.column_stack([batch.firsts, batch.lasts]))
        mentions = self.mention(edges) * self._sent(batch.is_placed)[:, None]
        as_first, as_second = (mentions + self.kinds(self._sent(batch.kinds))).chunk(2, dim=1)
        return Encoded(batch, as_first, as_second, self.unit(states))

    def _in_context(self, vectors: Tensor, lengths: Indices) -> Tensor:
        """The states of units, which fill windows of these lengths."""
        real = self._sent(np.flatnonzero(np.arange(WINDOW) < lengths[:, None]))
        padded = vectors.new_zeros(len(lengths) * WINDOW, vectors.shape[1])
        windows = padded.index_copy(0, real, vectors).unflatten(0, (-1, WINDOW))
        states = self.lstms[0](windows)[0]
        for lstm in self.lstms[1:]:
            states = states + lstm(self.dropout(states))[0]
        return self.dropout(self.norm(states.flatten(0, 1).index_select(0, real)))

    def _unit_vectors(self, units: Sequence[str], flags: Indices) -> Tensor:
        places = {word: place for place, word in enumerate(dict.fromkeys(units))}
        rows = self._sent(np.array([self._rows.get(word, 0) for word in places]))
        if self.training:
            rows = rows * (torch.rand(len(rows), device=rows.device) > self.word_dropout)
        fixed = self._sent(word_table.WordTable.load().vectors(list(places)))
        words = self.table(rows) + self.pretrained(fixed)
        index = np.fromiter(map(places.__getitem__, units), np.int64, len(units))
        octets = flags.astype("<i8").view(np.uint8).reshape(-1, 8)
        bits = np.unpackbits(octets, axis=1, count=Bit.END, bitorder="little")
        return words.index_select(0, self._sent(index)) + self.flags(self._sent(bits).float())

    def label_scores(self, encoded: Encoded, pairs: Indices) -> Tensor:
        """[pair, label]: log odds."""
        return self.labels(self._pair_vectors(encoded, pairs))

    def option_scores(self, encoded: Encoded, options: Indices) -> Tensor:
        """[option], for rows of a label, the pair that has it, and a mention to go with it."""
        count = len(encoded.batch.kinds)
        distinct, places = np.unique(options[:, 1:3] * count + options[:, 3:], return_inverse=True)
        vectors = self._pair_vectors(encoded, np.column_stack(np.divmod(distinct, count)))
        hidden = self.option(self._picked(vectors, places.reshape(-1, 2)))
        hidden = hidden + self.option_labels(self._sent(options[:, 0]))
        return self.option_score(hidden.relu())[:, 0]

    def _pair_vectors(self, encoded: Encoded, pairs: Indices) -> Tensor:
        features, lows, lengths = encoded.batch.describe(pairs)
        offsets = lengths.cumsum() - lengths
        units = np.arange(lengths.sum()) + (lows + 1 - offsets).repeat(lengths)
        strongest = nn.functional.embedding_bag(
            self._sent(units), encoded.in_between, self._sent(offsets), mode="max"
        )
        first, second = self._sent(pairs).T
        is_forward = (first < second)[:, None]
        hidden = (
            encoded.as_first.index_select(0, first)
            + encoded.as_second.index_select(0, second)
            + self.between(torch.cat([strongest * is_forward, strongest * ~is_forward], dim=1))
            + self.features(self._sent(features))
        ).relu()
        return hidden + self.pair(hidden).relu()

    def _picked(self, vectors: Tensor, rows: Indices) -> Tensor:
        """[row, 2 * unit]: the two vectors that each row names, side by side."""
        return vectors.index_select(0, self._sent(rows.ravel())).view(-1, 2 * vectors.shape[1])

    def _sent(self, array: np.ndarray) -> Tensor:
        return torch.from_numpy(array).to(self.flags.weight.device)


def log_shares(scores: Tensor, groups: Tensor, count: int) -> Tensor:
    """A log softmax within each group."""
    return scores - log_totals(scores, groups, count)[groups]


def log_totals(scores: Tensor, groups: Tensor, count: int) -> Tensor:
    """[group]: log-sum-exp."""
    peaks = scores.new_zeros(count).scatter_reduce(
        0, groups, scores.detach(), "amax", include_self=False
    )
    return (
        peaks + scores.new_zeros(count).index_add(0, groups, (scores - peaks[groups]).exp()).log()
    )
