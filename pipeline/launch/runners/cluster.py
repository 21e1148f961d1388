"""DaskRunner and Beam's other runners, for workers that have Ampersand and see the same paths."""

import argparse
from collections.abc import Sequence
from contextlib import ExitStack
from importlib import import_module

import apache_beam as beam
from apache_beam.options.pipeline_options import PipelineOptions

from pipeline.graph import build_job
from pipeline.launch.errors import WrongCall
from pipeline.launch.job import Job
from pipeline.launch.options import DASK
from pipeline.launch.packing import PlannedUnit
from pipeline.launch.runners.base import Runner
from transforms.store.lock import Lock


class Cluster(Runner):
    def __init__(self, options: argparse.Namespace) -> None:
        self._runner, self._flags = options.runner, list(options.beam_flags)
        if options.runner != DASK:
            return
        given = {flag.partition("=")[0] for flag in self._flags}
        if not given & {"--dask_client_address", "--dask_scheduler_file"}:
            raise WrongCall(
                f"{DASK} needs --dask_client_address. Without a cluster, "
                "DirectRunner uses every core"
            )
        if not given & {"--dask_partition_size", "--dask_npartitions"}:
            # By default one worker would hold 128 units at once.
            self._flags.append("--dask_partition_size=1")
        self._runner = import_module("apache_beam.runners.dask.dask_runner").DaskRunner()

    def run(self, job: Job, units: Sequence[PlannedUnit], lock: Lock) -> bool:
        options = PipelineOptions(self._flags, save_main_session=False)
        pipeline = beam.Pipeline(self._runner, options)
        build_job(pipeline | beam.Create([unit.name for unit in units]), job)
        result = pipeline.run()
        with ExitStack() as stack:
            if client := getattr(result, "client", None):
                stack.callback(client.close)  # which withdraws the tasks not yet begun
            try:
                result.wait_until_finish()
            except KeyboardInterrupt:
                result.cancel()
                raise
        return True
