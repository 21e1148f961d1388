"""Flair's embeddings: a word is the states of character language models just past its two ends.

Akbik, Blythe and Vollgraf, "Contextual String Embeddings for Sequence Labeling" (2018). Only the
start of a training needs the flair package: a model folder holds all that is used of it.
"""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any

import torch
from torch import Tensor, nn

from models.entities.contextual import Contextual, VectorCache
from models.entities.passages import Passage


class CharacterModel(nn.Module):
    """Its weights have the names that flair gives them. Character 0 stands for any unknown one."""

    def __init__(
        self,
        *,
        characters: Sequence[str],
        is_forward: bool,
        is_lower: bool,
        opening: str,
        embedding_units: int,
        lstm_units: int,
        layers: int,
        projected_units: int | None,
    ) -> None:
        super().__init__()
        self._rows = {character: row for row, character in enumerate(characters)}
        self._is_forward, self._is_lower, self._opening = is_forward, is_lower, opening
        self.encoder = nn.Embedding(len(characters), embedding_units)
        self.rnn = nn.LSTM(embedding_units, lstm_units, layers)
        self.proj = nn.Linear(lstm_units, projected_units) if projected_units else nn.Identity()
        self.width = projected_units or lstm_units

    def forward(self, sentences: Sequence[Sequence[str]]) -> Tensor:
        """[word, width]: the state once the space after the word, or before it, has been read."""
        texts, times, columns = [], [], []
        for column, sentence in enumerate(sentences):
            words = [word.lower() for word in sentence] if self._is_lower else list(sentence)
            if not self._is_forward:
                words = [word[::-1] for word in reversed(words)]
            text = self._opening + " ".join(words) + " "
            texts.append(torch.tensor([self._rows.get(character, 0) for character in text]))
            lengths = (len(word) + 1 for word in words)
            spaces = list(accumulate(lengths, initial=len(self._opening) - 1))[1:]
            times += spaces if self._is_forward else spaces[::-1]
            columns += [column] * len(words)
        padded = nn.utils.rnn.pad_sequence(texts).to(self.encoder.weight.device)
        return self.proj(self.rnn(self.encoder(padded))[0][times, columns])


class Flair(Contextual):
    """Frozen language models, usually one for each direction, side by side."""

    def __init__(self, models: Sequence[dict[str, Any]]) -> None:
        super().__init__()
        self._shapes = list(models)
        own = [CharacterModel(**shape) for shape in models]
        self.models, self.width = nn.ModuleList(own), sum(model.width for model in own)
        self.requires_grad_(False)
        self.cache: VectorCache | None = None  # for a training

    @staticmethod
    def pretrained(names: Sequence[str]) -> "Flair":
        """Each is a name that flair knows, such as "pubmed-forward", or a file that it wrote."""
        try:
            from flair.embeddings import FlairEmbeddings
        except ImportError as error:
            raise ValueError("the setting flair needs its extra: pip install '.[flair]'") from error
        published = [FlairEmbeddings(name) for name in names]
        flair = Flair([_shape(embeddings) for embeddings in published])
        for model, embeddings in zip(flair.models, published, strict=True):
            model.load_state_dict(embeddings.lm.state_dict())
        return flair

    def description(self) -> dict[str, Any]:
        return {"models": self._shapes}

    def forward(self, passages: Sequence[Passage]) -> Tensor:
        if self.cache is None:
            return self._encode(passages)
        return self.cache.vectors(passages, self._encode).to(next(self.parameters()).device)

    def _encode(self, passages: Sequence[Passage]) -> Tensor:
        sentences = [passage.words for passage in passages]
        return torch.cat([model(sentences) for model in self.models], dim=1).float()


def _shape(embeddings: Any) -> dict[str, Any]:
    model = embeddings.lm
    if not isinstance(model.rnn, nn.LSTM):
        raise ValueError(f"{embeddings.name} is no LSTM, which is the one kind that can be used")
    return {
        "characters": model.dictionary.get_items(),
        "is_forward": model.is_forward_lm,
        "is_lower": embeddings.is_lower,
        "opening": model.document_delimiter,
        "embedding_units": model.embedding_size,
        "lstm_units": model.hidden_size,
        "layers": model.nlayers,
        "projected_units": model.nout,
    }
