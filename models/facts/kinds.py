"""What kind of announcement a document is: a logistic regression over its title and opening."""

import json
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file, save_file

from models.facts.model import SHIPPED

FILE = SHIPPED / "kinds.safetensors"
_WORD = re.compile(r"[a-z]{2,}|\d[a-z]\b|60[345]|\d\.0\d")
_OPENING = 1200  # characters
_STEM = 6  # letters
_LEAST_CHANCE = 0.25


def features_of(title: str | None, opening: str) -> dict[str, float]:
    """The title counts for as much as the opening, whatever their lengths."""
    in_title, in_opening = _terms(title or ""), _terms(opening[:_OPENING])
    found: defaultdict[str, float] = defaultdict(float)
    for mark, terms in (("title:", in_title), ("", in_title), ("", in_opening)):
        for term in terms:
            found[mark + term] += len(terms) ** -0.5
    return found


def _terms(text: str) -> list[str]:
    words = [word[:_STEM] for word in _WORD.findall(text.lower())]
    return list(dict.fromkeys([*words, *map(" ".join, pairwise(words))]))


@dataclass(frozen=True, slots=True, eq=False)
class KindClassifier:
    kinds: Sequence[str]
    rows: dict[str, int]  # by feature
    weights: NDArray[np.floating]  # [feature, kind], and last the intercepts

    @staticmethod
    @cache
    def shipped() -> "KindClassifier":
        arrays = load_file(FILE)
        names = json.loads(arrays["names"].tobytes())
        rows = {feature: row for row, feature in enumerate(names["features"])}
        return KindClassifier(names["kinds"], rows, arrays["weights"].astype(np.float32))

    def save(self) -> None:
        names = json.dumps({"kinds": list(self.kinds), "features": list(self.rows)}).encode()
        weights = np.ascontiguousarray(self.weights, np.float16)
        save_file({"names": np.frombuffer(names, np.uint8), "weights": weights}, FILE)

    def classify(self, title: str | None, opening: str) -> str | None:
        """None in doubt."""
        features = features_of(title, opening)
        known = {self.rows[name]: value for name, value in features.items() if name in self.rows}
        scores = np.array(list(known.values())) @ self.weights[list(known)] + self.weights[-1]
        is_clear = known and 1 / np.exp(scores - scores.max()).sum() >= _LEAST_CHANCE
        return self.kinds[scores.argmax()] if is_clear else None
