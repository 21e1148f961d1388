"""One run at a time on an output."""

import datetime
import fcntl
import json
import os
import socket
import time
from collections.abc import Iterator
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
    descriptor: int | None = (
        None  # of a local lock; workers inherit it, so it lasts as long as any of them
    )
    keep: bool = (
        False  # a Dataflow job is running on, and its last worker will release a remote lock
    )


@contextmanager
def locked(folder: OutputFolder, job: str, *, detached: bool, force: bool) -> Iterator[Lock]:
    holder = {"job": job, "since": f"{datetime.datetime.now(datetime.UTC):%Y-%m-%d %H:%M:%S} UTC"}
    process = {} if detached else {"host": socket.gethostname(), "pid": os.getpid()}
    with (
        _advisory(folder, holder | process, force)
        if files.is_remote(folder.root)
        else _by_system(folder) as lock
    ):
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
    """A record that names the job. Cloud Storage lets only one of two runs create it."""
    fs, path = files.resolve(folder.lock_path)
    other = _read_holder(path)
    if other is None or force or _has_died(other):
        try:
            fs.pipe_file(
                path, json.dumps(holder).encode(), mode="create" if other is None else "overwrite"
            )
        except FileExistsError:
            pass  # another run was quicker, or a retried request met its own first try: the record says which
        except FileNotFoundError:
            raise OutputRefused(f"The bucket of {folder.root} does not exist") from None
        other = _read_holder(path)
    if other != holder:
        other = other or {}
        raise OutputRefused(
            f"{folder.root} is locked by {other.get('job', 'another run')}, since {other.get('since', 'just now')}. "
            "If that is no longer running, add --force_unlock"
        )
    lock = Lock()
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


def _has_died(holder: dict[str, Any]) -> bool:
    return holder.get("host") == socket.gethostname() and not psutil.pid_exists(holder["pid"])
