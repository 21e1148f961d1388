"""Fit the classifier with scikit-learn, and keep only its numbers."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression

from models.conjunctions.arbiter import Arbiter
from models.conjunctions.classes import TREE_DEPTH, ClassModel
from models.conjunctions.classifier import ConjunctionClassifier
from models.conjunctions.completer import Completer
from models.conjunctions.lessons import Lesson
from models.conjunctions.lexicon import Features, Lexicon
from models.conjunctions.linear import Columns, Scorer
from models.conjunctions.loan_lessons import LoanLesson
from models.conjunctions.records import LABELS, Label

ROUNDS = 60
_TREE_FEATURES = 450  # the commonest
_TREES_SHARE = 0.45
_ODDS = (1.0, 1.0, 1.25, 1.25)  # a missed copy loses a name, so close calls go to the copies


def fit(lessons: Sequence[Lesson], lexicon: Lexicon, seed: int = 0) -> ConjunctionClassifier:
    differences = [_minus(right, wrong) for lesson in lessons for right, wrong in lesson.shares]
    both_ways = [(row, True, 1.0) for row in differences]
    both_ways += [(_minus({}, row), False, 1.0) for row in differences]
    return ConjunctionClassifier(
        lexicon,
        stops=_fit_scorer([row for lesson in lessons for row in lesson.stops], strength=0.5),
        classes=fit_classes(lessons, seed),
        shares=_fit_scorer(both_ways, strength=0.3),
        plurals=_fit_scorer([row for lesson in lessons for row in lesson.plurals], strength=3.0),
    )


def fit_completer(lessons: Sequence[LoanLesson], lexicon: Lexicon) -> Completer:
    lends = [(row, answer, 1.0) for lesson in lessons for row, answer in lesson.lends]
    further = [(row, answer, 1.0) for lesson in lessons for row, answer in lesson.further]
    return Completer(lexicon, _fit_scorer(lends, strength=2.0), _fit_scorer(further, strength=2.0))


def fit_arbiter(rows: Sequence[tuple[Features, Label]]) -> Arbiter:
    """The rows must come from models that never saw their documents."""
    names, matrix = _matrix([row for row, _ in rows])
    model = LogisticRegression(C=0.1, fit_intercept=False, max_iter=1000)
    model.fit(matrix, [LABELS.index(label) for _, label in rows])
    return Arbiter(names, np.pad(model.coef_.T, ((0, 1), (0, 0))).astype(np.float32, order="C"))


def fit_classes(lessons: Sequence[Lesson], seed: int = 0, rounds: int = ROUNDS) -> ClassModel:
    """A mark on the written examples takes up their share of each class.

    That share is not the one of real text.
    """
    rows = [
        row | {"written": 1.0} if lesson.written else row
        for lesson in lessons
        for row, _ in lesson.classes
    ]
    targets = [LABELS.index(label) for lesson in lessons for _, label in lesson.classes]
    names, matrix = _matrix(rows)
    linear = LogisticRegression(C=0.4, max_iter=300, tol=1e-3).fit(matrix, targets)
    unsized = [column for column, name in enumerate(names) if "@" not in name]
    common = np.array(unsized[:_TREE_FEATURES])
    trees = HistGradientBoostingClassifier(
        learning_rate=0.15,
        max_iter=max(rounds, 1),
        max_leaf_nodes=10,
        max_depth=TREE_DEPTH,
        min_samples_leaf=10,
        l2_regularization=1.0,
        max_features=0.15,
        max_bins=16,
        early_stopping=False,
        random_state=seed,
    )
    trees.fit(matrix[:, common].toarray(), targets)

    share = _TREES_SHARE if rounds else 0.0
    arrays = tree_arrays(trees, common)
    bias = share * arrays["bias"] + (1 - share) * linear.intercept_ + np.log(_ODDS)
    weights = np.pad((1 - share) * linear.coef_.T, ((0, 1), (0, 0)))
    arrays["value"] *= share
    arrays["bias"] = bias.astype(np.float32)
    arrays["weights"] = weights.astype(np.float32, order="C")
    return ClassModel(names, {f"classes.{part}": array for part, array in arrays.items()})


def tree_arrays(
    trees: HistGradientBoostingClassifier, columns: NDArray[np.intp]
) -> dict[str, NDArray]:
    """The trees as `ClassModel` stores them.

    scikit-learn has no public view of them, so a test checks this one.
    """
    each = [tree.nodes for trees_of_round in trees._predictors for tree in trees_of_round]
    sizes = list(map(len, each))
    nodes, roots = np.concatenate(each), np.cumsum([0, *sizes[:-1]])
    children = np.stack([nodes["left"], nodes["right"]], 1) + roots.repeat(sizes)[:, None]
    leaves = np.flatnonzero(nodes["is_leaf"])
    children[leaves] = leaves[:, None]
    return {
        "bias": trees._baseline_prediction.ravel().astype(np.float32),
        "roots": roots.reshape(-1, len(LABELS)).astype(np.int32),
        "column": columns[nodes["feature_idx"]].astype(np.int32),
        "threshold": nodes["num_threshold"].astype(np.float32),
        "value": nodes["value"].astype(np.float32),
        "children": children.astype(np.int32),
    }


def _fit_scorer(rows: Sequence[tuple[Features, bool, float]], strength: float) -> Scorer:
    """With no intercept: every row has features that stand in for one."""
    features, answers, weights = zip(*rows, strict=True)
    names, matrix = _matrix(features)
    model = LogisticRegression(C=strength, fit_intercept=False, solver="liblinear", random_state=0)
    model.fit(matrix, answers, np.array(weights, float))
    return Scorer(names, model.coef_[0].astype(np.float32))


def _matrix(rows: Sequence[Features]) -> tuple[list[str], sparse.csr_matrix]:
    """The features of at least two rows, commonest first."""
    seen = Counter(name for row in rows for name in row)
    names = sorted((name for name in seen if seen[name] > 1), key=lambda name: (-seen[name], name))
    matrix = sparse.csr_matrix(Columns(names).sparse(rows), shape=(len(rows), len(names) + 1))
    return names, matrix[:, :-1]


def _minus(one: Features, other: Features) -> Features:
    difference = {name: one.get(name, 0.0) - other.get(name, 0.0) for name in one | other}
    return {name: value for name, value in difference.items() if value}
