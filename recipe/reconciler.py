"""Train the completer on labelled names, and the arbiter on what the folds' models make of them."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from models.conjunctions.completer import Completer
from models.conjunctions.lessons import labels_by_offset
from models.conjunctions.lexicon import Features, Lexicon
from models.conjunctions.loan_lessons import LoanLesson, loan_lessons
from models.conjunctions.reconciler import Reconciler
from models.conjunctions.records import Label
from models.conjunctions.tagged_text import TaggedText
from models.conjunctions.training import fit_arbiter, fit_completer
from recipe.documents import FOLDS, LabelledDocument
from recipe.folds import fold_folder, fold_toolkit, read_labelled
from recipe.forms import write_list
from recipe.joined import all_candidates
from recipe.names import Names
from transforms.reconcile.conjunctions import arbiter_evidence, propose
from transforms.resources import Toolkit

_WRITTEN_LISTS = 1000


def train_reconcilers(
    documents: Sequence[LabelledDocument], names: Names, lexicon: Lexicon, work: Path, output: str
) -> None:
    lists = (write_list(names) for _ in range(_WRITTEN_LISTS))
    written = [
        lesson
        for text, own in lists
        for lesson in loan_lessons(TaggedText.of(text), own, lexicon, written=True)
    ]
    by_fold = [[each for each in documents if each.fold == fold] for fold in range(FOLDS)]
    lessons = [list(_loan_lessons(own, lexicon)) for own in by_fold]
    completers, rows = [], []
    for fold, own in enumerate(by_fold):
        completers.append(fit_completer([*_without(fold, lessons), *written], lexicon))
        rows.append(list(_arbiter_rows(own, fold_toolkit(work, fold), completers[fold])))
    for fold, completer in enumerate(completers):
        Reconciler(completer, fit_arbiter(_without(fold, rows))).save(str(fold_folder(work, fold)))
    completer = fit_completer([*_without(None, lessons), *written], lexicon)
    Reconciler(completer, fit_arbiter(_without(None, rows))).save(output)


def _without(fold: int | None, by_fold: Sequence[list]) -> list:
    return [item for number, own in enumerate(by_fold) if number != fold for item in own]


def _loan_lessons(documents: Sequence[LabelledDocument], lexicon: Lexicon) -> Iterator[LoanLesson]:
    for document in documents:
        if document.names:
            yield from loan_lessons(TaggedText.of(document.text), document.names, lexicon)


def _arbiter_rows(
    documents: Sequence[LabelledDocument], kit: Toolkit, completer: Completer
) -> Iterator[tuple[Features, Label]]:
    for document in documents:
        if candidates := all_candidates(document):
            analysis = read_labelled(document, kit)
            tagged = TaggedText(document.text, analysis.tokens, analysis.tags)
            labels = labels_by_offset(candidates, tagged.stretches())
            proposed = propose(completer, tagged, analysis.entities)
            evidence = arbiter_evidence(analysis, proposed)
            yield from ((row, labels[at]) for at, row in evidence.items() if at in labels)
