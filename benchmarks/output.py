"""Run the job, and read its tables by document."""

import subprocess
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from pathlib import Path

import pyarrow.parquet as pq

from recipe.files import Record

ROOT = Path(__file__).parents[1]


@dataclass(frozen=True, slots=True)
class Found:
    """One document's rows."""

    document: Record
    entities: list[Record] = field(default_factory=list)
    conjunctions: list[Record] = field(default_factory=list)
    officers: list[Record] = field(default_factory=list)
    relations: list[Record] = field(default_factory=list)
    director_interests: list[Record] = field(default_factory=list)
    substantial_holdings: list[Record] = field(default_factory=list)


Output = dict[str, Found]  # by a row's id, or else by the file's name


def read_output(folder: Path) -> Output:
    by_id = {row["doc_id"]: Found(row) for row in _rows(folder / "documents")}
    for table in fields(Found)[1:]:
        for row in _rows(folder / table.name):
            getattr(by_id[row["doc_id"]], table.name).append(row)
    return {_name(found.document): found for found in by_id.values()}


def run_job(inputs: Sequence[Path], model: str | None = None) -> Output:
    """The tables of `pipeline.run` with its default flags."""
    with tempfile.TemporaryDirectory() as folder:
        run_into(Path(folder), inputs, [f"--model={Path(model).resolve()}"] if model else [])
        return read_output(Path(folder))


def run_into(folder: Path, inputs: Sequence[Path], flags: Sequence[str]) -> None:
    command = [sys.executable, "-m", "pipeline.run", f"--output={folder}", *flags]
    command += ["--input", *(str(path.resolve()) for path in inputs)]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    if run.returncode:
        sys.exit(f"{' '.join(command)} failed:\n{run.stdout}{run.stderr}")


def _rows(table: Path) -> list[Record]:
    parts = sorted(table.glob("*.parquet"))
    return [row for part in parts for row in pq.read_table(part).to_pylist()]


def _name(document: Record) -> str:
    return document["record_id"] or Path(document["uri"]).name
