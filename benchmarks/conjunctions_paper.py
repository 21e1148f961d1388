"""Dale and Mazur's experiment: 33 attributes, ten random folds, and scikit-learn's nearest to each WEKA classifier."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import classification_report, confusion_matrix
from sklearn.model_selection import KFold, cross_val_predict
from sklearn.naive_bayes import BernoulliNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from models.conjunctions.examples import LabelledCandidate
from models.conjunctions.lessons import locate
from models.conjunctions.paper import attributes, pattern_of
from models.conjunctions.records import LABELS
from models.conjunctions.tagged_text import TaggedText

# The paper's name for each classifier, its accuracy there, and our counterpart.
CLASSIFIERS = (
    (
        "IBk",
        84.00,
        KNeighborsClassifier(25, weights="distance"),
    ),  # as in WEKA, identical patterns all vote
    (
        "Random Tree",
        83.83,
        DecisionTreeClassifier(criterion="entropy", max_features=22, random_state=0),
    ),
    ("K*", 83.50, KNeighborsClassifier(100, weights=lambda distances: np.exp(-3 * distances**2))),
    ("SMO", 82.33, SVC(kernel="linear")),
    (
        "Multilayer Perceptron",
        82.17,
        MLPClassifier(18, "logistic", learning_rate_init=0.05, tol=0.003, random_state=0),
    ),
    ("LMT", 81.17, LogisticRegression(max_iter=500)),
    (
        "J4.8",
        79.50,
        DecisionTreeClassifier(
            criterion="entropy", min_samples_leaf=2, ccp_alpha=0.003, random_state=0
        ),
    ),
    ("Naive Bayes", 70.67, BernoulliNB()),
    ("Baseline 0-R", 58.33, DummyClassifier()),
)


def print_paper_table(records: Sequence[dict[str, Any]]) -> None:
    """On the records that fit the paper's definition: one conjunction, no comma, and not in a title."""
    rows, labels = [], []
    for record in records:
        example = LabelledCandidate(
            record["text"], record["start"], record["end"], record["label"], (), ""
        )
        if record["kind"] == "single" and (
            found := locate(example, TaggedText.of(example.text).stretches())
        ):
            stretch, first, last = found
            rows.append(attributes(pattern_of(stretch[first : last + 1])))
            labels.append(LABELS.index(example.label))
    table, wanted = np.array(rows), np.array(labels)
    folds = KFold(10, shuffle=True, random_state=0)
    results = [
        (name, type(model).__name__, theirs, cross_val_predict(model, table, wanted, cv=folds))
        for name, theirs, model in CLASSIFIERS
    ]
    by_form = np.where(table[:, -1], LABELS.index("external"), LABELS.index("internal"))
    results.append(("Baseline 1-R", '"&" is internal, "and" external', 69.83, by_form))
    print(
        f"| Algorithm | Counterpart | Correct, of {len(wanted)} | In the paper |\n|---|---|--:|--:|"
    )
    for name, counterpart, theirs, found in results:
        print(
            f"| {name} | {counterpart} | {(found == wanted).mean():.2%} ({(found == wanted).sum()}) | {theirs:.2f}% |"
        )
    name, _, _, found = results[0]
    print(
        f"\n{name}, by class\n{classification_report(wanted, found, target_names=LABELS, digits=3, zero_division=0)}"
    )
    print(
        f"{name}: a column is the label, and a row what it was classified as\n{'':10}",
        *(f"{x:>10}" for x in LABELS),
    )
    for label, counts in zip(LABELS, confusion_matrix(wanted, found).T, strict=True):
        print(f"{label:10}", *(f"{count:10}" for count in counts))
