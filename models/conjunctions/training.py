"""Fit the classifier with scikit-learn, and keep only its numbers."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from models.conjunctions.classes import ClassModel
from models.conjunctions.classifier import ConjunctionClassifier
from models.conjunctions.lessons import Lesson
from models.conjunctions.lexicon import Features, Lexicon
from models.conjunctions.linear import Columns, Scorer
from models.conjunctions.records import LABELS


def fit(lessons: Sequence[Lesson], lexicon: Lexicon, seed: int = 0) -> ConjunctionClassifier:
    differences = [_minus(right, wrong) for lesson in lessons for right, wrong in lesson.shares]
    both_ways = [*((row, True) for row in differences), *((_minus({}, row), False) for row in differences)]
    return ConjunctionClassifier(
        lexicon,
        stops=_fit_scorer([row for lesson in lessons for row in lesson.stops], strength=0.5),
        classes=fit_classes(lessons, seed),
        shares=_fit_scorer(both_ways, strength=0.3),
        plurals=_fit_scorer([row for lesson in lessons for row in lesson.plurals], strength=3.0),
    )


def fit_classes(lessons: Sequence[Lesson], seed: int = 0) -> ClassModel:
    rows, vectors, labels = zip(*(row for lesson in lessons for row in lesson.classes), strict=True)
    written = [lesson.written for lesson in lessons for _ in lesson.classes]
    rows = [row | {"written": 1.0} if flag else row for row, flag in zip(rows, written)]
    names, matrix = _matrix(rows)
    targets = [LABELS.index(label) for label in labels]
    model = LogisticRegression(C=0.5, max_iter=300, tol=1e-3).fit(
        sparse.hstack([matrix, np.array(vectors)]).tocsr(), targets
    )
    weights = model.coef_.T.astype(np.float32)
    arrays = {
        "classes.features": np.ascontiguousarray(np.pad(weights[: len(names)], ((0, 1), (0, 0)))),
        "classes.vectors": np.ascontiguousarray(weights[len(names) :]),
        "classes.bias": model.intercept_.astype(np.float32),
    }
    return ClassModel(names, arrays)


def _fit_scorer(rows: Sequence[tuple[Features, bool]], strength: float) -> Scorer:
    """With no intercept: every row has features that stand in for one."""
    names, matrix = _matrix([features for features, _ in rows])
    model = LogisticRegression(C=strength, fit_intercept=False, solver="liblinear", random_state=0)
    return Scorer(names, model.fit(matrix, [answer for _, answer in rows]).coef_[0].astype(np.float32))


def _matrix(rows: Sequence[Features]) -> tuple[list[str], sparse.csr_matrix]:
    """The features of at least two rows, commonest first."""
    seen = Counter(name for row in rows for name in row)
    names = sorted((name for name in seen if seen[name] > 1), key=lambda name: (-seen[name], name))
    matrix = sparse.csr_matrix(Columns(names).sparse(rows), shape=(len(rows), len(names) + 1))
    return names, matrix[:, :-1]


def _minus(one: Features, other: Features) -> Features:
    difference = {name: one.get(name, 0.0) - other.get(name, 0.0) for name in one | other}
    return {name: value for name, value in difference.items() if value}
