"""Time Ampersand and its peer in turn, on PDFs and on text. docs/performance.md has the method.

python -m benchmarks.speed --pdfs DIR --text FILE.jsonl.gz --peer PYTHON
"""

import argparse
import json
import os
import random
import tempfile
from collections.abc import Sequence
from pathlib import Path

import pypdfium2

from benchmarks.measure import Measured, measure, measure_run, read_texts
from benchmarks.output import ROOT
from benchmarks.table import print_row, print_table

_SEED = 7
_PDF_PEERS = {"pdf": "pdfplumber and spaCy"}  # by the mode of peer_speed.py
_TEXT_PEERS = {"text": "spaCy", "ner": "spaCy, NER only"}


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
        "--peer_share", type=float, default=0.12, help="of the input that the peer reads; 1 is all"
    )
    parser.add_argument("--ocr", default="auto", help="Ampersand's --ocr. The peer reads no scans")
    options = parser.parse_args()
    if not (options.pdfs or options.text):
        parser.error("give --pdfs, --text or both")

    if options.pdfs:
        everything = options.pdfs.rglob("*")
        paths = sorted(path.resolve() for path in everything if path.suffix.lower() == ".pdf")
        pages = [len(pypdfium2.PdfDocument(path)) for path in paths]
        compare(options, paths, list(map(str, paths)), pages, "pages", _PDF_PEERS)
    if options.text:
        texts = read_texts(options.text)
        words = [len(text.split()) for text in texts]
        compare(options, [options.text], texts, words, "words", _TEXT_PEERS)


def compare(
    options: argparse.Namespace,
    inputs: Sequence[Path],
    items: Sequence[str],
    sizes: Sequence[int],
    unit: str,
    peers: dict[str, str],
) -> None:
    total = sum(sizes)
    print(f"\n{len(items):,} documents, {total:,} {unit}\n")
    rate = f"{unit.capitalize()} a second"
    print_table(["", "Seconds", rate, "Largest process, MB", "All processes, MB"], [])

    def show(label: str, seconds: float, run: Measured) -> None:
        time = f"{seconds:,.1f}", f"{total / seconds:,.1f}"
        print_row([label, *time, f"{run.largest_mb:,.0f}", f"{run.total_mb:,.0f}"])

    one = measure_run(inputs, 1, [f"--ocr={options.ocr}"])
    show("Ampersand, one core", one.seconds, one)
    notes = []
    chosen = sample(sizes, options.peer_share)
    read = sum(sizes[index] for index in chosen)
    for mode, label in peers.items() if options.peer else ():
        run, working = run_peer(options.peer, mode, [items[index] for index in chosen])
        seconds = run.seconds - working + working * total / read  # it would start only once
        show(f"{label}, one core", seconds, run)
        times = seconds / one.seconds
        notes.append(f"One core is {times:.1f} times {label}, projected from {read:,} {unit}.")
    if len(os.sched_getaffinity(0)) >= 2:
        two = measure_run(inputs, 2, [f"--ocr={options.ocr}"])
        show("Ampersand, two cores", two.seconds, two)
        notes.append(f"Two cores are {one.seconds / two.seconds:.2f} times one.")
    stages = {"start-up and the rest": one.seconds - sum(one.stages.values()), **one.stages}
    shares = [f"{name} {spent / one.seconds:.0%}" for name, spent in stages.items()]
    notes.append(f"Stages on one core: {', '.join(shares)}")
    print("", *notes, sep="\n")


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


def run_peer(python: str, mode: str, items: Sequence[str]) -> tuple[Measured, float]:
    """The peer's run, and the seconds of it that came after start-up."""
    with tempfile.NamedTemporaryFile("w", suffix=".json") as listing:
        json.dump(items, listing)
        listing.flush()
        run = measure([python, "-P", ROOT / "benchmarks" / "peer_speed.py", mode, listing.name])
    return run, json.loads(run.printed.splitlines()[-1])["seconds"]


if __name__ == "__main__":
    main()
