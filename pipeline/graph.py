"""The Beam graph: one line, with no branch or shuffle of text, so that all runners run it alike."""

import apache_beam as beam

from models.entities.folder import check_model
from pipeline.launch.job import Job
from transforms.beam.planned import ReadUnits, WriteUnits
from transforms.beam.steps import apply_to_units
from transforms.flow import steps_for
from transforms.resources import Resources


def build_job(unit_names: beam.PCollection, job: Job) -> beam.PCollection:
    units = unit_names | ReadUnits(job.run, job.extraction)
    if job.resources:
        units |= FindEntities(job.resources)
    return units | WriteUnits(job.run)


class FindEntities(beam.PTransform):
    """From units of extracted documents to the same units with their entities and facts."""

    def __init__(self, resources: Resources | None = None) -> None:
        super().__init__()
        self._resources = resources or Resources()
        self._names = [step.name for step in steps_for(check_model(self._resources.model).config)]

    def expand(self, units: beam.PCollection) -> beam.PCollection:
        from transforms.beam.inference import RecogniseEntities  # imports torch

        for name in self._names:
            if name == "recognise":  # RunInference holds the model
                units |= name >> RecogniseEntities(self._resources)
            else:
                units = apply_to_units(name, units, self._resources)
        return units
