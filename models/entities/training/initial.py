"""The network that a training starts from."""

from collections import Counter
from collections.abc import Container, Sequence

import numpy as np
import torch
from torch import nn

from gazetteers import files
from models.entities.config import ModelConfig, TrainingConfig
from models.entities.contextual import Contextual, Transformer, VectorCache
from models.entities.flair import Flair
from models.entities.network import Network
from models.entities.passages import Passage
from models.entities.vocabulary import Vocabulary, lower_case, normalise

# Of a file's words that training never meets, the model keeps those among the first so many.
_FREQUENT_VECTORS = 50_000


def initial_network(
    config: ModelConfig,
    training: TrainingConfig,
    passages: Sequence[Passage],
    earlier: Network | None = None,
) -> Network:
    """A new network for these passages. It takes over all of an `earlier` one that fits."""
    counts: Counter[str] = Counter()
    for word, count in Counter(word for passage in passages for word in passage.words).items():
        counts[normalise(word)] += count
    lowered = lower_case(counts)
    vectors = read_word_vectors(training.word_vectors, lowered) if training.word_vectors else {}
    known = earlier.vocabulary if earlier else Vocabulary()
    vocabulary = known.extended(counts, training.min_word_count, vectors)

    contextual = _contextual(config, training, earlier)
    if isinstance(contextual, Flair):
        contextual.cache = VectorCache()
    if isinstance(contextual, Transformer):
        contextual.freeze(training.frozen_layers)
        contextual.caching = True
        contextual.in_bfloat16 = training.transformer_bfloat16
        if not training.transformer_dropout:
            _set_dropout(contextual, 0)

    network = Network(config, vocabulary, contextual)
    seen = torch.tensor([1, *(max(lowered[word], 1) for word in vocabulary.words)])
    network.words.unknown_rates = training.word_dropout / (training.word_dropout + seen)
    network.dropout.p = training.dropout
    _set_dropout(network.words, training.dropout / 2)
    with torch.no_grad():
        if vectors:
            rows = [network.words.word_rows[word] for word in vectors]
            network.words.table.weight[rows] = torch.from_numpy(np.stack(list(vectors.values())))
        if earlier:
            _take_over(network, earlier)
    return network


def _set_dropout(network: nn.Module, rate: float) -> None:
    for module in network.modules():
        if isinstance(module, nn.Dropout):
            module.p = rate


def read_word_vectors(
    path: str, wanted: Container[str] = (), frequent: int = _FREQUENT_VECTORS
) -> dict[str, np.ndarray]:
    """Read a GloVe or word2vec text file: the `wanted` words and the first `frequent`.

    With neither, just the first word.
    """
    vectors: dict[str, np.ndarray] = {}
    width = 0
    with files.open_text(path) as lines:
        for number, line in enumerate(lines, 1):
            cells = line.replace("\t", " ").strip(" \r\n").split(" ")
            # word2vec's first line gives the table's size.
            is_size = not width and len(cells) == 2 and all(map(str.isdigit, cells))
            if cells == [""] or is_size:
                continue
            width = width or len(cells) - 1
            word = normalise(" ".join(cells[:-width])).lower()  # a few GloVe words hold spaces
            problem = f"{path}, line {number}: expected a word and {width or 'some'} numbers"
            if not 0 < width < len(cells):
                raise ValueError(problem)
            if word not in vectors and (len(vectors) < max(frequent, 1) or word in wanted):
                try:
                    vectors[word] = np.array(cells[-width:], np.float32)
                except ValueError as error:
                    raise ValueError(problem) from error
            if not frequent and not wanted:
                break
    if not vectors:
        raise ValueError(f"{path} holds no word vectors")
    return vectors


def _contextual(
    config: ModelConfig, training: TrainingConfig, earlier: Network | None
) -> Contextual | None:
    """The earlier network's source of contextual vectors if it fits, or else a new one, if any."""
    if training.flair and config.transformer:
        raise ValueError("a model has one source of contextual vectors: give flair or transformer")
    if training.flair:
        return Flair.pretrained(training.flair)
    if earlier and earlier.contextual and earlier.config.transformer == config.transformer:
        tuned_alike = earlier.config.fine_tune == config.fine_tune
        if tuned_alike or not config.transformer:
            return earlier.contextual
    if config.transformer:
        layers = training.transformer_layers
        new = Transformer.pretrained(config.transformer, fine_tune=config.fine_tune, layers=layers)
        new.scaled = training.transformer_scaled
        return new
    return None


def _take_over(network: Network, earlier: Network) -> None:
    """Copy each old tensor into a corner of its heir.

    New words, characters, types and inputs come after the old ones.
    """
    old = earlier.state_dict()
    for name, tensor in network.state_dict().items():
        if name in old and not name.startswith("contextual."):
            if name.endswith("lstms.0.weight_ih_l0") and not name.startswith("words."):
                tensor.zero_()  # a transformer that is added starts with no say
            sizes = zip(tensor.shape, old[name].shape, strict=True)
            corner = tuple(slice(min(both)) for both in sizes)
            tensor[corner] = old[name][corner]
