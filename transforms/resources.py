"""What tagging needs beside the documents: named here, and loaded once in each worker process."""

import uuid
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from os import PathLike, fspath
from typing import TYPE_CHECKING

from gazetteers.registers import Register
from gazetteers.tagger import Gazetteers
from models.conjunctions.classifier import ConjunctionClassifier
from models.conjunctions.reconciler import Reconciler
from models.facts.model import FactsModel
from transforms.metadata import Metadata

if TYPE_CHECKING:
    from models.entities.tagger import Tagger

AnyPath = str | PathLike[str]


@dataclass(frozen=True, init=False)
class Resources:
    """Each keyword is the flag of that name. Paths may be `gs://`; None is what Ampersand ships."""

    model: str | None
    device: str
    min_confidence: float
    gazetteers: tuple[str, ...]
    conjunction_model: str | None
    register: tuple[str, ...]
    metadata: str | None
    facts_model: str | None
    # A cluster's workers outlive a job, and the next job's files may have new contents.
    _token: str = field(repr=False)

    def __init__(
        self,
        *,
        model: AnyPath | None = None,
        device: str = "auto",
        min_confidence: float = 0.0,
        gazetteers: AnyPath | Iterable[AnyPath] = (),
        conjunction_model: AnyPath | None = None,
        register: AnyPath | Iterable[AnyPath] = (),
        metadata: AnyPath | None = None,
        facts_model: AnyPath | None = None,
        _token: str = "",  # for `dataclasses.replace`
    ) -> None:
        if not 0 <= min_confidence <= 1:
            raise ValueError(f"--min_confidence must be from 0 to 1, not {min_confidence}")
        vars(self).update(
            model=model and fspath(model),
            device=device,
            min_confidence=min_confidence,
            gazetteers=as_paths(gazetteers),
            conjunction_model=conjunction_model and fspath(conjunction_model),
            register=as_paths(register),
            metadata=metadata and fspath(metadata),
            facts_model=facts_model and fspath(facts_model),
            _token=_token or uuid.uuid4().hex,
        )


def as_paths(paths: AnyPath | Iterable[AnyPath]) -> tuple[str, ...]:
    """One path or several, as strings."""
    several = [paths] if isinstance(paths, str | PathLike) else paths
    return tuple(fspath(path) for path in several)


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
    def reconciler(self) -> Reconciler:
        return Reconciler.load(self.resources.conjunction_model)

    @cached_property
    def facts_model(self) -> FactsModel:
        return FactsModel.load(self.resources.facts_model)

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
