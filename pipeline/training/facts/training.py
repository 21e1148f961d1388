"""Train a facts model further on labelled files, and score one."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from models.entities.folder import check_model
from models.facts.lessons import Lesson
from models.facts.model import FILE, FactsModel
from models.facts.training import Schedule, fit
from pipeline.training.facts.labels import LabelledText, read_labelled
from pipeline.training.facts.matching import lesson_of
from pipeline.training.facts.scales import fit_scales
from pipeline.training.facts.scores import Tally, score
from transforms.extract.text import from_text
from transforms.facts.reading import make_reading
from transforms.facts.step import read_statements
from transforms.flow import apply_steps, steps_for
from transforms.names.keys import name_key
from transforms.records.analysis import Analysis
from transforms.resources import Toolkit

_TEXTS_TOGETHER = 64
_FURTHER = Schedule(epochs=8, batch_units=500, rate=0.001, weight_decay=0.01)


def analysed(texts: Sequence[LabelledText], kit: Toolkit) -> Iterator[Analysis]:
    """Each text as the job has it when it comes to read the statements."""
    steps = steps_for(check_model(kit.resources.model).config, before="statements")
    for start in range(0, len(texts), _TEXTS_TOGETHER):
        part = texts[start : start + _TEXTS_TOGETHER]
        yield from apply_steps(steps, (Analysis(from_text(own.id, own.text)) for own in part), kit)


def lessons_of(text: LabelledText, analysis: Analysis) -> list[Lesson]:
    """Where a text's issuer is labelled, and another was found, the label is taken."""
    found = name_key(analysis.facts.issuer or "")
    if text.issuer and name_key(text.issuer).split()[:1] != found.split()[:1]:
        facts = replace(analysis.facts, issuer=text.issuer)
        analysis = replace(
            analysis, facts=facts, companies=replace(analysis.companies, issuer=None)
        )
    reading = make_reading(analysis)
    return [lesson_of(reading, part) for part in text.parts]


def evaluate_facts(path: str, model: FactsModel, kit: Toolkit) -> dict[str, Tally]:
    return _scored(read_labelled(path), model, kit)


def train_facts(
    train_files: Sequence[str],
    dev_file: str | None,
    output: Path,
    *,
    init: str | None = None,
    epochs: int | None = None,
    overwrite: bool = False,
    seed: int = 0,
    report: Callable[[str], None] = print,
) -> None:
    """Go on from the shipped model, or from `init`, and write the new one to `output`.

    Held-out facts in `dev_file` calibrate it. Without enough, it keeps the first one's scales.
    """
    if (output / FILE).exists() and not overwrite:
        raise ValueError(
            f"{output} holds a facts model: choose another --output, "
            "or add --overwrite to replace it"
        )
    first, kit = FactsModel.load(init), Toolkit()
    texts = [text for path in train_files for text in read_labelled(path)]
    dev = read_labelled(dev_file) if dev_file else []
    pairs = zip(texts, analysed(texts, kit), strict=True)
    lessons = [lesson for text, analysis in pairs for lesson in lessons_of(text, analysis)]
    if not any(len(lesson.chances) for lesson in lessons):
        raise ValueError(
            f"{', '.join(train_files)}: no fact's names were found in its text, near each other"
        )
    facts = sum(len(part.positions) + len(part.relations) for own in texts for part in own.parts)
    report(f"Training on {facts:,} facts in {len(texts):,} texts.")

    fit(first.network, lessons, replace(_FURTHER, epochs=epochs or _FURTHER.epochs), seed, report)
    model = FactsModel.of(first.network)
    scales = fit_scales(_scored(dev, model, kit))
    replace(model, scales={**first.scales, **scales}).save(str(output))
    calibrated = (
        f"calibrated for {', '.join(scales)}" if scales else "with its calibration unchanged"
    )
    report(f"The model is in {output}, {calibrated}.")


def _scored(texts: Sequence[LabelledText], model: FactsModel, kit: Toolkit) -> dict[str, Tally]:
    return score(zip(texts, read_statements(list(analysed(texts, kit)), model), strict=True))
