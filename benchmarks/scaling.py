"""Check that time grows no faster than the input, and memory not at all. docs/performance.md has the method.

    python -m benchmarks.scaling --text FILE.jsonl.gz

Exits with 1 if a ratio is over its limit.
"""

import argparse
import sys
import tempfile
from pathlib import Path

from benchmarks.measure import measure_run, read_texts, write_texts

MOST_TIME, MOST_MEMORY = 11.0, 1.3
_DOCUMENT_CHARACTERS = 3_000


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--text", type=Path, required=True, help="JSON Lines with id and text")
    parser.add_argument(
        "--characters",
        type=int,
        default=300_000,
        help="in the smaller inputs (default: %(default)s)",
    )
    options = parser.parse_args()

    # The larger inputs repeat the smaller ones, so that each holds ten times the tokens and names.
    text = "\n\n".join(read_texts(options.text))[: options.characters]
    documents = [
        text[start : start + _DOCUMENT_CHARACTERS]
        for start in range(0, len(text), _DOCUMENT_CHARACTERS)
    ]
    cases = {
        "Ten times the documents": (documents, documents * 10, MOST_MEMORY),
        "A document ten times as long": ([text], ["\n\n".join([text] * 10)], float("inf")),
    }
    print(
        "| | Seconds | Ratio | Ratio without start-up | Peak memory, MB | Ratio |\n|---|---|---|---|---|---|"
    )
    within = True
    with tempfile.TemporaryDirectory() as folder:
        for label, (*inputs, most_memory) in cases.items():
            small, large = (
                measure_run([write_texts(Path(folder, "input.jsonl"), texts)]) for texts in inputs
            )
            time, memory = large.seconds / small.seconds, large.largest_mb / small.largest_mb
            work = sum(large.stages.values()) / sum(small.stages.values())
            print(
                f"| {label} | {small.seconds:.1f}, {large.seconds:.1f} | {time:.1f} | {work:.1f} "
                f"| {small.largest_mb:,.0f}, {large.largest_mb:,.0f} | {memory:.2f} |",
                flush=True,
            )
            within &= time <= MOST_TIME and memory <= most_memory
    print(
        f"\n{'Within' if within else 'OVER'} the limits: {MOST_TIME:g} for time, {MOST_MEMORY:g} for memory."
    )
    return 0 if within else 1


if __name__ == "__main__":
    sys.exit(main())
