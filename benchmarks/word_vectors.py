"""Word vectors from a corpus's own text, for a field that has no published ones at hand.

They factorise the positive pointwise mutual information of words and their neighbours, which on a
small corpus does as well as word2vec (Levy, Goldberg and Dagan, 2015).
"""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy import sparse
from sklearn.feature_extraction import DictVectorizer
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from models.entities.vocabulary import normalise

_WIDTH = 100
_WINDOW = 4
_SMOOTHING = 0.75  # of the contexts' counts, so that rare ones do not dominate
_LENGTH = 3.0  # of each vector, which is about that of the other inputs


def write_word_vectors(sentences: Sequence[Sequence[str]], path: Path) -> None:
    """In GloVe's text format."""
    contexts = _count_contexts(sentences)
    counts = DictVectorizer().fit_transform(list(contexts.values()))
    axes, weights, _ = randomized_svd(_positive_pmi(counts), _WIDTH, n_iter=7, random_state=0)
    vectors = _LENGTH * normalize(axes * np.sqrt(weights))
    with path.open("w", encoding="utf-8") as file:
        for word, vector in zip(contexts, vectors, strict=True):
            print(word, *(f"{value:.3f}" for value in vector), file=file)


def _count_contexts(sentences: Sequence[Sequence[str]]) -> dict[str, Counter[str]]:
    """For each word, the words near it. The nearest count again, with their side."""
    contexts: dict[str, Counter[str]] = {}
    for sentence in sentences:
        words = [normalise(word).lower() for word in sentence]
        for index, word in enumerate(words):
            before = words[max(index - _WINDOW, 0) : index]
            after = words[index + 1 : index + 1 + _WINDOW]
            sided = [f"{other} _" for other in before[-1:]] + [f"_ {other}" for other in after[:1]]
            contexts.setdefault(word, Counter()).update([*before, *after, *sided])
    return contexts


def _positive_pmi(counts: sparse.csr_matrix) -> sparse.coo_matrix:
    of_word = np.asarray(counts.sum(1)).ravel()
    of_context = np.asarray(counts.sum(0)).ravel() ** _SMOOTHING
    pmi = counts.tocoo()
    expected = of_word[pmi.row] * of_context[pmi.col] / of_context.sum()
    pmi.data = np.log(pmi.data / expected).clip(min=0)
    return pmi
