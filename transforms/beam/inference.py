"""The chunk CRF behind Beam's RunInference."""

from typing import Any

import apache_beam as beam
import torch
from apache_beam.ml.inference.base import ModelHandler, RunInference

from models.entities.folder import ModelError, check_model
from models.entities.tagger import Tagger
from transforms import flow
from transforms.beam.coder import UnitCoder, of_units
from transforms.records.unit import Unit
from transforms.resources import Resources, Toolkit

_STEP = flow.BY_NAME["recognise"]


class ChunkCrfHandler(ModelHandler):
    """Takes a unit as its batch.

    RunInference loads the model once in each worker process, for all its threads.
    """

    def __init__(self, resources: Resources) -> None:
        super().__init__()
        self._model, self._device = resources.model, resources.device
        self._model_id = check_model(resources.model).model_id

    def load_model(self) -> Tagger:
        found = check_model(self._model).model_id
        if found != self._model_id:  # as when an image is older than the launcher
            raise ModelError(
                f"This worker has the model {found}, but the job was launched with {self._model_id}"
            )
        torch.set_num_threads(1)  # runners start a worker for each core
        return Tagger.load(self._model, self._device)

    def run_inference(
        self, batch: Unit, model: Tagger, inference_args: dict[str, Any] | None = None
    ) -> list[Unit]:
        return [_STEP.apply_to_unit(batch, Toolkit(tagger=model))]

    def should_skip_batching(self) -> bool:
        return True

    def get_num_bytes(self, batch: Unit) -> int:
        return UnitCoder().estimate_size(batch)

    def get_metrics_namespace(self) -> str:
        return "ampersand"


class RecogniseEntities(beam.PTransform):
    """Writes `entities`, nested, on the device that the resources name."""

    def __init__(self, resources: Resources | None = None) -> None:
        super().__init__()
        self._handler = ChunkCrfHandler(resources or Resources())

    def expand(self, units: beam.PCollection) -> beam.PCollection:
        return of_units(units | RunInference(self._handler))
