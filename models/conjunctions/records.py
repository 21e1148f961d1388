"""A candidate string that holds "and" or "&", and how it splits."""

from dataclasses import dataclass
from typing import Literal, get_args

Label = Literal["internal", "external", "right_copy", "left_copy"]
LABELS: tuple[Label, ...] = get_args(Label)


@dataclass(frozen=True, slots=True)
class Copy:
    """The words that the names around a conjunction share, as character offsets.

    In "Key Gold and Zinc Targets", the shared start ends after "Key" and the shared end starts at
    "Targets".
    """

    start_ends: int | None = None
    end_starts: int | None = None
    singular: bool = False  # whether a shared plural is made singular

    @property
    def label(self) -> Label:
        return "left_copy" if self.end_starts is None else "right_copy"


@dataclass(frozen=True, slots=True)
class Join:
    """One conjunction of a candidate, at character `offset`."""

    offset: int
    label: Label
    confidence: float
    # What reconciling needs to change the label without the classifier.
    chances: tuple[float, ...] = ()  # the classifier's, for each of LABELS
    copy: Copy | None = None  # what the likelier of the copying classes would share

    @property
    def probabilities(self) -> tuple[float, ...]:
        """`chances`, or without them, what the label leaves over shared evenly."""
        rest = (1 - self.confidence) / (len(LABELS) - 1)
        return self.chances or tuple(self.confidence if c == self.label else rest for c in LABELS)

    @property
    def internal(self) -> float:
        """The probability of that class, whatever the label."""
        return self.probabilities[0]

    @property
    def split(self) -> Label:
        """The likeliest other class."""
        return max(LABELS[1:], key=lambda label: self.probabilities[LABELS.index(label)])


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
    commas: tuple[int, ...] = ()  # offsets of those that may part the items of a list
    entity_ids: tuple[int, ...] = ()  # the names that it joins or lies in
