"""DataflowRunner. Once the job is submitted it needs nothing more of the launcher."""

import argparse
import logging
from collections.abc import Sequence
from importlib.util import find_spec

import apache_beam as beam
from apache_beam.options.pipeline_options import (
    GoogleCloudOptions,
    PipelineOptions,
    StandardOptions,
    TestOptions,
    WorkerOptions,
)
from apache_beam.runners.dataflow.dataflow_runner import DataflowRunner, DataflowRuntimeException

from pipeline.console import complain, say
from pipeline.graph import build_job
from pipeline.launch.errors import WrongCall
from pipeline.launch.job import Job
from pipeline.launch.packing import PlannedUnit
from pipeline.launch.runners.base import Runner
from pipeline.launch.runners.dataflow_options import dataflow_flags, version_warning
from transforms.store.lock import Lock

_CONSOLE = "https://console.cloud.google.com/dataflow/jobs"


class Dataflow(Runner):
    def __init__(self, options: argparse.Namespace) -> None:
        flags = dataflow_flags(options)
        if not find_spec("google.cloud.dataflow_v1beta3"):
            raise WrongCall(
                "DataflowRunner needs Google's libraries: in Ampersand's folder, "
                "pip install '.[gcp]'"
            )
        # Beam retries a failed upload for many minutes, and the service says only in a warning that
        # it lacks quota, the image or a permission.
        for name in ("apache_beam.utils.retry", DataflowRunner.__module__):
            logger = logging.getLogger(name)
            logger.setLevel(min(logger.getEffectiveLevel(), logging.WARNING))
        self._options = PipelineOptions(flags, save_main_session=False)
        self._cloud = self._options.view_as(GoogleCloudOptions)
        self.dry_run = self._options.view_as(TestOptions).dry_run

    def name(self, job: Job) -> str:
        self._cloud.job_name = self._cloud.job_name or f"ampersand-{job.run.run_id.lower()}"
        place = f"{self._cloud.project}, {self._cloud.region}"
        return f"the Dataflow job {self._cloud.job_name} ({place})"

    def describe(self, job: Job) -> str:
        name, workers = self.name(job), self._options.view_as(WorkerOptions)
        self._build(job, []).run()
        settings = {
            "Image": workers.sdk_container_image,
            "Machine type": workers.machine_type,
            "Disk, GB": workers.disk_size_gb,
            "Service": ", ".join(self._cloud.dataflow_service_options or ()),
            "Model": job.run.model_id,
        }
        lines = [f"{label:14}{value}" for label, value in settings.items() if value]
        verdict = f"A dry run of {name}: the options pass, and nothing was planned or submitted."
        return "\n".join([verdict, *lines])

    def run(self, job: Job, units: Sequence[PlannedUnit], lock: Lock) -> bool:
        pipeline = self._build(job, [unit.name for unit in units])
        try:
            result = pipeline.run()
        except KeyboardInterrupt:  # the request may have gone out
            lock.keep = True
            raise KeyboardInterrupt(
                f"See whether {self.name(job)} exists. If not, add --force_unlock."
            ) from None
        lock.keep = True
        if not result.has_job:
            say(
                f"Wrote the job's description to {self._cloud.template_location}; "
                "it can be launched once."
            )
            return False
        job_id, region, project = result.job_id(), self._cloud.region, self._cloud.project
        say(f"Submitted {_CONSOLE}/{region}/{job_id}?project={project}")
        if self._options.view_as(StandardOptions).no_wait_until_finish:
            return False
        try:
            result.wait_until_finish()
        except KeyboardInterrupt:
            cancel = f"gcloud dataflow jobs cancel {job_id} --region={region} --project={project}"
            raise KeyboardInterrupt(
                f"The job runs on and will finish its output. To stop it: {cancel}"
            ) from None
        except DataflowRuntimeException:  # it has ended; after any other error it may still run
            lock.keep = False
            raise
        lock.keep = False
        return True

    def _build(self, job: Job, names: Sequence[str]) -> beam.Pipeline:
        if warning := version_warning(self._options.view_as(WorkerOptions).sdk_container_image):
            complain(warning)
        try:
            pipeline = beam.Pipeline(DataflowRunner(), self._options)
        except ValueError as error:
            raise WrongCall(str(error)) from error
        # Create reshuffles, which spreads the units over the workers.
        build_job(pipeline | beam.Create(names), job)
        return pipeline
