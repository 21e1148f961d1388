"""A word's vector from its spelling alone: its row, a character BiLSTM, its pieces, its shape."""

import numpy as np
import torch
from torch import Tensor, nn

from models import subwords, word_table
from models.entities.config import ModelConfig
from models.entities.vocabulary import Vocabulary, normalise

_CHAR_WIDTH = 30
_SHAPES = 8
_CACHED_WORDS = 100_000


class WordEncoder(nn.Module):
    """No context enters, so a word is encoded once a batch in training, and once for all after."""

    def __init__(self, config: ModelConfig, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.config = config
        self.word_rows = {word: row for row, word in enumerate(vocabulary.words, 1)}
        # Row 1 is padding.
        self._char_rows = {char: row for row, char in enumerate(vocabulary.characters, 2)}
        self.table = nn.Embedding(len(self.word_rows) + 1, config.word_units)
        self.characters = nn.Embedding(len(self._char_rows) + 2, _CHAR_WIDTH)
        self.char_lstms = nn.ModuleList(nn.LSTM(_CHAR_WIDTH, config.char_units) for _ in range(2))
        nn.init.normal_(self.table.weight, std=0.1)
        width = config.word_units + 2 * config.char_units
        if config.subwords:
            width += subwords.WIDTH + _SHAPES
        if config.word_table:
            width += word_table.WIDTH
        self.width = config.mixed_units or width
        self.mix: nn.Module = nn.Identity()
        if config.mixed_units:
            hidden = 3 * self.width
            self.mix = nn.Sequential(
                nn.Linear(width, hidden),
                nn.GELU(),
                nn.Dropout(0),
                nn.Linear(hidden, self.width),
                nn.LayerNorm(self.width),
            )
        # How often training hides each row.
        self.unknown_rates = torch.zeros(len(self.word_rows) + 1)
        self._spellings: dict[str, tuple[np.ndarray, np.ndarray]] = {}
        self._forget()

    def train(self, mode: bool = True) -> "WordEncoder":
        self._forget()
        return super().train(mode)

    def forward(self, words: list[str]) -> Tensor:
        """[word, width]"""
        if self.training or len(self._cache_rows) + len(words) > 4 * _CACHED_WORDS:
            self._forget()
        rows = self._cache_rows
        new = {word: normalise(word) for word in dict.fromkeys(words) if word not in rows}
        spellings = [spelling for spelling in dict.fromkeys(new.values()) if spelling not in rows]
        if spellings:
            self._remember(spellings, self._encode(spellings))
        rows.update((word, rows[spelling]) for word, spelling in new.items())
        index = torch.from_numpy(np.fromiter(map(rows.__getitem__, words), np.int64, len(words)))
        vectors = nn.functional.embedding(index.to(self._cache.device), self._cache)
        if self._cached > _CACHED_WORDS:
            self._forget()
        return vectors

    def _forget(self) -> None:
        self._cache_rows: dict[str, int] = {}
        self._cache, self._cached = torch.zeros(0), 0

    def _remember(self, spellings: list[str], vectors: Tensor) -> None:
        start, end = self._cached, self._cached + len(spellings)
        if not start:
            self._cache = vectors
        elif end > len(self._cache):
            room = vectors.new_empty(end, self.width)
            self._cache = torch.cat([self._cache[:start], vectors, room])
        else:
            self._cache[start:end] = vectors
        self._cache_rows.update(zip(spellings, range(start, end), strict=True))
        self._cached = end

    def _encode(self, words: list[str]) -> Tensor:
        device = self.table.weight.device
        rows = torch.tensor([self.word_rows.get(word.lower(), 0) for word in words])
        if self.training:
            rows = rows.masked_fill(torch.rand(len(rows)) < self.unknown_rates[rows], 0)
        characters, fixed = self._spell(words)
        char_rows = torch.from_numpy(characters).to(device)
        read = self.characters(char_rows.permute(1, 2, 0))  # [direction, char, word, unit]
        parts = [
            self.table(rows.to(device)),
            *(lstm(chars)[0][-1] for lstm, chars in zip(self.char_lstms, read, strict=True)),
            torch.from_numpy(fixed).to(device),
        ]
        return self.mix(torch.cat(parts, dim=1)).float()

    def _spell(self, words: list[str]) -> tuple[np.ndarray, np.ndarray]:
        """Character rows [word, direction, char] and untrained vectors. Training keeps both."""
        if not self.training:
            return self._character_rows(words), self._fixed_vectors(words)
        if new := [word for word in words if word not in self._spellings]:
            spelled = zip(self._character_rows(new), self._fixed_vectors(new), strict=True)
            self._spellings.update(zip(new, spelled, strict=True))
        characters, fixed = zip(*map(self._spellings.__getitem__, words), strict=True)
        return np.stack(characters), np.stack(fixed)

    def _character_rows(self, words: list[str]) -> np.ndarray:
        # Each direction reads the same number of characters, up to its end of the word, so no
        # lengths are needed.
        window = self.config.char_window
        text = "".join(
            word[-window:].rjust(window, "\0") + word[window - 1 :: -1].rjust(window, "\0")
            for word in words
        )
        code_points = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)
        codes, places = np.unique(code_points, return_inverse=True)
        rows = [self._char_rows.get(chr(code), 0) if code else 1 for code in codes.tolist()]
        return np.array(rows)[places].reshape(len(words), 2, window)

    def _fixed_vectors(self, words: list[str]) -> np.ndarray:
        parts = [np.zeros((len(words), 0), np.float32)]
        if self.config.subwords:
            shapes = np.array([_shape(word) for word in words], np.float32)
            pieces = subwords.Subwords.load().vectors(words)
            parts += [pieces, 3 * shapes]  # tripled, to be heard among 192
        if self.config.word_table:
            parts.append(word_table.WordTable.load().vectors(words))
        return np.hstack(parts)


def _shape(word: str) -> tuple[bool, ...]:
    length = len(word)
    return (
        word.islower(),
        word.istitle(),
        word.isupper(),
        word.isalpha(),
        "0" in word,
        length == 1,
        length < 4,
        length > 8,
    )
