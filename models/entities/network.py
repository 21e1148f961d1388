"""The whole network: token vectors, a BiLSTM whose states are cut into chunks, and the CRF."""

from collections.abc import Sequence
from itertools import chain

import numpy as np
import torch
from torch import Tensor, nn

from models.crf.layered import PADDING, ChunkCRF
from models.entities.config import ModelConfig
from models.entities.contextual import Contextual
from models.entities.passages import Passage
from models.entities.vocabulary import Vocabulary
from models.entities.words import WordEncoder


class Network(nn.Module):
    def __init__(
        self, config: ModelConfig, vocabulary: Vocabulary, contextual: Contextual | None = None
    ) -> None:
        super().__init__()
        self.config, self.vocabulary = config, vocabulary
        self.words = WordEncoder(config, vocabulary)
        self.flags = nn.Linear(config.feature_bits, self.words.width, bias=False)
        self.contextual = contextual
        units = config.levels * config.chunk_units
        self.token_width = self.words.width + (contextual.width if contextual else 0)
        widths = [self.token_width] + [2 * units] * (config.lstm_layers - 1)
        self.forward_lstms = nn.ModuleList(nn.LSTM(width, units) for width in widths)
        self.backward_lstms = nn.ModuleList(nn.LSTM(width, units) for width in widths)
        self.norms = nn.ModuleList(nn.LayerNorm(2 * config.chunk_units) for _ in widths[1:])
        self.dropout = nn.Dropout(0)
        self.crf = ChunkCRF(config)
        nn.init.normal_(self.flags.weight, std=0.2 if config.mixed_units else 0.05)

    @property
    def device(self) -> torch.device:
        return self.flags.weight.device

    def lengths(self, passages: Sequence[Passage]) -> list[int]:
        """What to sort and batch passages by."""
        if self.contextual and self.config.fine_tune:
            return list(map(self.contextual.length, passages))
        return list(map(len, passages))

    def forward(
        self, passages: Sequence[Passage], *, half: bool = False, shift: Tensor | None = None
    ) -> tuple[Tensor, Tensor]:
        """The CRF's input: scores [time, batch, chunk, label] and places [time, batch].

        `shift` [token, unit] is added to the token vectors, in units of their root mean square.
        """
        lengths = np.array([len(passage) for passage in passages])
        time = np.arange(lengths.max())[:, None]
        real = time < lengths
        token = np.where(real, lengths.cumsum() - lengths + time, 0)
        walls = np.concatenate([passage.walls for passage in passages])
        place = np.where(real, walls[token], PADDING)
        # Two one-way LSTMs, one fed each passage mirrored within its own length, never read padding
        # before a token. On a CPU that is much faster than a packed sequence.
        mirror = np.where(real, lengths - 1 - time, time) * len(passages) + np.arange(len(passages))
        token_at, mirrored, places = self._sent(np.stack([token, mirror, place]))

        # These are cached, so always in full precision.
        vectors = self.words(list(chain.from_iterable(passage.words for passage in passages)))
        narrow = torch.float16 if self.device.type == "cuda" else torch.bfloat16
        with torch.autocast(self.device.type, narrow, enabled=half):
            if self.config.spacing or self.config.gazetteers:
                vectors = vectors + self.flags(self._bits(passages).float())
            if self.contextual:
                vectors = torch.cat([vectors, self.contextual(passages)], dim=1)
            if shift is not None:
                vectors = vectors + shift * vectors.detach().square().mean().sqrt()
            states = _rows(self.dropout(vectors.to(narrow) if half else vectors), token_at)
            lstms = zip(self.forward_lstms, self.backward_lstms, strict=True)
            for layer, (ahead, back) in enumerate(lstms):
                backward = _rows(back(_rows(states, mirrored))[0], mirrored)
                forward = ahead(states)[0]
                # A chunk is some forward units with the matching backward ones.
                cut = (self.config.levels, -1)
                chunks = torch.cat([forward.unflatten(2, cut), backward.unflatten(2, cut)], dim=3)
                if layer < len(self.norms):
                    chunks = self.norms[layer](chunks).to(chunks.dtype)
                chunks = self.dropout(chunks)
                states = chunks.flatten(2)
            return self.crf.score(chunks, places), places

    def _bits(self, passages: Sequence[Passage]) -> Tensor:
        flags = np.concatenate([passage.flags for passage in passages]).astype("<i8")
        octets, count = flags.view(np.uint8).reshape(-1, 8), self.config.feature_bits
        return self._sent(np.unpackbits(octets, axis=1, count=count, bitorder="little"))

    def _sent(self, array: np.ndarray) -> Tensor:
        tensor = torch.from_numpy(array)
        if self.device.type == "cuda":
            tensor = tensor.pin_memory()
        return tensor.to(self.device, non_blocking=True)


def _rows(vectors: Tensor, index: Tensor) -> Tensor:
    """[time, batch, unit], picked from the vectors counted straight through."""
    return vectors.flatten(0, -2).index_select(0, index.flatten()).unflatten(0, index.shape)
