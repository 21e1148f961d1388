"""Print the table of docs/facts.md: a run's positions and relations against the dev labels.

python -m benchmarks.facts DATA [--output OUTPUT]
"""

import argparse
from pathlib import Path

from benchmarks.output import Found, read_output, run_job
from benchmarks.table import print_table
from pipeline.training.facts.labels import labelled_text
from pipeline.training.facts.scores import GROUPS, calibration_error_of, score
from recipe.files import Record, read_records
from transforms.records.analysis import Analysis
from transforms.records.document import Document
from transforms.records.facts import Facts, Position, Relation


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--output", type=Path, help="score this run, instead of running the job")
    options = parser.parse_args()
    inputs = [options.data / "announcements/pdf/dev", options.data / "facts/dev_texts.jsonl.gz"]
    output = read_output(options.output) if options.output else run_job(inputs)
    tallies = score(
        (labelled_text(record), _labelled_pages(record, output[record["id"]]))
        for record in read_records(options.data / "facts/dev_documents.jsonl.gz")
    )
    rows = [
        (group, own.labelled, f"{own.precision:.1f}", f"{own.recall:.1f}", f"{own.f1:.1f}")
        for group in GROUPS
        if (own := tallies.get(group))
    ]
    print_table(["", "Labelled", "Precision", "Recall", "F1"], rows)
    print(f"\nExpected calibration error: {calibration_error_of(tallies):.3f}")


def _labelled_pages(record: Record, found: Found) -> Analysis:
    """The rows of the labelled pages. Their offsets are another text's, so are left at 0."""

    def records(kind: type, rows: list[Record]) -> tuple:
        return tuple(
            kind(**{name: row.get(name, 0) for name in kind.__slots__})
            for row in rows
            if (row["page"] or 0) <= record.get("pages", 0)
        )

    return Analysis(
        Document(record["id"]),
        facts=Facts(found.document["issuer"]),
        positions=records(Position, found.officers),
        relations=records(Relation, found.relations),
    )


if __name__ == "__main__":
    main()
