"""Print the figures of docs/conjunctions.md.

python -m benchmarks.conjunctions paper DATA       the paper's 10-fold table, on our training candidates
python -m benchmarks.conjunctions evidence DATA    what each kind of evidence adds
python -m benchmarks.conjunctions entities DATA    entity F1 on the dev pages, with and without the conjunction step
"""

import argparse
import gzip
import json
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.metrics import accuracy_score, f1_score

from benchmarks.conjunctions_paper import print_paper_table
from gazetteers.tagger import Gazetteers
from models.conjunctions.classifier import ConjunctionClassifier, load_counts
from models.conjunctions.joins import EVIDENCE
from models.conjunctions.lessons import Lesson, lessons_from
from models.conjunctions.lexicon import Lexicon
from models.conjunctions.records import LABELS
from models.conjunctions.training import ROUNDS, fit_classes
from models.conjunctions.written import written_examples
from pipeline.training.conjunctions import fold_of, read_lessons
from transforms.recognise import recognise
from transforms.reconcile.conjunctions import settle_conjunctions
from transforms.records.analysis import Analysis
from transforms.records.document import Document
from transforms.segment import segment
from transforms.split import split_conjunctions
from transforms.tag import tag_candidates

FOLDS = 5


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("table", choices=("paper", "evidence", "entities"))
    parser.add_argument(
        "data", type=Path, help="the folder that holds conjunctions/ and announcements/"
    )
    parser.add_argument(
        "--model", help="for entities: a model's folder, in place of the shipped one"
    )
    options = parser.parse_args()
    if options.table == "paper":
        print_paper_table(read_records(options.data / "conjunctions/train.jsonl.gz"))
    elif options.table == "evidence":
        print_evidence(options.data)
    else:
        print_entities(read_records(options.data / "announcements/dev.jsonl.gz"), options.model)


def read_records(path: Path) -> list[dict[str, Any]]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def print_evidence(data: Path) -> None:
    """Cross-validate by document, on each conjunction of the training candidates, with their labelled ends."""
    lexicon = Lexicon(load_counts())
    documents = [str(data / "announcements/unlabelled/*.jsonl.gz")]
    lessons = read_lessons(str(data / "conjunctions/train.jsonl.gz"), documents, lexicon)
    written = lessons_from(written_examples(), lexicon)
    print(
        f"{sum(len(lesson.classes) for lesson in lessons)} conjunctions, {len(written)} written examples\n"
    )
    print("| Evidence, added in turn | Accuracy |", *(f"{label} F1 |" for label in LABELS))
    print("|---|--:|--:|--:|--:|--:|")
    for count, name in enumerate(EVIDENCE.values(), 1):
        kinds = list(EVIDENCE)[:count]
        print_validated(name, [with_only(lesson, kinds) for lesson in lessons], [], rounds=0)
    print_validated("written examples", lessons, written, rounds=0)
    print_validated("boosted trees (as shipped)", lessons, written, rounds=ROUNDS)


def with_only(lesson: Lesson, kinds: Collection[str]) -> Lesson:
    rows = [
        ({name: row[name] for name in row if name[0] in kinds}, label)
        for row, label in lesson.classes
    ]
    return replace(lesson, classes=rows)


def print_validated(
    name: str, lessons: Sequence[Lesson], written: Sequence[Lesson], rounds: int
) -> None:
    wanted, found = [], []
    for fold in range(FOLDS):
        taught = [lesson for lesson in lessons if fold_of(lesson.source, FOLDS) != fold]
        held = [
            row
            for lesson in lessons
            if fold_of(lesson.source, FOLDS) == fold
            for row in lesson.classes
        ]
        model = fit_classes([*taught, *written], rounds=rounds)
        found += [LABELS[best] for best in model.probabilities([row for row, _ in held]).argmax(1)]
        wanted += [label for _, label in held]
    figures = np.array(
        [accuracy_score(wanted, found), *f1_score(wanted, found, labels=LABELS, average=None)]
    )
    print(f"| {name} |", *(f"{figure:.1f} |" for figure in 100 * figures), flush=True)


def print_entities(pages: Sequence[dict[str, Any]], model: str | None) -> None:
    """Exact span and type; and the share of the labels' completed names that come out right."""
    from models.entities.tagger import Tagger

    gazetteers, classifier, tagger = (
        Gazetteers.load(),
        ConjunctionClassifier.load(),
        Tagger.load(model),
    )
    tagged = [
        tag_candidates(segment(Analysis(Document(page["id"], text=page["text"]))), gazetteers)
        for page in pages
    ]
    read = recognise(
        [split_conjunctions(analysis, classifier, gazetteers) for analysis in tagged], tagger
    )
    runs = {
        "Without it": recognise(tagged, tagger),
        "Classes as the CRF's features": read,
        "Also reconciled (as shipped)": [settle_conjunctions(analysis) for analysis in read],
    }
    wanted = {
        (page["id"], entity["start"], entity["end"], entity["type"]): entity.get("name")
        for page in pages
        for entity in page["entities"]
    }
    completed = [key for key, name in wanted.items() if name]
    print(
        f"| Conjunction step | Entity F1 | Completed names right, of {len(completed)} |\n|---|--:|--:|"
    )
    for name, analyses in runs.items():
        found = {
            (a.document.uri, e.start, e.end, e.type): e.name for a in analyses for e in a.entities
        }
        f1 = 200 * len(found.keys() & wanted.keys()) / (len(found) + len(wanted))
        print(f"| {name} | {f1:.2f} | {sum(found.get(key) == wanted[key] for key in completed)} |")


if __name__ == "__main__":
    main()
