"""Check that work grows no faster than the input, and memory not at all.

    python -m benchmarks.scaling --text FILE.jsonl.gz

Exits with 1 if a ratio is over its limit. docs/performance.md has the method.
"""

import argparse
import sys
import tempfile
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from benchmarks.measure import Measured, measure_run, read_texts, write_texts
from benchmarks.table import Cells, print_table

COPIES = (1, 4, 40)  # of one text: the first run measures warm-up, and the others are compared
_REPEATS = (3, 3, 1)  # of each run: the short ones are subtracted, which magnifies their noise
MOST_WORK, MOST_MEMORY = 11.0, 1.3
MOST_IN_A_STAGE = 30.0  # a linear stage gives 10, and a quadratic one 82
_LEAST_SECONDS = 0.1  # a stage that takes less is counted as this: so much is noise
_DOCUMENT_CHARACTERS = 3_000
_UNIT_DOCUMENTS = 16  # left to itself, a larger job makes larger units, which are quicker


@dataclass(frozen=True, slots=True)
class Growth:
    """How many times as much the largest input takes as the one a tenth of its size."""

    work: float
    stages: Mapping[str, float]
    memory: float

    @classmethod
    def of(cls, runs: Sequence[Measured]) -> "Growth":
        """From a run for each of `COPIES`."""
        first, small, large = runs
        before = _warm_seconds(small, COPIES[1], first)
        after = _warm_seconds(large, COPIES[2], first)
        return cls(
            work=_ratio(sum(after.values()), sum(before.values())),
            stages={stage: _ratio(after[stage], before[stage]) for stage in after},
            memory=large.largest_mb / small.largest_mb,
        )

    def faults(self, most_memory: float) -> list[str]:
        """Each stage is judged too, so that a cheap one cannot hide in the sum."""
        judged = [
            ("the work", self.work, MOST_WORK),
            *((stage, ratio, MOST_IN_A_STAGE) for stage, ratio in self.stages.items()),
            ("peak memory", self.memory, most_memory),
        ]
        return [
            f"{name} grew {ratio:.2f} times, and the limit is {limit:g}"
            for name, ratio, limit in judged
            if ratio > limit
        ]


def _warm_seconds(run: Measured, copies: int, first: Measured) -> dict[str, float]:
    """Each stage's time for all the copies, at the rate of those after the first.

    The first copy fills every cache, so its run holds all the warm-up that a longer one has.
    """
    warm_up = first.stages
    return {
        stage: (seconds - warm_up[stage]) / (copies - 1) * copies
        for stage, seconds in run.stages.items()
    }


def _ratio(after: float, before: float) -> float:
    return after / max(before, _LEAST_SECONDS)


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("--text", type=Path, required=True, help="JSON Lines with id and text")
    add("--characters", type=int, default=240_000, help="in one copy (default: %(default)s)")
    options = parser.parse_args()

    text = "\n\n".join(read_texts(options.text))[: options.characters]
    if len(text) < options.characters:
        parser.error(f"{options.text} has {len(text):,} characters, not {options.characters:,}")
    starts = range(0, len(text), _DOCUMENT_CHARACTERS)
    documents = [text[start : start + _DOCUMENT_CHARACTERS] for start in starts]
    many = _growth(lambda copies: documents * copies)
    long = _growth(lambda copies: ["\n\n".join([text] * copies)])

    rows = [_row("Ten times the documents", many), _row("A document ten times as long", long)]
    print_table(["", "Work", "The stage that grew most", "Peak memory"], rows)
    faults = [f"With ten times the documents, {fault}." for fault in many.faults(MOST_MEMORY)]
    faults += [f"With a longer document, {fault}." for fault in long.faults(float("inf"))]
    print("", *(faults or ["Within the limits."]), sep="\n")
    return 1 if faults else 0


def _growth(texts_for: Callable[[int], Sequence[str]]) -> Growth:
    medians = []
    for copies, repeats in zip(COPIES, _REPEATS, strict=True):
        runs = [_measure(texts_for(copies)) for _ in range(repeats)]
        runs.sort(key=lambda run: sum(run.stages.values()))
        medians.append(runs[repeats // 2])
    return Growth.of(medians)


def _measure(texts: Sequence[str]) -> Measured:
    flags = [f"--unit_documents={_UNIT_DOCUMENTS}", f"--max_chars={max(map(len, texts))}"]
    with tempfile.TemporaryDirectory() as folder:
        run = measure_run([write_texts(Path(folder, "input.jsonl"), texts)], flags=flags)
    if " read, 0 failed" not in run.printed:  # a failed document skips the work
        sys.exit(f"Not every document was read:\n{run.printed}")
    return run


def _row(label: str, growth: Growth) -> Cells:
    stage, ratio = max(growth.stages.items(), key=lambda item: item[1])
    steepest = f"{stage}, {ratio:.1f} times"
    return label, f"{growth.work:.1f} times", steepest, f"{growth.memory:.2f} times"


if __name__ == "__main__":
    sys.exit(main())
