"""DataflowRunner. Once the job is submitted it needs nothing more of the launcher."""

import argparse
import logging
import sys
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
    least_parsed = 200_000_000  # a job takes minutes to start

    def __init__(self, options: argparse.Namespace) -> None:
        self._flags = dataflow_flags(options)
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
        self._options = PipelineOptions(self._flags, save_main_session=False)
        self._cloud = self._options.view_as(GoogleCloudOptions)
        self.dry_run = self._options.view_as(TestOptions).dry_run
        if self._cloud.template_location:  # which describes one job, and runs none
            self.least_parsed = sys.maxsize

    def name(self, job: Job) -> str:
        self._cloud.job_name = self._cloud.job_name or f"ampersand-{job.run.run_id.lower()}"
        place = f"{self._cloud.project}, {self._cloud.region}"
        return f"the Dataflow job {self._cloud.job_name} ({place})"

    def describe(self, job: Job) -> str:
        name, workers = self.name(job), self._options.view_as(WorkerOptions)
        _build(job, [], self._options).run()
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

    def prepare(self, job: Job, units: Sequence[PlannedUnit], lock: Lock) -> None:
        """It writes nothing but plans, so the lock need not outlast the launcher."""
        flags = [*self._flags, f"--job_name={self._cloud.job_name}-rows"]
        result = _build(job, units, PipelineOptions(flags, save_main_session=False)).run()
        say(f"Waiting for a first job, which parses the rows: {self._address(result.job_id())}")
        try:
            result.wait_until_finish()
        except KeyboardInterrupt:
            cancel = self._cancelling(result.job_id())
            raise KeyboardInterrupt(f"Nothing was tagged. Stop the first job: {cancel}") from None

    def run(self, job: Job, units: Sequence[PlannedUnit], lock: Lock) -> bool:
        pipeline = _build(job, units, self._options)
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
        say(f"Submitted {self._address(result.job_id())}")
        if self._options.view_as(StandardOptions).no_wait_until_finish:
            return False
        try:
            result.wait_until_finish()
        except KeyboardInterrupt:
            cancel = self._cancelling(result.job_id())
            raise KeyboardInterrupt(
                f"The job runs on and will finish its output. To stop it: {cancel}"
            ) from None
        except DataflowRuntimeException:  # it has ended; after any other error it may still run
            lock.keep = False
            raise
        lock.keep = False
        return True

    def _address(self, job_id: str) -> str:
        return f"{_CONSOLE}/{self._cloud.region}/{job_id}?project={self._cloud.project}"

    def _cancelling(self, job_id: str) -> str:
        place = f"--region={self._cloud.region} --project={self._cloud.project}"
        return f"gcloud dataflow jobs cancel {job_id} {place}"


def _build(job: Job, units: Sequence[PlannedUnit], options: PipelineOptions) -> beam.Pipeline:
    if warning := version_warning(options.view_as(WorkerOptions).sdk_container_image):
        complain(warning)
    try:
        pipeline = beam.Pipeline(DataflowRunner(), options)
    except ValueError as error:
        raise WrongCall(str(error)) from error
    # Create reshuffles, which spreads the units over the workers.
    build_job(pipeline | beam.Create([unit.name for unit in units]), job)
    return pipeline
