"""A document with all that the steps have found in it so far."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from gazetteers.tokens import Tokens, tokenize
from transforms.records.companies import Companies
from transforms.records.conjunction import Conjunction
from transforms.records.document import Document, Failure
from transforms.records.entity import Entity
from transforms.records.facts import Facts, Position


@dataclass(frozen=True, slots=True, eq=False)
class Analysis:
    """Each step returns a copy with its own fields filled in."""

    document: Document
    # segment
    tokens: Tokens = field(default_factory=lambda: tokenize(""))
    sentences: tuple[tuple[int, int], ...] = ()  # half-open ranges of tokens
    # tag
    tags: NDArray[np.uint32] = field(
        default_factory=lambda: np.zeros(0, np.uint32)
    )  # gazetteer bits per token
    # split
    conjunctions: tuple[Conjunction, ...] = ()
    # recognise, reconcile, filter and resolve
    entities: tuple[Entity, ...] = ()
    # resolve
    companies: Companies = field(default_factory=Companies)
    # facts
    facts: Facts = field(default_factory=Facts)
    positions: tuple[Position, ...] = ()


def apply_step(step: Callable[[Analysis], Analysis], analysis: Analysis) -> Analysis:
    """Run a step unless the document has failed. If the step raises, that document fails and no other."""
    if analysis.document.failure:
        return analysis
    try:
        return step(analysis)
    except Exception as error:
        failure = Failure(
            "internal", f"Ampersand failed on this document: {type(error).__name__}: {error}"
        )
        return Analysis(replace(analysis.document, failure=failure))
