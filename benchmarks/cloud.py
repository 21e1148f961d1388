"""Time the launch that follows a cloud job, on an emulator that takes 50 ms a request.

    python -m benchmarks.cloud [--units N]

The job's output is made up: each unit is one document, with rows in every table.
"""

import argparse
import json
import os
import sys
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import urlopen

from benchmarks.emulator import BUCKET, emulator
from benchmarks.measure import measure
from benchmarks.output import ROOT
from benchmarks.table import print_table
from pipeline.launch.job import make_job, signature
from pipeline.launch.options import parse
from transforms.extract.extractor import Extractor
from transforms.extract.fetch import fetch
from transforms.flow import apply_steps, steps_for
from transforms.records.analysis import Analysis
from transforms.records.unit import Unit
from transforms.resources import Toolkit
from transforms.store.folder import OutputFolder, unit_name
from transforms.store.state import State
from transforms.store.units import UnitPlan, write_plan, write_unit

_DELAY = 0.05


def write_job(bucket: Path, units: int) -> None:
    """An output as a job's workers leave it, with nothing merged or linked."""
    (bucket / "in").mkdir()
    job = make_job(parse([f"--input={bucket}/in", f"--output={bucket}/out"]))
    folder, kit = OutputFolder(job.run.output), Toolkit()
    with Extractor() as extractor:
        paths = sorted((ROOT / "samples").glob("*.pdf"))
        read = [Analysis(one) for path in paths for one in fetch(str(path), None, extractor)]
    samples = apply_steps(steps_for(kit.tagger.network.config), read, kit)
    state = State("0123abcd", signature(job), {}, run_id=job.run.run_id, units=units)
    folder.write_state(state)
    for index in range(units):
        name, sample = (
            unit_name(state.output_id, job.run.run_id, index),
            samples[index % len(samples)],
        )
        document = replace(sample.document, uri=f"gs://{BUCKET}/in/{index}.pdf", sha256=str(index))
        (bucket / f"in/{index}.pdf").write_text("x")  # of the size and generation that are stored
        write_plan(folder, name, UnitPlan())
        write_unit(Unit((replace(sample, document=document),), name, ("1:1",)), run=job.run)
    folder.mark_finished()


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--units", type=int, default=2_600)
    units = parser.parse_args().units
    paths = [f"--input=gs://{BUCKET}/in", f"--output=gs://{BUCKET}/out"]
    with TemporaryDirectory() as scratch:
        write_job(Path(scratch), units)
        with emulator(Path(scratch), _DELAY) as address:
            os.environ["STORAGE_EMULATOR_HOST"] = address
            run = measure([sys.executable, "-m", "pipeline.run", *paths], cores=2)
            requests = json.load(urlopen(f"{address}/requests"))
    print_table(
        ["Units", "Requests", "Seconds"],
        [(f"{units:,}", f"{requests:,}", f"{run.seconds:.0f}")],
        text_columns=0,
    )


if __name__ == "__main__":
    main()
