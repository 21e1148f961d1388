"""Time the report on a made-up output, on one core.

python -m benchmarks.report FOLDER --documents 100000 [the report's own flags]
"""

import argparse
import sys
from pathlib import Path

from benchmarks.made_up import write_output
from benchmarks.measure import measure


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="for the output, which is kept and used again")
    parser.add_argument("--documents", type=int, default=100_000)
    arguments, flags = parser.parse_known_args()
    folder = arguments.folder.resolve()
    output, site = folder / str(arguments.documents), folder / "site"
    if not (output / "_SUCCESS").exists():
        write_output(output, arguments.documents)
    measure([sys.executable, "-m", "pipeline.link", output])
    query = [sys.executable, "-m", "pipeline.query", output]
    for label, command in {
        "query changes": [*query, "changes"],
        "query mentions --party ASX": [*query, "mentions", "--party", "ASX"],
        "report": [sys.executable, "-m", "pipeline.report", output, "--site", site, *flags],
    }.items():
        used = measure(command)
        print(f"{label}: {used.seconds:.0f} s, {used.largest_mb:,.0f} MB at most")
    sizes = [path.stat().st_size for path in site.rglob("*.*")]
    print(f"{len(sizes):,} files, {sum(sizes) / 2**20:.0f} MB")


if __name__ == "__main__":
    main()
