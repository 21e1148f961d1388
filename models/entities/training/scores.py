"""Precision, recall and F1 of exact spans with their types."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from models.crf.labels import Order, Span, assign_levels

Group = tuple[int, str]  # its place among the scores, and its name
_ALL = (4, "all")


@dataclass(frozen=True, slots=True)
class Score:
    """Percentages. A group's precision is over its predictions, its recall over gold mentions."""

    precision: float
    recall: float
    mentions: int

    @property
    def f1(self) -> float:
        return 2 * self.precision * self.recall / (self.precision + self.recall or 1)


def score_spans(
    pairs: Iterable[tuple[Collection[Span], Collection[Span]]], order: Order
) -> dict[str, Score]:
    """Score each text's (gold, predicted) spans: by type, by level, those in a nest, and "all"."""
    counts: defaultdict[Group, Counter[str]] = defaultdict(Counter, {_ALL: Counter()})
    for gold, predicted in pairs:
        for side, own, other in (("gold", gold, predicted), ("predicted", predicted, gold)):
            hits = set(own) & set(other)
            heights, depths = assign_levels(own, "innermost"), assign_levels(own, "outermost")
            for span in set(own):
                for group in _groups(span, heights[span], depths[span], order):
                    counts[group].update({side: 1, f"{side} hit": int(span in hits)})
    return {name: _score(counted) for (_, name), counted in sorted(counts.items())}


def _groups(span: Span, height: int, depth: int, order: Order) -> list[Group]:
    level = height if order == "innermost" else depth
    groups = [(0, f"type {span.type}"), (1, f"level {level + 1}")]
    if depth:
        groups.append((2, "inside another"))
    if depth or height:
        groups.append((3, "inside or around"))
    return [*groups, _ALL]


def _score(counts: Counter[str]) -> Score:
    precision = 100 * counts["predicted hit"] / (counts["predicted"] or 1)
    recall = 100 * counts["gold hit"] / (counts["gold"] or 1)
    return Score(precision, recall, counts["gold"])
