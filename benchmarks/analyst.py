"""Print the table of docs/header.md: a run's issuers, tickers, dates and kinds against labels.

    python -m benchmarks.analyst --data DATA

Given the folder of a run, it scores that instead of running the job. Answers of your own can be
scored too:

    python -m benchmarks.analyst OUTPUT --gold PAGES.jsonl.gz --answers ANSWERS

ANSWERS holds two CSV files.

    facts.csv   file, ticker, date        a cell is empty where the document does not say
    names.csv   file, page, short, full   `full` lists the fullest forms, parted by "|", and is
                                          empty if the mention is ambiguous

`--sample 200` prints short mentions for names.csv to answer, and scores nothing.
"""

import argparse
import csv
import random
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

if not __package__:  # run by its path, which leaves the repository out of reach
    sys.path[0] = str(Path(__file__).parents[1])

from benchmarks.output import Output, read_output, run_job
from benchmarks.table import Cells, print_table
from benchmarks.verdicts import (
    Case,
    Verdict,
    judge_answers,
    judge_header,
    judge_names,
    judge_officers,
    short_mentions,
)
from recipe.files import Record, read_records

Measures = Iterator[tuple[str, str, list[Case]]]  # what is judged, in which documents, and how


def main(argv: Sequence[str] | None = None) -> None:
    options = _parse(argv)
    data, pages = options.data, read_records(options.gold) if options.gold else []
    if options.sample:
        sample = random.Random(0).sample(short_mentions(pages), options.sample)
        csv.writer(sys.stdout).writerows([("file", "page", "short"), *sorted(sample)])
        return

    output = read_output(options.output) if options.output else run_job(_inputs(data))
    measures = []
    if data:
        measures += _header_measures(read_records(data / "facts/dev_documents.jsonl.gz"), output)
    if options.answers:
        measures += _answered_measures(options.answers, output)
    if pages:
        measures.append(("`officers`", "PDFs", judge_officers(pages, output)))
    header = ["Measure", "Documents", "Labelled", *(verdict.value for verdict in Verdict)]
    print_table(header, [_row(*measure) for measure in measures], text_columns=2)
    if options.misses:
        for name, _, cases in measures:
            for case in cases:
                if case.verdict != Verdict.RIGHT:
                    print(f"{case.verdict.value} {name}: {case.description}")


def _parse(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("output", type=Path, nargs="?", help="the folder of a run (default: run the job on DATA)")
    add("--data", type=Path, help="the folder that holds announcements/ and facts/")
    add("--gold", type=Path, help="labelled pages (default: DATA/announcements/dev.jsonl.gz)")
    add("--answers", type=Path, help="a folder with facts.csv and names.csv")
    add("--sample", type=int)
    add("--misses", action="store_true", help="list each miss")
    options = parser.parse_args(argv)
    if options.data and not options.gold:
        options.gold = options.data / "announcements/dev.jsonl.gz"
    if options.sample and not options.gold:
        parser.error("--sample needs --data or --gold")
    has_own = options.output and (options.gold or options.answers)
    if not (options.sample or options.data or has_own):
        parser.error("give --data, or the folder of a run with --gold or --answers")
    return options


def _inputs(data: Path) -> list[Path]:
    return [data / "announcements/pdf/dev", data / "facts/dev_texts.jsonl.gz"]


def _header_measures(documents: Sequence[Record], output: Output) -> Measures:
    pdfs = [document for document in documents if document["id"].endswith(".pdf")]
    texts = [document for document in documents if document not in pdfs]
    for column in ("issuer", "ticker", "date", "kind"):
        for kind, labelled in (("PDFs", pdfs), ("Texts", texts)):
            if any(document["id"] in output for document in labelled):
                yield f"`{column}`", kind, judge_header(labelled, output, column)


def _answered_measures(folder: Path, output: Output) -> Measures:
    facts, names = _read_csv(folder / "facts.csv"), _read_csv(folder / "names.csv")
    for column in ("ticker", "date"):
        yield f"`{column}`", "Answered", judge_answers(facts, output, column)
    yield "`canonical_name`", "Answered", judge_names(names, output)


def _row(name: str, documents: str, cases: Sequence[Case]) -> Cells:
    counts = Counter(case.verdict for case in cases)
    return name, documents, len(cases), *(counts[verdict] for verdict in Verdict)


def _read_csv(path: Path) -> list[Record]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


if __name__ == "__main__":
    main()
