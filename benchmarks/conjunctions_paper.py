"""Dale and Mazur's experiment: 33 attributes, ten random folds, and ten classifiers.

Each of theirs, from WEKA, has scikit-learn's nearest in its place.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import classification_report, confusion_matrix
from sklearn.model_selection import KFold, cross_val_predict
from sklearn.naive_bayes import BernoulliNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from benchmarks.table import print_table
from models.conjunctions.examples import LabelledCandidate
from models.conjunctions.lessons import locate
from models.conjunctions.paper import attributes, pattern_of
from models.conjunctions.records import LABELS
from models.conjunctions.tagged_text import TaggedText
from recipe.files import Record


class Algorithm(NamedTuple):
    name: str  # the paper's
    in_paper: float  # its accuracy there
    counterpart: str
    model: BaseEstimator | None  # None for the rule on the conjunction's form


ALGORITHMS = (
    Algorithm(
        "IBk",
        84.00,
        "Nearest neighbours, weighted by distance",
        KNeighborsClassifier(25, weights="distance"),  # as in WEKA, identical patterns all vote
    ),
    Algorithm(
        "Random Tree",
        83.83,
        "A tree that tries 22 attributes a node",
        DecisionTreeClassifier(criterion="entropy", max_features=22, random_state=0),
    ),
    Algorithm(
        "K*",
        83.50,
        "Nearest neighbours with exponential weights",
        KNeighborsClassifier(100, weights=lambda distances: np.exp(-3 * distances**2)),
    ),
    Algorithm("SMO", 82.33, "Linear SVM", SVC(kernel="linear")),
    Algorithm(
        "Multilayer Perceptron",
        82.17,
        "18 logistic units",
        MLPClassifier(18, "logistic", learning_rate_init=0.05, tol=0.003, random_state=0),
    ),
    Algorithm("LMT", 81.17, "Logistic regression", LogisticRegression(max_iter=500)),
    Algorithm(
        "J4.8",
        79.50,
        "A pruned entropy tree",
        DecisionTreeClassifier(
            criterion="entropy", min_samples_leaf=2, ccp_alpha=0.003, random_state=0
        ),
    ),
    Algorithm("Naive Bayes", 70.67, "Bernoulli naive Bayes", BernoulliNB()),
    Algorithm("Baseline 1-R", 69.83, '"&" is internal, "and" external', None),
    Algorithm("Baseline 0-R", 58.33, "Always external", DummyClassifier()),
)


def print_paper_table(records: Sequence[Record]) -> None:
    table, wanted = _attribute_table(records)
    predictions = [_predict(algorithm, table, wanted) for algorithm in ALGORITHMS]
    rows = []
    for algorithm, found in zip(ALGORITHMS, predictions, strict=True):
        here, in_paper = f"{(found == wanted).mean():.2%}", f"{algorithm.in_paper:.2f}%"
        rows.append((algorithm.name, algorithm.counterpart, here, in_paper))
    print(f"{len(wanted):,} candidates\n")
    header = ["Algorithm", "scikit-learn counterpart", "Here", "In the paper"]
    print_table(header, rows, text_columns=2)
    _print_by_class(ALGORITHMS[0].name, wanted, predictions[0])


def _attribute_table(records: Sequence[Record]) -> tuple[NDArray, NDArray]:
    """Of the records that fit the paper's definition: one conjunction, no comma, not in a title."""
    rows, labels = [], []
    for record in records:
        if record["kind"] != "single":
            continue
        text, label = record["text"], record["label"]
        example = LabelledCandidate(text, record["start"], record["end"], label, (), "")
        if found := locate(example, TaggedText.of(text).stretches()):
            stretch, first, last = found
            rows.append(attributes(pattern_of(stretch[first : last + 1])))
            labels.append(LABELS.index(label))
    return np.array(rows), np.array(labels)


def _predict(algorithm: Algorithm, table: NDArray, wanted: NDArray) -> NDArray:
    if algorithm.model is None:
        is_spelled_out = table[:, -1]
        return np.where(is_spelled_out, LABELS.index("external"), LABELS.index("internal"))
    folds = KFold(10, shuffle=True, random_state=0)
    return cross_val_predict(algorithm.model, table, wanted, cv=folds)


def _print_by_class(name: str, wanted: NDArray, found: NDArray) -> None:
    print(f"\n{name}, by class")
    print(classification_report(wanted, found, target_names=LABELS, digits=3, zero_division=0))
    print(f"{name}: a column is the label, and a row what it was classified as")
    print(f"{'':10}", *(f"{label:>10}" for label in LABELS))
    for label, counts in zip(LABELS, confusion_matrix(wanted, found).T, strict=True):
        print(f"{label:10}", *(f"{count:10}" for count in counts))
