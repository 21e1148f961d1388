"""Score a run's tickers, dates, canonical names and officers against answers written from reading the documents.

    python benchmarks/analyst.py OUTPUT_DIR --gold DATA/dev.jsonl.gz --answers ANSWERS

ANSWERS holds two CSV files. Neither depends on a model.

    facts.csv   file, ticker, date        a cell is empty where the document does not say
    names.csv   file, page, short, full   `full` lists the fullest forms, parted by "|"; empty if it is ambiguous

`--sample 200` prints the short mentions of the gold file that names.csv is to answer, and scores nothing.
"""

import argparse
import csv
import gzip
import json
import random
import re
import sys
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

import pyarrow.parquet as pq

Row = dict[str, Any]

_FULL_NAME = re.compile(
    r"(?i)\d|\b(?:limited|ltd|inc|plc|nl|llc|corp\w*|projects?|prospects?|deposits?|mines?)\b"
)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("output", type=Path, nargs="?")
    parser.add_argument("--gold", required=True)
    parser.add_argument("--answers", type=Path)
    parser.add_argument("--sample", type=int)
    parser.add_argument("--misses", action="store_true", help="list each miss")
    arguments = parser.parse_args()
    with gzip.open(arguments.gold, "rt", encoding="utf-8") as lines:
        gold = [json.loads(line) for line in lines]
    if arguments.sample:
        sample = sorted(random.Random(0).sample(short_mentions(gold), arguments.sample))
        csv.writer(sys.stdout).writerows([("file", "page", "short"), *sample])
        return
    if not (arguments.output and arguments.answers):
        parser.error("scoring needs OUTPUT_DIR and --answers")

    tables = {
        name: pq.read_table(arguments.output / name).to_pylist()
        for name in ("documents", "entities", "officers")
    }
    file_of = {row["doc_id"]: Path(row["uri"]).name for row in tables["documents"]}
    by_file: dict[str, dict[str, list[Row]]] = {name: defaultdict(list) for name in tables}
    for name, rows in tables.items():
        for row in rows:
            by_file[name][file_of[row["doc_id"]]].append(row)
    facts, names = (_read(arguments.answers / name) for name in ("facts.csv", "names.csv"))
    verdicts = {
        "ticker": judge_facts(facts, by_file["documents"], "ticker"),
        "date": judge_facts(facts, by_file["documents"], "date"),
        "canonical_name": judge_names(names, by_file["entities"]),
        "officers": judge_officers(gold, by_file["officers"], by_file["entities"]),
    }
    for name, judged in verdicts.items():
        counts = Counter(verdict for verdict, _ in judged).most_common()
        print(
            f"{name} of {len(judged)}:",
            ", ".join(f"{v} {n} ({n / len(judged):.1%})" for v, n in counts),
        )
        if untagged := dict(counts).get("not tagged"):
            print(
                f"    right, of those that were tagged: {dict(counts).get('right', 0) / (len(judged) - untagged):.1%}"
            )
        if arguments.misses:
            print(
                *(
                    f"    {verdict}: {case}"
                    for verdict, case in judged
                    if not verdict.startswith("right")
                ),
                sep="\n",
            )


def short_mentions(gold: list[Row]) -> list[tuple[str, int, str]]:
    """One-word people, and organisations and assets of one or two words with no legal form or head noun; not "ASX"."""
    found = []
    for page in gold:
        for entity in page["entities"]:
            name = _written(page, entity)
            most_words = {"PER": 1, "ORG": 2, "ASSET": 2}.get(entity["type"], 0)
            if (
                len(name.split()) <= most_words
                and name != "ASX"
                and "name" not in entity
                and not _FULL_NAME.search(name)
            ):
                found.append((page["file"], page["page"], name))
    return found


def judge_facts(
    answers: list[Row], documents: dict[str, list[Row]], column: str
) -> list[tuple[str, str]]:
    judged = []
    for answer in answers:
        got, wanted = str(documents[answer["file"]][0][column] or ""), answer[column]
        verdict = (
            "wrong"
            if got and got != wanted
            else "right"
            if got
            else "null"
            if wanted
            else "right to be null"
        )
        judged.append((verdict, f"{answer['file']}: {got!r} for {wanted!r}"))
    return judged


def judge_names(answers: list[Row], entities: dict[str, list[Row]]) -> list[tuple[str, str]]:
    """A name that is sampled twice from a page is judged by the run's first two mentions of it there."""
    judged = []
    seen: Counter[tuple[str, int, str]] = Counter()
    for answer in answers:
        key = file, page, short = answer["file"], int(answer["page"]), answer["short"]
        found = [
            row
            for row in entities[file]
            if row["page"] == page and _plain(row["text"]) == _plain(short)
        ]
        seen[key] += 1
        if not found:
            judged.append(("not tagged", f"{file}: {short}"))
            continue
        row = found[(seen[key] - 1) % len(found)]
        right = _plain(row["canonical_name"] or "") in map(_plain, answer["full"].split("|"))
        judged.append(
            (
                "right" if right else "wrong",
                f"{file}: {row['type']} {short} -> {row['canonical_name']}",
            )
        )
    return judged


def judge_officers(
    gold: list[Row], officers: dict[str, list[Row]], entities: dict[str, list[Row]]
) -> list[tuple[str, str]]:
    """Each distinct pair of a PER and a ROLE inside a document's labelled OFFICER spans."""
    pairs = set()
    for page in gold:
        for officer in (entity for entity in page["entities"] if entity["type"] == "OFFICER"):
            parts = [entity for entity in page["entities"] if _is_inside(entity, officer)]
            people = [
                part
                for part in parts
                if part["type"] == "PER" and not any(_is_inside(part, o) for o in parts)
            ]
            for role in (part for part in parts if part["type"] == "ROLE"):
                companies = [
                    part for part in parts if part["type"] == "ORG" and _is_inside(part, role)
                ]
                pairs |= {
                    (page["file"], _plain(_written(page, person)), _role(page, role, companies))
                    for person in people
                }
    judged = []
    for file, person, role in sorted(pairs):
        names = {
            _plain(row["canonical_name"] or "")
            for row in entities[file]
            if _plain(row["text"]) == person
        }
        roles = {
            _role_words(row["role"])
            for row in officers[file]
            if _plain(row["person"]) in names | {person}
        }
        judged.append(
            (
                "right" if role in roles else "missed",
                f"{file}: {person}, {role}; found {sorted(roles)}",
            )
        )
    return judged


def _role(page: Row, role: Row, companies: list[Row]) -> str:
    text = _written(page, role)
    for company in companies:
        text = text.replace(_written(page, company), " ")
    return _role_words(text)


def _role_words(role: str) -> str:
    return _plain(re.sub(r"(?i)['’]s\b|\b(?:of|at|for|the)\b|s\s*$", "", role))


def _is_inside(inner: Row, outer: Row) -> bool:
    return inner is not outer and outer["start"] <= inner["start"] and inner["end"] <= outer["end"]


def _written(page: Row, entity: Row) -> str:
    return " ".join(page["text"][entity["start"] : entity["end"]].split())


def _plain(name: str) -> str:
    """On purpose not the pipeline's own key, which is under test."""
    return re.sub(r"\W", "", name.casefold().replace("&", "and").replace("limited", "ltd"))


def _read(path: Path) -> list[Row]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


if __name__ == "__main__":
    main()
