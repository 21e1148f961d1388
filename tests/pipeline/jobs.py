"""Ways to run a job in tests, from the cheapest to the real one, and to read what it wrote."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from dataclasses import replace
from functools import partial
from multiprocessing import Value
from pathlib import Path

import pyarrow.parquet as pq

from gazetteers import files
from pipeline import run
from pipeline.launch.runners import direct_workers
from transforms.extract.extractor import shared_extractor
from transforms.records.entity import Entity
from transforms.store.units import read_unit, write_unit
from transforms.tables.schemas import SCHEMAS

ROOT = Path(__file__).parents[2]
STORED = ROOT / "tests" / "stored"


def toy_workers(orders, lock=None):
    """In place of Beam and the model: every capitalised word is an ORG."""
    for name in orders.units:
        for unit in read_unit(
            name, run=orders.job.run, extractor=shared_extractor(orders.job.extraction)
        ):
            if orders.job.resources:
                unit = unit.through("recognise", lambda analyses: map(_capitalised_words, analyses))
            write_unit(unit, run=orders.job.run)


def _capitalised_words(analysis):
    found = re.finditer(r"[A-Z]\w+", analysis.document.text)
    return replace(
        analysis,
        entities=tuple(Entity(*word.span(), "ORG", word[0], word[0], 0.9) for word in found),
    )


def beam_workers(orders, lock=None):
    """The real graph and model, in this process."""
    direct_workers.work(orders, Value("q", 0))


def call(source, output, *flags):
    return run.main(
        [*(["--input", str(source)] if source else []), "--output", str(output), *map(str, flags)]
    )


def start(source, output, *flags):
    """The real command, in a process group of its own as a shell would start it."""
    command = [
        sys.executable,
        "-m",
        "pipeline.run",
        "--input",
        str(source),
        "--output",
        str(output),
        *flags,
    ]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    # Tests that were started in the background ignore Ctrl-C, and the command would inherit that.
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    return subprocess.Popen(
        command, cwd=ROOT, text=True, start_new_session=True, preexec_fn=heed, **pipes
    )


def commits(output):
    return len(files.sizes(f"{output}/_ampersand/commits"))


def wait_for(condition):
    deadline = time.monotonic() + 300
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)


def rows(output, table):
    """What the plain glob gives."""
    names = sorted(name for name in files.sizes(f"{output}/{table}") if name.endswith(".parquet"))
    found = []
    for name in names:
        with files.open_file(f"{output}/{table}/{name}") as stream:
            found += pq.ParquetFile(stream).read().to_pylist()
    return found


def texts(output):
    return sorted(row["text"] for row in rows(output, "documents") if row["status"] == "ok")


def contents(output):
    """Every table's rows in a fixed order, without what differs between runs: stamps, rounding."""

    def steady(value):
        if isinstance(value, dict):
            return {
                k: steady(v)
                for k, v in value.items()
                if k not in ("run_id", "processed_at", "confidence")
            }
        return [steady(item) for item in value] if isinstance(value, list) else value

    return {table: sorted(map(steady, rows(output, table)), key=repr) for table in SCHEMAS}


def snapshot(folder):
    return {path: path.stat().st_mtime_ns for path in Path(folder).rglob("*") if path.is_file()}


def write_texts(folder, **named):
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in named.items():
        (folder / f"{name}.txt").write_text(text, encoding="utf-8")
    return folder


def write_rows(path, **named):
    before = path.stat().st_mtime_ns if path.exists() else 0
    path.write_text(
        "".join(json.dumps({"id": key, "text": text}) + "\n" for key, text in named.items())
    )
    if path.stat().st_mtime_ns == before:  # a coarse clock
        os.utime(path, ns=(before + 1, before + 1))
    return path


def announcements(folder, count):
    """Short, different texts with nested names and conjunctions."""
    people = ["Ilse Marrow", "Tobias Quill", "Nadia Ferrant", "Owen Strake", "Priya Lindqvist"]
    companies = [
        "Corvane Minerals Limited",
        "Ashby & Tolliver Pty Ltd",
        "Bank of Westmere",
        "Dunmore Energy Ltd",
    ]
    return write_texts(
        folder,
        **{
            f"notice{n:03}": f"{companies[n % 4]} Chairman {people[n % 5]} said that "
            f"{people[(n + 1) % 5]} and "
            f"{people[(n + 2) % 5]} had joined {companies[(n + 1) % 4]} in Perth. "
            f"It issued {n} shares."
            for n in range(count)
        },
    )


def failures(output):
    return sorted(row["error_code"] for row in rows(output, "documents") if row["error_code"])


def stamps(output):
    """The run that wrote each document, by its text."""
    return {row["text"]: row["run_id"] for row in rows(output, "documents") if row["text"]}


def put(path, data):
    files.write_whole(path, data.encode() if isinstance(data, str) else data, scratch="")
