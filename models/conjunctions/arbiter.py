"""A conjunction's final class, from the classifier's answer and the CRF's mentions around it."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import log
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from models.conjunctions.completer import Completion
from models.conjunctions.lexicon import Features
from models.conjunctions.linear import Columns
from models.conjunctions.records import LABELS, Conjunction, Join

_LEAST = 1e-3  # no model is trusted to be surer than this


class Mention(Protocol):
    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...
    @property
    def type(self) -> str: ...
    @property
    def confidence(self) -> float: ...


@dataclass(frozen=True, slots=True)
class Around:
    """The names that reach across a conjunction, end at it and start after it, outermost first."""

    across: Sequence[Mention]
    left: Sequence[Mention]
    right: Sequence[Mention]
    completion: Completion | None


class Arbiter:
    """A logistic regression. Weights are [feature + 1, class], the last row for unknown ones."""

    def __init__(self, names: Sequence[str], weights: NDArray[np.float32]) -> None:
        self.names, self.weights = names, weights
        self._columns = Columns(names)

    def probabilities(self, rows: Sequence[Features]) -> list[list[float]]:
        """[row, class]"""
        if not rows:
            return []
        values, columns, edges = self._columns.sparse(rows)
        scores = np.add.reduceat(self.weights[columns] * values[:, None], edges[:-1])
        chances = np.exp(scores - scores.max(1, keepdims=True)).astype(np.float64)
        return (chances / chances.sum(1, keepdims=True)).tolist()


def arbiter_features(row: Conjunction, join: Join, around: Around) -> Features:
    """Where there are names, the classifier's answer has a weight of its own for that case."""
    case, features = _mentions(row, around)
    features |= {"always": 1.0, case: 1.0}
    for label, chance in zip(LABELS, join.probabilities, strict=True):
        features[label] = log(max(chance, _LEAST))
        features[f"{case}.{label}"] = features[label] / 2
    if completion := around.completion:
        features[f"completion={completion.copy.label}"] = 4 * completion.probability
        features["completion.odds"] = _log_odds(completion.probability) / 2
    return features


def _mentions(row: Conjunction, around: Around) -> tuple[str, Features]:
    if around.across:
        whole = around.across[-1]
        is_post = whole.type == "ROLE"
        return "across", {
            f"across={whole.type}": 1.0,
            f"across.odds={is_post}": _log_odds(whole.confidence),
            f"across.fills={whole.start <= row.start and row.end <= whole.end}": 1.0,
        }
    features: Features = {}
    if around.left:
        features |= _side("left", around.left, around.left[0].start <= row.start)
    if around.right:
        features |= _side("right", around.right, row.end <= around.right[0].end)
    if not (around.left and around.right):
        return "one" if features else "none", features
    left, right = around.left[0], around.right[0]
    kinds = left.type if left.type == right.type else "mixed"
    features[f"both={kinds}"] = 1.0
    features[f"both.fill={left.start <= row.start},{row.end <= right.end},{kinds == 'ROLE'}"] = 1.0
    features["both.odds"] = _log_odds(min(left.confidence, right.confidence)) / 2
    return "both", features


def _side(side: str, mentions: Sequence[Mention], fills: bool) -> Features:
    outermost = mentions[0]
    return {
        f"{side}={outermost.type}": 1.0,
        f"{side}.fills={fills}": 1.0,
        f"{side}.odds": _log_odds(outermost.confidence) / 2,
    }


def _log_odds(probability: float) -> float:
    probability = min(max(probability, _LEAST), 1 - _LEAST)
    return log(probability / (1 - probability))
