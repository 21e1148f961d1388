"""The steps of `transforms.flow` as PTransforms."""

from collections.abc import Sequence

import apache_beam as beam

from transforms import flow
from transforms.beam.coder import of_units
from transforms.records.unit import Unit
from transforms.resources import Resources, shared_toolkit


class ApplySteps(beam.PTransform):
    """Applies the steps that a subclass names."""

    names: Sequence[str]

    def __init__(self, resources: Resources | None = None) -> None:
        super().__init__()
        self._resources = resources or Resources()

    def expand(self, units: beam.PCollection) -> beam.PCollection:
        for name in self.names:
            units = apply_to_units(name, units, self._resources)
        return units


def apply_to_units(name: str, units: beam.PCollection, resources: Resources) -> beam.PCollection:
    return of_units(units | name >> beam.Map(_apply, name, resources))


def _apply(unit: Unit, name: str, resources: Resources) -> Unit:
    return flow.BY_NAME[name].apply_to_unit(unit, shared_toolkit(resources))


class Segment(ApplySteps):
    """Writes `tokens` and `sentences`."""

    names = ("segment",)


class TagCandidates(ApplySteps):
    """Writes `tags`, from the gazetteers and the names in the registers."""

    names = ("tag",)


class SplitConjunctions(ApplySteps):
    """Writes `conjunctions`: each candidate's class and the names that it stands for."""

    names = ("split",)


class Reconcile(ApplySteps):
    """Makes `entities` agree with each other and with `conjunctions`, and completes names."""

    names = ("reconcile",)


class KeepConfident(ApplySteps):
    """Drops the entities below `min_confidence`."""

    names = ("filter",)


class ResolveNames(ApplySteps):
    """Writes canonical names, keys and register codes, and all that is read from them."""

    names = ("resolve", "forms", "facts", "statements")
