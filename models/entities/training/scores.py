"""Precision, recall and F1 of exact spans with their types."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from models.crf.labels import Order, Span, assign_levels


@dataclass(frozen=True, slots=True)
class Score:
    """Percentages. A group's precision is over its predictions and its recall over its gold mentions."""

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
    counts: defaultdict[tuple[int, str], Counter[str]] = defaultdict(Counter)
    for gold, predicted in pairs:
        for side, own, other in (
            ("gold", set(gold), set(predicted)),
            ("predicted", set(predicted), set(gold)),
        ):
            heights, depths = assign_levels(own, "innermost"), assign_levels(own, "outermost")
            for span in own:
                level = (heights if order == "innermost" else depths)[span]
                groups = [(0, f"type {span.type}"), (1, f"level {level + 1}"), (4, "all")]
                groups += [(2, "inside another")] * (depths[span] > 0)
                groups += [(3, "inside or around")] * (depths[span] + heights[span] > 0)
                for group in groups:
                    counts[group].update({side: 1, f"{side} hit": int(span in other)})
    counts[4, "all"].update()
    return {
        name: Score(
            100 * n["predicted hit"] / (n["predicted"] or 1),
            100 * n["gold hit"] / (n["gold"] or 1),
            n["gold"],
        )
        for (_, name), n in sorted(counts.items())
    }
