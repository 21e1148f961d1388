"""A candidate string that holds "and" or "&", and how it splits."""

from dataclasses import dataclass
from typing import Literal

Label = Literal["internal", "external", "right_copy", "left_copy"]


@dataclass(frozen=True, slots=True)
class Join:
    """One conjunction of a candidate, at character `offset`."""

    offset: int
    label: Label
    confidence: float


@dataclass(frozen=True, slots=True)
class Conjunction:
    """A row of the conjunctions table."""

    start: int
    end: int
    pattern: str
    label: Label
    confidence: float
    joins: tuple[Join, ...]
    names: tuple[str, ...]
