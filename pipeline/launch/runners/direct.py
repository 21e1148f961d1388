"""DirectRunner: a process for each core, each running the graph over units from one queue.

Beam's own multi-process mode deals work out once, imports everything again in each worker, hangs
when one dies, and listens on every network interface. Here each process runs Beam's in-process
runner instead, and opens no port.
"""

import argparse
import signal
from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil
from joblib import cpu_count

from pipeline.launch.errors import JobBroke
from pipeline.launch.job import Job
from pipeline.launch.packing import PlannedUnit
from pipeline.launch.runners.base import Runner
from pipeline.launch.runners.gpus import find_gpus, share_out
from pipeline.launch.runners.standby import take_process
from transforms.store.lock import Lock

_WORKER_BYTES = 1_500_000_000
_WEIGHT_PER_WORKER = 150_000  # characters that repay loading the model once more
_SMALL_WEIGHT = 150_000  # characters that take less time than Beam's start
_SMALL_UNITS = 4  # which are held together, and so lost together by a kill


@dataclass(frozen=True, slots=True)
class Orders:
    """What the launcher sends to the workers."""

    job: Job
    units: Sequence[str]
    workers: int
    beam_flags: Sequence[str]
    verbose: bool
    gpus: Sequence[str] = ()  # for the workers in turn
    is_small: bool = False  # so that one worker takes the steps without Beam


class Direct(Runner):
    def __init__(self, options: argparse.Namespace) -> None:
        self._options = options
        may_use_gpu = options.device != "cpu" and not options.stop_after
        self._gpus = share_out(find_gpus()) if may_use_gpu else []
        self.has_gpu = bool(self._gpus)
        self._automatic = options.direct_num_workers is None
        if self._automatic and options.direct_running_mode == "in_memory":
            self.workers = 1
        elif self._automatic:
            room = min(_memory_bytes() // _WORKER_BYTES, len(self._gpus) or cpu_count())
            self.workers = max(1, min(cpu_count(), room))
        else:
            self.workers = options.direct_num_workers or cpu_count()

    def workers_for(self, units: Sequence[PlannedUnit]) -> int:
        most = min(self.workers, len(units))
        repaid = 1 + sum(unit.weight for unit in units) // _WEIGHT_PER_WORKER
        return min(most, repaid) if self._automatic else most

    def run(self, job: Job, units: Sequence[PlannedUnit], lock: Lock) -> bool:
        names, flags = [unit.name for unit in units], self._options.beam_flags
        is_small = len(units) <= _SMALL_UNITS and sum(unit.weight for unit in units) < _SMALL_WEIGHT
        workers = self.workers_for(units)
        orders = Orders(
            job,
            names,
            workers,
            flags,
            self._options.verbose,
            self._gpus,
            is_small=is_small and workers == 1 and not flags,
        )
        start_workers(orders, lock)
        return True


def start_workers(orders: Orders, lock: Lock) -> None:
    """Run the workers to their end."""
    with closing(take_process()) as process:
        status, cause = process.run(orders, lock.descriptor)
    if status:
        raise JobBroke(cause or why_dead(status))


def why_dead(status: int) -> str:
    if status == -signal.SIGKILL:
        return "A worker was killed. If memory ran out, lower --direct_num_workers"
    cause = signal.strsignal(-status) if status < 0 else f"exit status {status}"
    return f"A worker died: {cause}"


def _memory_bytes() -> int:
    """The machine's memory, or the container's where that is less."""
    limits = [psutil.virtual_memory().total]
    with suppress(OSError, ValueError):
        limits.append(int(Path("/sys/fs/cgroup/memory.max").read_text()))
    return min(limits)
