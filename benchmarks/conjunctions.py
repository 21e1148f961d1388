"""Print the tables of docs/conjunctions.md.

python -m benchmarks.conjunctions TABLE DATA

joined      the names at the conjunctions of dev_joined
folds       the same by cross-validation, with the models that recipe.conjunctions left in --work
pdfs        the classes and names of a run over the dev PDFs
entities    entity F1 on the dev pages, with and without the classifier
evidence    what each kind of evidence adds
paper       the paper's 10-fold table, on our training candidates
"""

import argparse
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from sklearn.metrics import accuracy_score, f1_score

from benchmarks.conjunctions_joined import tally_folds, tally_run
from benchmarks.conjunctions_paper import print_paper_table
from benchmarks.conjunctions_pdfs import print_pdf_table
from benchmarks.output import run_job
from benchmarks.table import Cells, print_table
from models.conjunctions.classifier import load_counts
from models.conjunctions.joins import EVIDENCE
from models.conjunctions.lessons import Lesson, lessons_from
from models.conjunctions.lexicon import Lexicon
from models.conjunctions.records import LABELS
from models.conjunctions.training import ROUNDS, fit_classes
from models.conjunctions.written import written_examples
from models.crf.labels import Span
from models.entities.training.scores import score_spans
from pipeline.training.conjunctions import fold_of, read_lessons
from recipe.documents import labelled_documents
from recipe.files import Record, read_records
from recipe.labelled import example_of, whole_texts
from transforms.flow import apply_steps, steps_for
from transforms.records.analysis import Analysis
from transforms.records.document import Document
from transforms.resources import Resources, Toolkit

FOLDS = 5
_JOINED = ("Conjunctions", "Number", "Right")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("table", choices=("joined", "folds", "pdfs", "entities", "evidence", "paper"))
    add("data", type=Path, help="the folder that holds conjunctions/ and announcements/")
    add("--model", help="for joined, pdfs and entities: a model's folder, not the shipped one")
    add("--work", type=Path, help="for folds")
    options = parser.parse_args()
    data = options.data
    if options.table == "joined":
        path = data / "conjunctions/dev_joined.jsonl.gz"
        print_table(_JOINED, tally_run(read_records(path), run_job([path], options.model)).rows())
    elif options.table == "folds":
        print_folds(data, options.work or parser.error("folds needs --work"))
    elif options.table == "pdfs":
        candidates = read_records(data / "conjunctions/dev.jsonl.gz")
        print_pdf_table(candidates, run_job([data / "announcements/pdf/dev"], options.model))
    elif options.table == "entities":
        pages = read_records(data / "announcements/dev.jsonl.gz")
        print_entities(pages, Toolkit(Resources(model=options.model)))
    elif options.table == "evidence":
        print_evidence(data)
    else:
        print_paper_table(read_records(data / "conjunctions/train.jsonl.gz"))


def print_folds(data: Path, work: Path) -> None:
    documents = labelled_documents(data, whole_texts(data / "announcements"))
    tally, classes = tally_folds(documents, work)
    classed = "Classes of the candidates", f"{len(classes):,}", f"{sum(classes) / len(classes):.1%}"
    print_table(_JOINED, [*tally.rows(), classed])


def print_entities(pages: Sequence[Record], kit: Toolkit) -> None:
    """By exact span and type."""
    wanted = [example_of(page).spans for page in pages]
    unread = [Analysis(Document(page["id"], text=page["text"])) for page in pages]
    rows = []
    for variant, analyses in ablate(unread, kit).items():
        found = [[Span(e.start, e.end, e.type) for e in own.entities] for own in analyses]
        f1 = score_spans(zip(wanted, found, strict=True), "innermost")["all"].f1
        rows.append((variant, f"{f1:.2f}"))
    print_table(["The classifier", "Entity F1"], rows)


def ablate(unread: Sequence[Analysis], kit: Toolkit) -> dict[str, list[Analysis]]:
    """The job's whole flow, and that flow less one thing."""
    config = kit.tagger.network.config
    whole = steps_for(config)
    unsplit = [step for step in whole if step.name != "split"]
    # With its conjunctions taken away, reconciling does all its work but that on conjunctions.
    later = steps_for(config, after="recognise")
    recognised = apply_steps([step for step in whole if step not in later], unread, kit)
    withheld = [replace(analysis, conjunctions=()) for analysis in recognised]
    return {
        "Without it": apply_steps(unsplit, unread, kit),
        "Classes as the CRF's features": apply_steps(later, withheld, kit),
        "Also reconciled (as shipped)": apply_steps(whole, unread, kit),
    }


def print_evidence(data: Path) -> None:
    """Cross-validate by document on the training candidates' conjunctions, given their ends."""
    lexicon = Lexicon(load_counts())
    documents = [str(data / "announcements/unlabelled/*.jsonl.gz")]
    lessons = read_lessons(str(data / "conjunctions/train.jsonl.gz"), documents, lexicon)
    written = lessons_from(written_examples(), lexicon)
    conjunctions = sum(len(lesson.classes) for lesson in lessons)
    print(f"{conjunctions:,} conjunctions, {len(written):,} written examples\n")
    header = ["Evidence, added in turn", "Accuracy", *(f"{label} F1" for label in LABELS)]
    print_table(header, _evidence_rows(lessons, written))


def _evidence_rows(lessons: Sequence[Lesson], written: Sequence[Lesson]) -> Iterator[Cells]:
    for count, name in enumerate(EVIDENCE.values(), 1):
        kinds = list(EVIDENCE)[:count]
        narrowed = [_with_only(lesson, kinds) for lesson in lessons]
        yield name, *_cross_validate(narrowed, [], rounds=0)
    yield "written examples", *_cross_validate(lessons, written, rounds=0)
    yield "boosted trees (the whole method)", *_cross_validate(lessons, written, rounds=ROUNDS)


def _with_only(lesson: Lesson, kinds: Collection[str]) -> Lesson:
    rows = [
        ({name: row[name] for name in row if name[0] in kinds}, label)
        for row, label in lesson.classes
    ]
    return replace(lesson, classes=rows)


def _cross_validate(lessons: Sequence[Lesson], written: Sequence[Lesson], rounds: int) -> list[str]:
    """The accuracy, and each class's F1."""
    wanted, found = [], []
    for fold in range(FOLDS):
        taught = [lesson for lesson in lessons if fold_of(lesson.source, FOLDS) != fold]
        held_out = [lesson for lesson in lessons if fold_of(lesson.source, FOLDS) == fold]
        tests = [test for lesson in held_out for test in lesson.classes]
        model = fit_classes([*taught, *written], rounds=rounds)
        probabilities = model.probabilities([row for row, _ in tests])
        found += [LABELS[best] for best in probabilities.argmax(1)]
        wanted += [label for _, label in tests]
    by_class = f1_score(wanted, found, labels=LABELS, average=None)
    return [f"{100 * figure:.1f}" for figure in (accuracy_score(wanted, found), *by_class)]


if __name__ == "__main__":
    main()
