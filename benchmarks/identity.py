"""Print the table of docs/parties.md: which pairs of like names a run takes for one party.

python -m benchmarks.identity DATA [--output OUTPUT]
"""

import argparse
import re
import tempfile
from pathlib import Path
from unicodedata import normalize

import pyarrow.parquet as pq

from benchmarks.output import Output, read_output, run_into
from benchmarks.table import print_table
from recipe.files import Record, read_records

_INPUTS = ("announcements/pdf", "announcements/edgar", "facts/identity_releases.jsonl.gz")
_REGISTER = "registers/ASXListedCompanies-2025-12-05.csv"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--output", type=Path, help="score this run, instead of running the job")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.output or Path(scratch)
        if not arguments.output:
            register = f"--register={(arguments.data / _REGISTER).resolve()}"
            run_into(folder, [arguments.data / path for path in _INPUTS], [register])
        output, links = read_output(folder), pq.read_table(folder / "party_links").to_pylist()
    parties = {(row["doc_id"], row["type"], row["name_key"]): row["party_id"] for row in links}
    pairs = list(read_records(arguments.data / "facts/dev_identity.jsonl.gz"))
    rows = []
    for label, type in (("Companies", "ORG"), ("People", "PER")):
        own = [pair for pair in pairs if pair["type"] == type]
        ends = [[_reference(output, pair[end]) for end in "ab"] for pair in own]
        by_party = [bool(a and b) and parties[a] == parties[b] for a, b in ends]
        by_key = [bool(a and b) and a[1:] == b[1:] for a, b in ends]
        same = [pair["same"] for pair in own]
        rows.append([label, len(own), sum(same), *_scores(same, by_party), *_scores(same, by_key)])
    header = ["", "Pairs", "The same", "Precision", "Recall", "By key: precision", "Recall"]
    print_table(header, rows)


def _reference(output: Output, mention: Record) -> tuple[str, str, str] | None:
    """That of the document's first mention with these letters."""
    for entity in output[mention["doc"]].entities:
        is_party = entity["type"] in ("ORG", "PER") and entity["name_key"]
        if is_party and _letters(entity["name"]) == _letters(mention["name"]):
            return entity["doc_id"], entity["type"], entity["name_key"]
    return None


def _letters(name: str) -> str:
    return re.sub(r"\W", "", normalize("NFKC", name))


def _scores(same: list[bool], joined: list[bool]) -> list[str]:
    right = sum(a and b for a, b in zip(same, joined, strict=True))
    return [f"{100 * right / max(1, sum(whole)):.1f}" for whole in (joined, same)]


if __name__ == "__main__":
    main()
