"""Time Ampersand and its peer in turn, on PDFs and on text. docs/performance.md has the method.

python -m benchmarks.speed --pdfs DIR --text FILE.jsonl.gz --peer PYTHON
"""

import argparse
import json
import os
import random
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import pypdfium2

from benchmarks.measure import Measured, measure, measure_run, read_texts
from benchmarks.output import ROOT
from benchmarks.table import print_table

_SEED = 7
_ONE, _TWO, _PEER = "Ampersand, one core", "Ampersand, two cores", "The peer, one core"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--pdfs", type=Path, help="a folder of PDFs")
    parser.add_argument("--text", type=Path, help="JSON Lines with id and text")
    parser.add_argument(
        "--peer", help="a Python that has pdfplumber, spaCy and en_core_web_sm (default: no peer)"
    )
    parser.add_argument(
        "--peer_share", type=float, default=1, help="of the input; the rest's time is projected"
    )
    parser.add_argument("--ocr", default="auto", help="Ampersand's --ocr. The peer reads no scans")
    parser.add_argument("--runs", type=int, default=3, help="of Ampersand; the median counts")
    options = parser.parse_args()
    if not (options.pdfs or options.text):
        parser.error("give --pdfs, --text or both")

    if options.pdfs:
        everything = options.pdfs.rglob("*")
        paths = sorted(path.resolve() for path in everything if path.suffix.lower() == ".pdf")
        pages = [len(pypdfium2.PdfDocument(path)) for path in paths]
        peer = partial(run_peer, options, "pdf", list(map(str, paths)), pages)
        compare(options, paths, peer, pages, "pages")
    if options.text:
        texts = read_texts(options.text)
        words = [len(text.split()) for text in texts]
        peer = partial(run_peer, options, "text", texts, words)
        compare(options, [options.text], peer, words, "words")


def compare(
    options: argparse.Namespace,
    inputs: Sequence[Path],
    peer: Callable[[], Measured],
    sizes: Sequence[int],
    unit: str,
) -> None:
    cores = {_ONE: 1, _TWO: 2} if len(os.sched_getaffinity(0)) >= 2 else {_ONE: 1}
    runs: dict[str, list[Measured]] = {label: [] for label in cores}
    for turn in range(options.runs):
        if options.peer and turn == options.runs // 2:  # between ours, should the machine drift
            runs[_PEER] = [peer()]
        for label, count in cores.items():
            runs[label].append(measure_run(inputs, count, [f"--ocr={options.ocr}"]))

    total, rows, median = sum(sizes), [], {}
    for label, own in runs.items():
        own.sort(key=lambda run: run.seconds)
        run = median[label] = own[len(own) // 2]
        seconds = ", ".join(f"{each.seconds:,.1f}" for each in own)
        memory = f"{max(each.largest_mb for each in own):,.0f}", f"{run.total_mb:,.0f}"
        rows.append([label, seconds, f"{total / run.seconds:,.1f}", *memory])
    print(f"\n{len(sizes):,} documents, {total:,} {unit}\n")
    rate = f"{unit.capitalize()} a second"
    print_table(["", "Seconds", rate, "Largest process, MB", "All processes, MB"], rows)
    print()
    one = median[_ONE]
    if _PEER in median:
        print(f"One core is {median[_PEER].seconds / one.seconds:.1f} times the peer.")
    if _TWO in median:
        print(f"Two cores are {one.seconds / median[_TWO].seconds:.2f} times one.")
    stages = {"start-up and the rest": one.seconds - sum(one.stages.values()), **one.stages}
    shares = [f"{name} {spent / one.seconds:.0%}" for name, spent in stages.items()]
    print(f"Stages on one core: {', '.join(shares)}", flush=True)


def sample(sizes: Sequence[int], share: float) -> list[int]:
    """Seeded documents that hold about this share of the input, none over a quarter of that."""
    if share >= 1:
        return list(range(len(sizes)))
    wanted = share * sum(sizes)
    order = random.Random(_SEED).sample(range(len(sizes)), len(sizes))
    small = [index for index in order if sizes[index] <= wanted / 4]
    chosen, held = [], 0
    for index in small or order:
        if held < wanted:
            chosen.append(index)
            held += sizes[index]
    return chosen


def run_peer(
    options: argparse.Namespace, mode: str, items: Sequence[str], sizes: Sequence[int]
) -> Measured:
    """If it reads only a share, its work is scaled to the whole, and its start-up is not."""
    chosen = sample(sizes, options.peer_share)
    with tempfile.NamedTemporaryFile("w", suffix=".json") as listing:
        json.dump([items[index] for index in chosen], listing)
        listing.flush()
        script = ROOT / "benchmarks" / "peer_speed.py"
        run = measure([options.peer, "-P", script, mode, listing.name])
    working = json.loads(run.printed.splitlines()[-1])["seconds"]
    scale = sum(sizes) / sum(sizes[index] for index in chosen)
    return replace(run, seconds=run.seconds + working * (scale - 1))


if __name__ == "__main__":
    main()
