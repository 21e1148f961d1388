"""The steps that work on one document at a time. A step that raises fails that document and no other."""

from collections.abc import Callable
from functools import partial

import apache_beam as beam

from transforms.beam.coder import of_units
from transforms.recognise import keep_confident
from transforms.reconcile.step import reconcile
from transforms.records.analysis import Analysis, apply_step
from transforms.records.unit import Unit
from transforms.resolve.step import resolve
from transforms.resources import Resources, load_classifier, load_gazetteers, load_metadata, load_register
from transforms.segment import segment
from transforms.split import split_conjunctions
from transforms.tag import tag_candidates

Step = Callable[[Analysis], Analysis]


class _EachDocument(beam.PTransform):
    stage: str

    def __init__(self, resources: Resources | None = None) -> None:
        super().__init__()
        self._resources = resources or Resources()

    @staticmethod
    def bind(resources: Resources) -> Step:
        """Load what the step needs. This is apart from the step, so that a failure here blames no document."""
        raise NotImplementedError

    def expand(self, units: beam.PCollection) -> beam.PCollection:
        return of_units(units | self.stage >> beam.Map(_apply, self.stage, self.bind, self._resources))


def _apply(unit: Unit, stage: str, bind: Callable, resources: Resources) -> Unit:
    step = bind(resources)
    return unit.through(stage, lambda analyses: (apply_step(step, analysis) for analysis in analyses))


class Segment(_EachDocument):
    """Writes `tokens` and `sentences`."""

    stage = "segment"

    @staticmethod
    def bind(resources: Resources) -> Step:
        return segment


class TagCandidates(_EachDocument):
    """Writes `tags`, from the gazetteers and the names in the registers."""

    stage = "tag"

    @staticmethod
    def bind(resources: Resources) -> Step:
        return partial(tag_candidates, gazetteers=load_gazetteers(resources))


class SplitConjunctions(_EachDocument):
    """Writes `conjunctions`: each candidate's class and the names that it stands for."""

    stage = "split"

    @staticmethod
    def bind(resources: Resources) -> Step:
        return partial(split_conjunctions, classifier=load_classifier(resources), gazetteers=load_gazetteers(resources))


class Reconcile(_EachDocument):
    """Makes `entities` agree with each other and with `conjunctions`, and completes names."""

    stage = "reconcile"

    @staticmethod
    def bind(resources: Resources) -> Step:
        return reconcile


class KeepConfident(_EachDocument):
    """Drops the entities below `min_confidence`."""

    stage = "filter"

    @staticmethod
    def bind(resources: Resources) -> Step:
        return partial(keep_confident, min_confidence=resources.min_confidence)


class ResolveNames(_EachDocument):
    """Writes canonical names, keys and register codes, `facts` and `positions`."""

    stage = "resolve"

    @staticmethod
    def bind(resources: Resources) -> Step:
        return partial(resolve, register=load_register(resources), metadata=load_metadata(resources))
