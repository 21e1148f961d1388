"""A document with all that the steps have found in it so far."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from gazetteers.tokens import Tokens, tokenize
from transforms.records.companies import Companies
from transforms.records.conjunction import Conjunction
from transforms.records.document import Document
from transforms.records.entity import Entity
from transforms.records.facts import Facts, Position, Relation
from transforms.records.faults import describe_fault, internal_failure
from transforms.records.notices import DirectorInterest, Notice, SubstantialHolding


@dataclass(frozen=True, slots=True, eq=False)
class Analysis:
    """Each step returns a copy with its own fields filled in."""

    document: Document
    # segment
    tokens: Tokens = field(default_factory=lambda: tokenize(""))
    sentences: tuple[tuple[int, int], ...] = ()  # half-open ranges of tokens
    # tag
    tags: NDArray[np.uint32] = field(default_factory=lambda: np.zeros(0, np.uint32))  # by token
    # split
    conjunctions: tuple[Conjunction, ...] = ()
    # recognise, reconcile, filter and resolve
    entities: tuple[Entity, ...] = ()
    # resolve
    companies: Companies = field(default_factory=Companies)
    # facts
    facts: Facts = field(default_factory=Facts)
    positions: tuple[Position, ...] = ()
    # any step after recognise
    warning: str | None = None
    # statements, with `positions`
    relations: tuple[Relation, ...] = ()
    # forms
    notices: tuple[Notice, ...] = ()

    @property
    def director_interests(self) -> tuple[DirectorInterest, ...]:
        return tuple(interest for notice in self.notices for interest in notice.interests)

    @property
    def substantial_holdings(self) -> tuple[SubstantialHolding, ...]:
        return tuple(notice.holding for notice in self.notices if notice.holding)

    @property
    def warnings(self) -> str | None:
        """Extraction's and the steps' together."""
        return " ".join(filter(None, (self.document.warning, self.warning))) or None


def apply_step(step: Callable[[Analysis], Analysis], analysis: Analysis) -> Analysis:
    """Run a step unless the document has failed. If it raises, that document fails and no other."""
    if analysis.document.failure:
        return analysis
    try:
        return step(analysis)
    except Exception as error:
        return Analysis(replace(analysis.document, failure=internal_failure(error)))


def apply_late_step(
    name: str, step: Callable[[Analysis], Analysis], analysis: Analysis
) -> Analysis:
    """Like `apply_step`, but if it raises, what was found before is kept, with a warning."""
    if analysis.document.failure:
        return analysis
    try:
        return step(analysis)
    except Exception as error:
        warning = (
            f"The {name} step failed, so its results are missing {describe_fault(error)} "
            "Add --reprocess to try it again, as after an upgrade."
        )
        return replace(analysis, warning=analysis.warning or warning)
