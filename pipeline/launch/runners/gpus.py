"""This machine's GPUs, as far as the launcher can know them without importing torch."""

import os
import subprocess
from importlib.metadata import version
from typing import NamedTuple

_WORKER_MEGABYTES = 3_000  # the model, a full batch and CUDA's own
_QUERY = ("nvidia-smi", "--query-gpu=index,uuid,memory.free", "--format=csv,noheader,nounits")


class Gpu(NamedTuple):
    uuid: str
    workers: int  # that its free memory holds


def find_gpus() -> list[Gpu]:
    """Those that CUDA_VISIBLE_DEVICES leaves. None, if torch is a build for CPUs."""
    try:
        listing = subprocess.run(_QUERY, capture_output=True, text=True, timeout=20, check=True)
    except (OSError, subprocess.SubprocessError):
        return []
    if version("torch").endswith("+cpu"):
        return []
    visible = os.environ.get("CUDA_VISIBLE_DEVICES")
    chosen = None if visible is None else [name.strip() for name in visible.split(",")]
    gpus = []
    for line in listing.stdout.splitlines():
        index, uuid, free = line.split(", ")
        if chosen is None or index in chosen or uuid in chosen:
            room = int(free) // _WORKER_MEGABYTES if free.isdigit() else 1
            gpus.append(Gpu(uuid, max(room, 1)))
    return gpus


def share_out(gpus: list[Gpu]) -> list[str]:
    """A GPU for each worker that there is room for, taking them in turn."""
    most = max((gpu.workers for gpu in gpus), default=0)
    return [gpu.uuid for turn in range(most) for gpu in gpus if turn < gpu.workers]
