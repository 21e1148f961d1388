"""Build the facts model to ship, and cross-validate it by issuer.

    python -m recipe.facts.model DATA WORK [--output DIR]

It keeps each finished network in WORK, and goes on from there after a kill.
"""

import argparse
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

import torch

from benchmarks.table import Cells, print_table
from models.facts.claims import find_claims
from models.facts.lessons import Lesson
from models.facts.model import FILE, SHIPPED, FactsModel, Scale
from models.facts.network import Network, Shape
from models.facts.questions import Claim, Questions
from models.facts.training import Schedule, common_words, fit
from pipeline.training.facts.labels import LabelledText, labelled_text
from pipeline.training.facts.scales import fit_scales
from pipeline.training.facts.scores import GROUPS, Tally, calibration_error_of, score
from pipeline.training.facts.training import analysed, lessons_of
from recipe.documents import FOLDS
from recipe.facts.texts import GIVEN_OPENING, GIVEN_PASSAGE, OUR_OPENING, fold_of_issuer, records
from recipe.facts.written import write_announcement
from recipe.names import Names
from transforms.facts.reading import make_reading
from transforms.facts.step import with_claims
from transforms.records.analysis import Analysis
from transforms.resources import Toolkit

_WRITTEN = 4000


class Part(NamedTuple):
    """One labelled part of a document, to be read as if it were all."""

    source: str
    fold: int
    text: LabelledText
    analysis: Analysis
    questions: Questions
    lesson: Lesson


HeldOut = Sequence[tuple[Part, list[Claim]]]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--output", default=str(SHIPPED))
    options = parser.parse_args()
    torch.set_flush_denormal(True)
    parts, written = list(_parts(options.data)), _written(options.data)

    held_out = []
    for fold in range(FOLDS):
        taught = [part.lesson for part in parts if part.fold != fold]
        network = _trained([*taught, *written], options.work / f"facts/{fold}").network
        own = [part for part in parts if part.fold == fold]
        held_out += zip(own, find_claims(network, [part.questions for part in own]), strict=True)
    # Passages were chosen for being hard, so only openings can say how often a row is right.
    scales = fit_scales(_tallies(held_out, {}, GIVEN_OPENING, OUR_OPENING))
    sources = (GIVEN_OPENING, OUR_OPENING, GIVEN_PASSAGE)
    print_table(["", *sources], _rows([_tallies(held_out, scales, own) for own in sources]))

    model = _trained([*(part.lesson for part in parts), *written], options.work / "facts/all")
    replace(model, scales=scales).save(options.output)


def _parts(data: Path) -> Iterator[Part]:
    labelled = list(records(data))
    texts = list(map(labelled_text, labelled))
    for record, text, analysis in zip(labelled, texts, analysed(texts, Toolkit()), strict=True):
        fold = fold_of_issuer(text.issuer or analysis.facts.issuer or text.id)
        reading, lessons = make_reading(analysis), lessons_of(text, analysis)
        for passage, labels, lesson in zip(record["passages"], text.parts, lessons, strict=True):
            questions = Questions(reading.part(labels.start, labels.end))
            own = replace(text, parts=[labels])
            yield Part(passage["set"], fold, own, analysis, questions, lesson)


def _written(data: Path) -> list[Lesson]:
    names = Names(data / "registers", [])
    texts = [labelled_text(write_announcement(names)) for _ in range(_WRITTEN)]
    pairs = zip(texts, analysed(texts, Toolkit()), strict=True)
    return [lesson for text, analysis in pairs for lesson in lessons_of(text, analysis)]


def _trained(lessons: Sequence[Lesson], folder: Path) -> FactsModel:
    if not (folder / FILE).exists():
        torch.manual_seed(0)
        network = Network(Shape(), common_words(lessons))
        fit(network, lessons, Schedule(), report=partial(print, folder, flush=True))
        FactsModel.of(network).save(str(folder))
    return FactsModel.load(str(folder))


def _tallies(held_out: HeldOut, scales: dict[str, Scale], *sources: str) -> dict[str, Tally]:
    return score(
        (part.text, with_claims(part.analysis, part.questions.reading, claims, scales))
        for part, claims in held_out
        if part.source in sources
    )


def _rows(columns: Sequence[dict[str, Tally]]) -> Iterator[Cells]:
    """Precision and recall, and how many are labelled."""
    for group in GROUPS:
        tallies = [column.get(group, Tally()) for column in columns]
        yield (
            group,
            *(f"{own.precision:.0f} / {own.recall:.0f} ({own.labelled:,})" for own in tallies),
        )
    yield "calibration error", *(f"{calibration_error_of(column):.3f}" for column in columns)


if __name__ == "__main__":
    main()
