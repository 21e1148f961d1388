"""What tagging needs beside the documents: named here, and loaded once in each worker process."""

import uuid
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from gazetteers.registers import Register
from gazetteers.tagger import Gazetteers
from models.conjunctions.classifier import ConjunctionClassifier
from transforms.resolve.metadata import Metadata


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


@lru_cache(maxsize=2)
def load_register(resources: Resources) -> Register:
    return Register.load(resources.register)


@lru_cache(maxsize=2)
def load_gazetteers(resources: Resources) -> Gazetteers:
    return Gazetteers.load(resources.gazetteers, load_register(resources).names)


@lru_cache(maxsize=2)
def load_classifier(resources: Resources) -> ConjunctionClassifier:
    return ConjunctionClassifier.load(resources.conjunction_model)


@lru_cache(maxsize=2)
def load_metadata(resources: Resources) -> Metadata:
    return Metadata.load(resources.metadata)
