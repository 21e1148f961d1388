"""DirectRunner: a process for each core, each running the graph over units from one queue.

Beam's own multi-process mode deals work out once, imports everything again in each worker, hangs
when one dies, and listens on every network interface. Here each process runs Beam's in-process
runner instead, and opens no port.
"""

import argparse
import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil
from joblib import cpu_count

from pipeline.launch.errors import JobBroke
from pipeline.launch.job import Job
from pipeline.launch.packing import PlannedUnit
from pipeline.launch.runners.base import Runner
from transforms.store.lock import Lock

_WORKER_BYTES = 1_500_000_000
_WEIGHT_PER_WORKER = 150_000  # characters that repay loading the model once more
_ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "RAYON_NUM_THREADS"), "1"
)


@dataclass(frozen=True, slots=True)
class Orders:
    """What the launcher sends to the workers."""

    job: Job
    units: Sequence[str]
    workers: int
    beam_flags: Sequence[str]
    verbose: bool


class Direct(Runner):
    def __init__(self, options: argparse.Namespace) -> None:
        self._options = options
        self._automatic = options.direct_num_workers is None
        if self._automatic and options.direct_running_mode == "in_memory":
            self.workers = 1
        elif self._automatic:
            self.workers = max(1, min(cpu_count(), _memory_bytes() // _WORKER_BYTES))
        else:
            self.workers = options.direct_num_workers or cpu_count()

    def workers_for(self, units: Sequence[PlannedUnit]) -> int:
        most = min(self.workers, len(units))
        repaid = 1 + sum(unit.weight for unit in units) // _WEIGHT_PER_WORKER
        return min(most, repaid) if self._automatic else most

    def run(self, job: Job, units: Sequence[PlannedUnit], lock: Lock) -> bool:
        names, options = [unit.name for unit in units], self._options
        orders = Orders(job, names, self.workers_for(units), options.beam_flags, options.verbose)
        start_workers(orders, lock)
        return True


def start_workers(orders: Orders, lock: Lock) -> None:
    """Run the workers to their end.

    They have a session of their own, so one signal ends them all.
    """
    reading, writing = os.pipe()  # for the cause of a failure
    with open(reading, "rb", buffering=0) as causes, open(writing, "wb"):  # noqa: PTH123
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", "pipeline.launch.runners.direct_workers", str(writing)],
            # Kept open: its closing tells the workers that the launcher has died
            stdin=subprocess.PIPE,
            bufsize=0,
            env={
                **os.environ,
                **_ONE_THREAD,
                "PYTHONPATH": os.pathsep.join(path or "." for path in sys.path),
            },
            pass_fds=[writing, *([] if lock.descriptor is None else [lock.descriptor])],
            start_new_session=True,
        )
        assert process.stdin
        try:
            with suppress(BrokenPipeError):
                pickle.dump(orders, process.stdin)
            process.wait()
        finally:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
            process.stdin.close()
        if process.returncode:
            os.set_blocking(reading, False)
            cause = (causes.read(4096) or b"").partition(b"\0")[0].decode(errors="replace")
            raise JobBroke(cause or why_dead(process.returncode))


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
