"""Build the shipped classifier of documents' kinds, and cross-validate it by issuer.

python -m recipe.facts.kinds DATA
"""

import argparse
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from models.facts.kinds import KindClassifier, features_of
from recipe.documents import FOLDS
from recipe.facts.texts import fold_of_issuer
from recipe.files import Record, read_records
from transforms.facts.header import current_report_items, opening_of
from transforms.facts.title import find_title
from transforms.records.document import Document

_LEAST_COUNT = 3
_OPENING_WEIGHT = 3  # against a headline's 1, since openings are what it will be given


class Example(NamedTuple):
    title: str | None
    opening: str
    kind: str
    fold: int | None  # of a labelled opening


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    folder = parser.parse_args().data / "facts"
    names = ("train_kinds", "train_documents")
    examples = [
        _example(own) for name in names for own in read_records(folder / f"{name}.jsonl.gz")
    ]
    right = []
    for fold in range(FOLDS):
        model = fit([own for own in examples if own.fold != fold])
        right += [model.classify(*own[:2]) == own.kind for own in examples if own.fold == fold]
    print(f"Cross-validation: {np.mean(right):.1%} of {len(right)} right")
    fit(examples).save()


def _example(record: Record) -> Example:
    text, kind = record["text"], record["kind"]
    if "issuer" not in record and "file" not in record:
        return Example(text, text, kind, None)
    document = Document("", text=text)
    opening = opening_of(text, current_report_items(document))
    fold = fold_of_issuer(record["issuer"] or record["id"]) if "issuer" in record else None
    return Example(find_title(text, document.head, ()), opening, kind, fold)


def fit(examples: Sequence[Example]) -> KindClassifier:
    rows = [features_of(own.title, own.opening) for own in examples]
    counts = Counter(name for row in rows for name in row)
    columns = DictVectorizer()
    common = [{name: row[name] for name in row if counts[name] >= _LEAST_COUNT} for row in rows]
    weights = [1 if own.fold is None else _OPENING_WEIGHT for own in examples]
    fitted = LogisticRegression(C=30, max_iter=500).fit(
        columns.fit_transform(common), [own.kind for own in examples], weights
    )
    features = {name: row for row, name in enumerate(columns.feature_names_)}
    weights = np.vstack([fitted.coef_.T, fitted.intercept_])
    return KindClassifier(fitted.classes_.tolist(), features, weights)


if __name__ == "__main__":
    main()
