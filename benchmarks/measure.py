"""Time a command on chosen cores, from start to exit, and watch its memory. Linux only."""

import os
import re
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from benchmarks.output import ROOT
from recipe.files import read_records, write_records

ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


@dataclass(frozen=True, slots=True)
class Measured:
    seconds: float
    largest_mb: float  # the peak resident memory of the largest process
    total_mb: float  # of all its processes together, sampled; a shared page counts once for each
    printed: str

    @property
    def stages(self) -> dict[str, float]:
        """The seconds of each stage, from the summary of `ampersand run --verbose`."""
        [line] = re.findall(r"^Stages.*", self.printed, re.MULTILINE)
        return {stage: float(seconds) for stage, seconds in re.findall(r"(\w+) ([\d.]+) s", line)}


def measure(command: Sequence[str | Path], cores: int = 1, checkout: Path = ROOT) -> Measured:
    allowed = os.sched_getaffinity(0)
    with tempfile.TemporaryFile("w+") as printed:
        os.sched_setaffinity(0, sorted(allowed)[:cores])  # the command inherits it
        started = time.perf_counter()
        process = subprocess.Popen(
            command, cwd=checkout, env=os.environ | ONE_THREAD, stdout=printed, stderr=printed
        )
        os.sched_setaffinity(0, allowed)
        totals, ended = [0], threading.Event()
        watched = psutil.Process(process.pid)
        threading.Thread(target=_sample, args=(watched, totals, ended), daemon=True).start()
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        ended.set()
        printed.seek(0)
        if process.returncode:
            sys.exit(f"{' '.join(map(str, command))} failed:\n{printed.read()}")
        return Measured(seconds, usage.ru_maxrss * 1024 / 1e6, max(totals) / 1e6, printed.read())


def measure_run(inputs: Sequence[Path], cores: int = 1, flags: Sequence[str] = ()) -> Measured:
    """`ampersand run` on the CPU into a new folder, with a worker for each core that it has."""
    command = [sys.executable, "-m", "pipeline.run", "--device=cpu", "--verbose", *flags]
    paths = [path.resolve() for path in inputs]
    with tempfile.TemporaryDirectory() as output:
        return measure([*command, f"--output={output}", "--input", *paths], cores)


def read_texts(path: Path) -> list[str]:
    return [record["text"] for record in read_records(path)]


def write_texts(path: Path, texts: Iterable[str]) -> Path:
    write_records(path, ({"id": index, "text": text} for index, text in enumerate(texts)))
    return path


def _sample(process: psutil.Process, totals: list[int], ended: threading.Event) -> None:
    while not ended.wait(0.5):
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            totals.append(sum(member.memory_info().rss for member in family))
