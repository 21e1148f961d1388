"""A batch of documents: the one element that travels through the Beam graph."""

import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from transforms.records.analysis import Analysis


@dataclass(frozen=True, slots=True)
class Unit:
    """Failed documents stay in their unit, so the graph needs no branch for them."""

    analyses: tuple[Analysis, ...]
    name: str = ""  # in a job's plan, and of the files that it becomes
    # Of each document's input, by which a later run sees that it has changed
    versions: tuple[str, ...] = ()
    seconds: Mapping[str, float] = field(default_factory=dict)  # spent so far, by stage
    device: str = ""  # on which the CRF has read it

    def __len__(self) -> int:
        return len(self.analyses)

    @property
    def characters(self) -> int:
        return sum(len(analysis.document.text) for analysis in self.analyses)

    def through(self, stage: str, work: Callable[[Sequence[Analysis]], Iterable[Analysis]]) -> Self:
        """The unit after one stage's work, with the time that it took."""
        started = time.perf_counter()
        analyses = tuple(work(self.analyses))
        return replace(
            self, analyses=analyses, seconds={**self.seconds, stage: time.perf_counter() - started}
        )
