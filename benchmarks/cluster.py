"""Time a job on a Dask cluster on this machine, with one worker and with two.

python -m benchmarks.cluster INPUT
"""

import argparse
from pathlib import Path
from statistics import median

from distributed import LocalCluster

from benchmarks.measure import ONE_THREAD, measure_run
from benchmarks.output import ROOT
from benchmarks.table import print_table

_LOOPBACK = "127.0.0.1"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("input", type=Path)
    parser.add_argument("--runs", type=int, default=3, help="the median counts")
    options = parser.parse_args()
    turns = [[time_job(options.input, workers) for workers in (1, 2)] for _ in range(options.runs)]
    one, two = map(median, zip(*turns, strict=True))
    header = ["One worker, seconds", "Two workers", "Times one"]
    print_table(header, [(f"{one:.1f}", f"{two:.1f}", f"{one / two:.2f}")], text_columns=0)


def time_job(source: Path, workers: int) -> float:
    """A cluster outlives its jobs, so its workers have done a small one before."""
    with LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host=_LOOPBACK,
        dashboard_address=f"{_LOOPBACK}:0",
        worker_dashboard_address=f"{_LOOPBACK}:0",
        env=ONE_THREAD,
    ) as cluster:
        flags = ["--runner=DaskRunner", f"--dask_client_address={cluster.scheduler_address}"]
        measure_run([ROOT / "samples"], 2, [*flags, "--unit_documents=1"])
        return measure_run([source], 2, flags).seconds


if __name__ == "__main__":
    main()
