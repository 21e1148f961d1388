"""Train the entity model from labelled files, and calibrate it."""

import json
from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import asdict, replace
from pathlib import Path

import torch

from models.device import pick_device
from models.entities.config import ModelConfig, TrainingConfig
from models.entities.folder import check_model
from models.entities.tagger import Tagger
from models.entities.training import checkpoint
from models.entities.training.calibration import fit_calibration
from models.entities.training.data import Example, read_examples
from models.entities.training.digest import training_digest
from models.entities.training.finished import holds_finished_model, record_training, was_made_by
from models.entities.training.initial import initial_network
from models.entities.training.loop import LabelledPassage, Trainer
from pipeline.training.corpus import Corpus, Enrich, Problem
from pipeline.training.settings import for_input, for_size, for_spans, inherited

_PROBLEMS_SHOWN = 5
_PROBLEMS_FILE = "span_problems.jsonl"


def train_tagger(
    train_files: Sequence[str] | Mapping[str, list[Example]],
    dev_file: str,
    output: Path,
    settings: tuple[ModelConfig, TrainingConfig],
    *,
    init: Tagger | None = None,
    named: Collection[str] = (),
    overwrite: bool = False,
    seed: int = 0,
    device: str = "auto",
    enrich: Enrich | None = None,
    report: Callable[[str], None] = print,
) -> Tagger:
    """Train, or go on with an unfinished training in `output`, and leave the best model there.

    `train_files` are paths, or examples already read, by a name for each set of them.
    `named` are the settings that were given outright, and so win over those of `init`.
    """
    config, training = settings
    place = pick_device(device)
    if isinstance(train_files, Mapping):
        files = list(train_files.items())
    else:
        files = [(path, read_examples(path)) for path in train_files]
    examples = [example for _, own in files for example in own]
    dev_examples = read_examples(dev_file)
    if init:
        config = inherited(config, init.network.config, named)
    else:
        config = for_input(config, training, examples)

    corpora = [Corpus.of(path, own, config, enrich) for path, own in files]
    config, labelled, problems = _label(corpora, config)
    tokens = sum(len(each.passage) for each in labelled)
    training = for_size(training, tokens)
    init_id = init.model_id if init else None
    digest = training_digest(config, training, seed, init_id, examples, dev_examples)
    if holds_finished_model(output) and not overwrite:
        return _finished(output, digest, config, device, report)
    _report_problems(problems, output, report)
    size = f"{tokens:,} tokens, {len(config.types)} types and {config.levels} levels"
    report(f"Training on {size}, on the {place.type}.")

    dev = Corpus.of(dev_file, dev_examples, config)

    def score(tagger: Tagger) -> float:
        return dev.score(dev.predict(tagger), config)["all"].f1

    torch.manual_seed(seed)
    passages = [each.passage for each in labelled]
    network = initial_network(config, training, passages, init.network if init else None)
    record_training(output, digest, None)
    trainer = Trainer(network.to(place), labelled, training, score, output, seed, report)
    progress = trainer.train(digest)

    calibrated(Tagger.load(str(output), device), dev).save(output)
    tagger = Tagger.load(str(output), device)
    record_training(output, digest, tagger.model_id)
    (output / checkpoint.NAME).unlink()
    report(f"Kept epoch {progress.best_epoch}, with dev F1 {progress.best_score:.2f}, in {output}.")
    return tagger


def calibrated(tagger: Tagger, dev: Corpus) -> Tagger:
    judged = dev.judged(dev.predict(replace(tagger, calibration={})))
    probabilities = [entity.confidence for entity, _ in judged]
    types = [entity.type for entity, _ in judged]
    rights = [right for _, right in judged]
    return replace(tagger, calibration=fit_calibration(probabilities, types, rights))


def _label(
    corpora: Sequence[Corpus], config: ModelConfig
) -> tuple[ModelConfig, list[LabelledPassage], dict[str, list[Problem]]]:
    """The settings that fit the spans, the passages with their labels, and each file's problems."""
    problems: dict[str, list[Problem]] = {corpus.path: [] for corpus in corpora}
    spans = [corpus.token_spans(problems[corpus.path]) for corpus in corpora]
    config = for_spans(config, corpora, spans)
    labelled: list[LabelledPassage] = []
    for corpus, own in zip(corpora, spans, strict=True):
        labelled += corpus.labelled_passages(own, config, problems[corpus.path])
    if not any(each.labels.any() for each in labelled):
        raise ValueError(f"{', '.join(problems)}: there is no entity to learn from")
    return config, labelled, problems


def _finished(
    output: Path, digest: str, config: ModelConfig, device: str, report: Callable[[str], None]
) -> Tagger:
    if not was_made_by(output, digest) or check_model(str(output)).config != config:
        raise ValueError(
            f"{output} holds a finished model: choose another --output, "
            "or add --overwrite to replace it"
        )
    report(f"This training has finished already, and its model is in {output}.")
    return Tagger.load(str(output), device)


def _report_problems(
    problems: dict[str, list[Problem]], output: Path, report: Callable[[str], None]
) -> None:
    rows = []
    for path, own in problems.items():
        rows += [json.dumps({"file": path, **asdict(problem)}) + "\n" for problem in own]
        for kind, count in Counter(problem.kind for problem in own).items():
            spans = "spans" if count > 1 else "span"
            remedy = "widened" if kind == "misaligned" else "left out"
            report(f"{path}: {count} {spans} {kind}, {remedy}:")
            for problem in [problem for problem in own if problem.kind == kind][:_PROBLEMS_SHOWN]:
                report(f"  line {problem.line}: {problem.span.type} {problem.text[:60]!r}")
    output.mkdir(parents=True, exist_ok=True)
    (output / _PROBLEMS_FILE).unlink(missing_ok=True)
    if rows:
        (output / _PROBLEMS_FILE).write_text("".join(rows))
        report(f"All are listed in {output / _PROBLEMS_FILE}.")
