"""What the launcher needs of a runner."""

import socket
from abc import ABC, abstractmethod
from collections.abc import Sequence

from pipeline.launch.job import Job
from pipeline.launch.packing import PlannedUnit
from transforms.store.lock import Lock


class Runner(ABC):
    workers = 64  # as many as there may be, which sizes the units
    dry_run = False
    has_gpu = False  # that --device=auto will find
    least_parsed = 10_000_000  # characters in files of rows, that repay a job to parse them

    @abstractmethod
    def run(self, job: Job, units: Sequence[PlannedUnit], lock: Lock) -> bool:
        """Run the graph over the units. False means that the job was submitted and runs on."""

    def prepare(self, job: Job, units: Sequence[PlannedUnit], lock: Lock) -> None:
        """Run a job that the planning needs, to its end."""
        self.run(job, units, lock)

    def name(self, job: Job) -> str:
        """How a lock names the job to someone who must find it."""
        return f"run {job.run.run_id} on {socket.gethostname()}"

    def describe(self, job: Job) -> str:
        """What a dry run would have submitted."""
        raise NotImplementedError
