"""Print the table of docs/forms.md: a run's trades and holdings against labelled notices.

python -m benchmarks.forms DATA [--output OUTPUT]
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from benchmarks.output import Found, read_output, run_job
from benchmarks.table import print_table
from benchmarks.verdicts import Verdict, same_company
from recipe.files import Record, read_records
from transforms.names.keys import person_words

_FIGURES = ("votes_before", "percent_before", "votes_after", "percent_after")
_NUMBERS = "Numbers of securities"

Judged = Iterator[tuple[str, Verdict]]  # a measure, and how one of its values fared


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--output", type=Path, help="score this run, instead of running the job")
    options = parser.parse_args()
    records = read_records(options.data / "facts/dev_forms.jsonl.gz")
    folders = [options.data / "facts/forms", *(options.data / "announcements/pdf").iterdir()]
    paths = [folder / record["id"] for record in records for folder in folders]
    inputs = [path for path in paths if path.exists()]
    output = read_output(options.output) if options.output else run_job(inputs)
    counts: defaultdict[str, Counter[Verdict]] = defaultdict(Counter)
    for record in records:
        for measure, verdict in judge(record["notices"], output[record["id"]]):
            counts[measure][verdict] += 1
    rows = [(name, *(own[verdict] for verdict in Verdict)) for name, own in sorted(counts.items())]
    print_table(["", *(verdict.value for verdict in Verdict)], rows)


def judge(notices: list[Record], found: Found) -> Judged:
    first = notices[0]
    yield from _name("`issuer`", first["issuer"], found.document["issuer"])
    if "director" in first:
        yield from _interests(notices, found.director_interests)
        return
    row = next(iter(found.substantial_holdings), {})
    yield from _name("`holder`", first["holder"], row.get("holder"))
    yield from _value("`changed_on`", first["date"], row.get("changed_on"))
    for column in _FIGURES:
        yield from _value("Votes and percentages", first.get(column), row.get(column))


def _interests(notices: list[Record], rows: list[Record]) -> Judged:
    left = list(rows)
    for notice in notices:
        for direction, quantity, nature in notice["changes"]:
            wanted = _surname(notice), direction, quantity
            same = [
                own for own in left if (_surname(own), own["direction"], own["quantity"]) == wanted
            ]
            yield _NUMBERS, Verdict.RIGHT if same else Verdict.MISSING
            if same:
                left.remove(same[0])
                yield from _value("`changed_on`", notice["date"], same[0]["changed_on"])
                yield from _value("`nature`", nature, same[0]["nature"])
    yield from [(_NUMBERS, Verdict.WRONG)] * len(left)


def _surname(record: Record) -> str:
    return person_words(record["director"])[-1]


def _name(measure: str, wanted: str, found: str | None) -> Judged:
    yield from _value(measure, wanted, wanted if found and same_company(wanted, found) else found)


def _value(measure: str, wanted: object, found: object) -> Judged:
    """Nothing, where there is no label."""
    if wanted is None:
        return
    if found is None:
        yield measure, Verdict.MISSING
    else:
        yield measure, Verdict.RIGHT if wanted in (found, str(found)) else Verdict.WRONG


if __name__ == "__main__":
    main()
