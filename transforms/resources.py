"""What tagging needs beside the documents: named here, and loaded once in each worker process."""

import uuid
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from gazetteers.registers import Register
from gazetteers.tagger import Gazetteers
from models.conjunctions.classifier import ConjunctionClassifier
from transforms.metadata import Metadata

if TYPE_CHECKING:
    from models.entities.tagger import Tagger


@dataclass(frozen=True, slots=True, kw_only=True)
class Resources:
    """Each field is the flag of that name. Paths may be `gs://`; None is what Ampersand ships."""

    model: str | None = None
    device: str = "auto"
    min_confidence: float = 0.0
    gazetteers: Sequence[str] = ()
    conjunction_model: str | None = None
    register: Sequence[str] = ()
    metadata: str | None = None
    # A cluster's workers outlive a job, and the next job's files may have the same paths but new contents.
    _token: str = field(default_factory=lambda: uuid.uuid4().hex, repr=False)

    def __post_init__(self) -> None:
        if not 0 <= self.min_confidence <= 1:
            raise ValueError(f"--min_confidence must be from 0 to 1, not {self.min_confidence}")
        for name in ("gazetteers", "register"):
            paths = getattr(self, name)
            object.__setattr__(self, name, (paths,) if isinstance(paths, str) else tuple(paths))


class Toolkit:
    """What the resources name, each loaded when a step first asks for it.

    A trainer gives parts of its own as keywords, such as a `classifier` that never saw the text.
    """

    def __init__(self, resources: Resources | None = None, **loaded: object) -> None:
        self.resources = resources or Resources()
        vars(self).update(loaded)

    @cached_property
    def register(self) -> Register:
        return Register.load(self.resources.register)

    @cached_property
    def gazetteers(self) -> Gazetteers:
        return Gazetteers.load(self.resources.gazetteers, self.register.names)

    @cached_property
    def classifier(self) -> ConjunctionClassifier:
        return ConjunctionClassifier.load(self.resources.conjunction_model)

    @cached_property
    def metadata(self) -> Metadata:
        return Metadata.load(self.resources.metadata)

    @cached_property
    def tagger(self) -> "Tagger":
        from models.entities.tagger import Tagger  # imports torch

        return Tagger.load(self.resources.model, self.resources.device)


@lru_cache(maxsize=2)
def shared_toolkit(resources: Resources) -> Toolkit:
    """One for the process."""
    return Toolkit(resources)
