"""What the scorers share: when two strings are the same, and the F1 of two multisets."""

import re
from collections import Counter
from typing import Any
from unicodedata import normalize

from models.entities.training.scores import Score


def letters(text: str) -> str:
    """What two readers of a PDF agree on: no spacing, marks or ligatures."""
    return "".join(re.findall(r"\w+", normalize("NFKC", text)))


def score_counts(wanted: Counter[Any], found: Counter[Any]) -> Score:
    """An item that is labelled twice must be found twice."""
    right = sum(min(count, found[item]) for item, count in wanted.items())
    return Score(
        precision=100 * right / (found.total() or 1),
        recall=100 * right / (wanted.total() or 1),
        mentions=wanted.total(),
    )
