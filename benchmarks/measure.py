"""Time a command on chosen cores, from its start to its exit, and watch its memory. Linux only."""

import gzip
import json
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

ROOT = Path(__file__).parents[1]
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


@dataclass(frozen=True, slots=True)
class Measured:
    seconds: float
    largest_mb: float  # the peak resident memory of the largest process
    total_mb: (
        float  # of all its processes together, sampled; pages that they share count once for each
    )
    printed: str

    @property
    def stages(self) -> dict[str, float]:
        """The seconds of each stage, from the summary of `ampersand run --verbose`."""
        [line] = re.findall(r"^Stages.*", self.printed, re.MULTILINE)
        return {stage: float(seconds) for stage, seconds in re.findall(r"(\w+) ([\d.]+) s", line)}


def measure(command: Sequence[str | Path], cores: int = 1) -> Measured:
    allowed = os.sched_getaffinity(0)
    with tempfile.TemporaryFile("w+") as printed:
        os.sched_setaffinity(0, sorted(allowed)[:cores])  # the command inherits it
        started = time.perf_counter()
        process = subprocess.Popen(
            command, cwd=ROOT, env=os.environ | _ONE_THREAD, stdout=printed, stderr=printed
        )
        os.sched_setaffinity(0, allowed)
        totals, ended = [0], threading.Event()
        threading.Thread(
            target=_sample, args=(psutil.Process(process.pid), totals, ended), daemon=True
        ).start()
        _, status, usage = os.wait4(process.pid, 0)
        seconds, process.returncode = (
            time.perf_counter() - started,
            os.waitstatus_to_exitcode(status),
        )
        ended.set()
        printed.seek(0)
        if process.returncode:
            sys.exit(f"{' '.join(map(str, command))} failed:\n{printed.read()}")
        return Measured(seconds, usage.ru_maxrss * 1024 / 1e6, max(totals) / 1e6, printed.read())


def measure_run(inputs: Sequence[Path], cores: int = 1, flags: Sequence[str] = ()) -> Measured:
    """`ampersand run` on the CPU into a new folder. It chooses its number of workers from the cores that it has."""
    with tempfile.TemporaryDirectory() as output:
        paths = [path.resolve() for path in inputs]
        command = [
            sys.executable,
            "-m",
            "pipeline.run",
            "--device=cpu",
            "--verbose",
            f"--output={output}",
            *flags,
        ]
        return measure([*command, "--input", *paths], cores)


def read_texts(path: Path) -> list[str]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line)["text"] for line in lines if line.strip()]


def write_texts(path: Path, texts: Iterable[str]) -> Path:
    path.write_text(
        "".join(json.dumps({"id": index, "text": text}) + "\n" for index, text in enumerate(texts))
    )
    return path


def _sample(process: psutil.Process, totals: list[int], ended: threading.Event) -> None:
    while not ended.wait(0.5):
        with suppress(psutil.Error):
            totals.append(
                sum(each.memory_info().rss for each in (process, *process.children(recursive=True)))
            )
