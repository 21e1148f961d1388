"""One run at a time on an output."""

import datetime
import fcntl
import json
import secrets
import socket
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil

from gazetteers import files
from transforms.store.errors import OutputRefused
from transforms.store.folder import OutputFolder

_PATIENCE_SECONDS = 1.0  # a killed run's workers take a moment to follow it


@dataclass(slots=True)
class Lock:
    descriptor: int | None = None  # of a local lock, which workers inherit and so keep held
    keep: bool = False  # a Dataflow job runs on, and its last worker will release a remote lock
    is_lost: Callable[[], bool] = lambda: False  # another run has taken it by force


@contextmanager
def locked(folder: OutputFolder, job: str, *, detached: bool, force: bool) -> Iterator[Lock]:
    holder: dict[str, Any] = {
        "job": job,
        "since": f"{datetime.datetime.now(datetime.UTC):%Y-%m-%d %H:%M:%S} UTC",
        "token": secrets.token_hex(8),  # two launchers may give their jobs one name
    }
    if not detached:
        process = psutil.Process()
        holder |= {"host": socket.gethostname(), "pid": process.pid, "born": process.create_time()}
    is_remote = files.is_remote(folder.root)
    with _advisory(folder, holder, force) if is_remote else _by_system(folder) as lock:
        yield lock


@contextmanager
def _by_system(folder: OutputFolder) -> Iterator[Lock]:
    """The operating system's lock, which a killed run cannot leave behind."""
    path = Path(folder.lock_path)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        file = path.open("a")
    except OSError as error:
        raise OutputRefused(f"Cannot write to {folder.root}: {error.strerror}") from error
    with file:
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while True:
            try:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                break
            except BlockingIOError:
                if time.monotonic() > deadline:
                    raise OutputRefused(
                        f"Another run is writing to {folder.root} and has it locked; wait for it"
                    ) from None
                time.sleep(0.05)
        yield Lock(file.fileno())


@contextmanager
def _advisory(folder: OutputFolder, holder: dict[str, Any], force: bool) -> Iterator[Lock]:
    """A record that names the job. Of the runs that read one generation of it, one may write."""
    path = folder.lock_path
    generation = files.generation(path)  # before the record, so that it is never the newer
    other = _read_holder(path)
    is_running = _is_running_here(other) if other else False
    if is_running is False or (force and is_running is None):
        try:
            files.write_if_unchanged(path, json.dumps(holder).encode(), generation)
        except FileNotFoundError:
            raise OutputRefused(f"The bucket of {folder.root} does not exist") from None
        # Another run may have been quicker, or a retried request have met its own first try.
        other = _read_holder(path)
    if other != holder:
        raise OutputRefused(_why_locked(folder, other or {}))
    lock = Lock(is_lost=lambda: _read_holder(path) not in (holder, None))
    try:
        yield lock
    finally:
        if not lock.keep and _read_holder(path) == holder:
            files.remove(path)


def _read_holder(path: str) -> dict[str, Any] | None:
    try:
        return json.loads(files.read_bytes(path))
    except FileNotFoundError:
        return None
    except ValueError:
        return {"job": "a record that is damaged"}


def _is_running_here(holder: dict[str, Any]) -> bool | None:
    """Whether its launcher is alive, or None if that cannot be seen from this machine."""
    if holder.get("host") != socket.gethostname():
        return None
    try:
        process = psutil.Process(holder["pid"])
        if process.status() == psutil.STATUS_ZOMBIE:
            return False
        # The number may have been reused.
        return True if process.create_time() == holder.get("born") else None
    except psutil.NoSuchProcess:
        return False


def _why_locked(folder: OutputFolder, holder: dict[str, Any]) -> str:
    job, since = holder.get("job", "another run"), holder.get("since", "just now")
    if _is_running_here(holder):
        advice = f"It is running on this machine, as process {holder['pid']}"
    else:
        advice = "If that is no longer running, add --force_unlock"
    return f"{folder.root} is locked by {job}, since {since}. {advice}"
