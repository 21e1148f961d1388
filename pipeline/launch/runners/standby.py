"""The process of a local run's workers, as the launcher sees it.

It can start before the run is planned, and import torch meanwhile. So this module imports little.
"""

import os
import pickle
import signal
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

_WORKERS = "pipeline.launch.runners.direct_workers"
_ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "RAYON_NUM_THREADS"), "1"
)
_waiting: list["WorkerProcess"] = []


class WorkerProcess:
    """It has a session of its own, so one signal ends it with all that it has started.

    Its standard input is a socket: orders go one way, and the cause of a failure the other. The
    closing of our end tells it that the launcher has died.
    """

    def __init__(self, *imports: str) -> None:
        self._socket, theirs = socket.socketpair()
        path = os.pathsep.join(entry or "." for entry in sys.path)
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", _WORKERS, *imports],
                stdin=theirs.fileno(),
                env={**os.environ, **_ONE_THREAD, "PYTHONPATH": path},
                start_new_session=True,
            )

    def run(self, orders: object, lock: int | None) -> tuple[int, str]:
        """Its exit status, and what it said of a failure. It holds the lock while it lives."""
        with suppress(ConnectionError):
            socket.send_fds(self._socket, [b"!"], [] if lock is None else [lock])
            self._socket.sendall(pickle.dumps(orders))
        status, said = self._process.wait(), b""
        with suppress(BlockingIOError, ConnectionError):
            said = self._socket.recv(4096, socket.MSG_DONTWAIT)
        return status, said.partition(b"\0")[0].decode(errors="replace")

    def close(self) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()
        self._socket.close()


@contextmanager
def standing_by() -> Iterator[None]:
    """Have a process get ready to tag, if there is a second core for it."""
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    if cores > 1:
        _waiting.append(WorkerProcess("models.entities.tagger"))
    try:
        yield
    finally:
        dismiss()


def dismiss() -> None:
    while _waiting:
        _waiting.pop().close()


def take_process() -> WorkerProcess:
    return _waiting.pop() if _waiting else WorkerProcess()
