"""Time the two runs that are mostly start-up, beside an earlier release.

    python -m benchmarks.daily RELEASE WORK

They are the demo's job, and one new file for a large output. docs/performance.md has the method.
"""

import argparse
import shutil
import sys
from collections.abc import Callable
from pathlib import Path
from statistics import median

from benchmarks.made_up import announcement
from benchmarks.measure import measure
from benchmarks.output import ROOT
from benchmarks.table import Cells, print_table

_CORES = 2


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("release", type=Path, help="a checkout of the release")
    parser.add_argument("work", type=Path, help="for the large outputs, which are used again")
    parser.add_argument("--documents", type=int, default=20_000)
    parser.add_argument("--runs", type=int, default=5)
    options = parser.parse_args()
    work, documents = options.work.resolve(), options.documents
    versions = {"release": options.release.resolve(), "now": ROOT}
    inbox = work / "inbox"
    inbox.mkdir(parents=True, exist_ok=True)

    def run(source: Path, output: Path, version: str) -> float:
        command = [sys.executable, "-m", "pipeline.run", f"--input={source}", f"--output={output}"]
        return measure(command, _CORES, checkout=versions[version]).seconds

    def demo() -> list[float]:
        shutil.rmtree(work / "demo", ignore_errors=True)
        return [run(ROOT / "samples", work / "demo" / version, version) for version in versions]

    def add(count: int = 1) -> list[float]:
        held = len(list(inbox.iterdir()))
        for number in range(held, held + count):
            (inbox / f"{number:07}.txt").write_text(announcement(number, documents), "utf-8")
        return [run(inbox, work / version, version) for version in versions]

    add(documents - len(list(inbox.iterdir())))
    rows = [
        _row("The demo's job", demo, options.runs),
        _row(f"One more file, after {documents:,}", add, options.runs),
    ]
    print_table(["Seconds", "The release", "Now", "Share"], rows)


def _row(label: str, both: Callable[[], list[float]], runs: int) -> Cells:
    release, now = map(median, zip(*(both() for _ in range(runs)), strict=True))
    return label, f"{release:.2f}", f"{now:.2f}", f"{now / release:.0%}"


if __name__ == "__main__":
    main()
