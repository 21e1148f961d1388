import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier

from models.conjunctions.classes import TREE_DEPTH, ClassModel
from models.conjunctions.training import tree_arrays


def test_the_stored_trees_answer_as_scikit_learns_do():
    random = np.random.default_rng(0)
    table = random.integers(0, 4, (300, 5)).astype(np.float32)
    classes = (table[:, 0] + table[:, 1] * table[:, 4]).astype(int) % 4
    trees = HistGradientBoostingClassifier(max_iter=4, max_depth=TREE_DEPTH, min_samples_leaf=2)
    trees.fit(table, classes)
    arrays = tree_arrays(trees, np.arange(5)) | {"weights": np.zeros((6, 4), np.float32)}
    model = ClassModel(list("abcde"), {f"classes.{name}": array for name, array in arrays.items()})
    rows = [{"unknown": 9.0, **dict(zip("abcde", row, strict=True))} for row in table.tolist()]
    np.testing.assert_allclose(model.probabilities(rows), trees.predict_proba(table), atol=1e-5)
