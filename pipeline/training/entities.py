"""Train a tagger from labelled files: settle the settings that depend on the data, train, and calibrate."""

import json
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from pathlib import Path

import torch

from gazetteers.tokens import Gap
from models.crf.labels import Span, assign_levels
from models.device import pick_device
from models.entities.config import ModelConfig, TrainingConfig
from models.entities.tagger import Tagger
from models.entities.training import checkpoint
from models.entities.training.calibration import fit_calibration
from models.entities.training.data import Example, read_examples
from models.entities.training.digest import training_digest
from models.entities.training.initial import initial_network, read_word_vectors
from models.entities.training.loop import Trainer
from pipeline.training.corpus import Corpus, Enrich, Problem

_PROBLEMS_SHOWN = 5
_PROBLEMS_FILE = "span_problems.jsonl"
# What a model that starts from another may change.
_FREE_AFTER_INIT = ("potential", "nesting", "algorithm", "transformer", "fine_tune")


def train_tagger(
    train_files: Sequence[str],
    dev_file: str,
    output: Path,
    settings: tuple[ModelConfig, TrainingConfig],
    *,
    init: Tagger | None = None,
    seed: int = 0,
    device: str = "auto",
    enrich: Enrich | None = None,
    report: Callable[[str], None] = print,
) -> Tagger:
    """Train, or go on with an unfinished training in `output`, and leave the best epoch's model there."""
    config, training = settings
    place = pick_device(device)
    files, dev_examples = (
        [(path, read_examples(path)) for path in train_files],
        read_examples(dev_file),
    )
    examples = [example for _, own in files for example in own]
    config = (
        _inherited(config, init.network.config) if init else _for_input(config, training, examples)
    )

    corpora = [Corpus.of(path, own, config, enrich) for path, own in files]
    problems: list[list[Problem]] = [[] for _ in corpora]
    spans = [corpus.token_spans(found) for corpus, found in zip(corpora, problems, strict=True)]
    config = _for_spans(config, corpora, spans)
    labelled_passages = [
        labelled
        for corpus, own, found in zip(corpora, spans, problems, strict=True)
        for labelled in corpus.labelled_passages(own, config, found)
    ]
    if not any(labelled.labels.any() for labelled in labelled_passages):
        raise ValueError(f"{', '.join(train_files)}: there is no entity to learn from")
    dev = Corpus.of(dev_file, dev_examples, config)
    _report_problems(dict(zip(train_files, problems, strict=True)), output, report)

    tokens = sum(len(labelled.passage) for labelled in labelled_passages)
    training = _for_size(training, tokens)
    report(
        f"Training on {tokens:,} tokens, {len(config.types)} types and {config.levels} levels, on the {place.type}."
    )
    torch.manual_seed(seed)
    network = initial_network(
        config,
        training,
        [labelled.passage for labelled in labelled_passages],
        init.network if init else None,
    )
    trainer = Trainer(
        network.to(place),
        labelled_passages,
        training,
        lambda t: dev.score(dev.predict(t), config)["all"].f1,
        output,
        seed,
        report,
    )
    init_id = init.model_id if init else None
    progress = trainer.train(
        training_digest(config, training, seed, init_id, examples, dev_examples)
    )

    tagger = calibrated(Tagger.load(str(output), device), dev)
    tagger.save(output)
    (output / checkpoint.NAME).unlink()
    report(f"Kept epoch {progress.best_epoch}, with dev F1 {progress.best_score:.2f}, in {output}.")
    return Tagger.load(str(output), device)


def calibrated(tagger: Tagger, dev: Corpus) -> Tagger:
    judged = dev.judged(dev.predict(replace(tagger, calibration={})))
    probabilities, types = (
        [entity.confidence for entity, _ in judged],
        [entity.type for entity, _ in judged],
    )
    return replace(
        tagger, calibration=fit_calibration(probabilities, types, [right for _, right in judged])
    )


def _inherited(config: ModelConfig, earlier: ModelConfig) -> ModelConfig:
    default = ModelConfig()
    changed = {
        name: getattr(config, name)
        for name in _FREE_AFTER_INIT
        if getattr(config, name) != getattr(default, name)
    }
    return replace(earlier, **changed)


def _for_input(
    config: ModelConfig, training: TrainingConfig, examples: Sequence[Example]
) -> ModelConfig:
    if training.word_vectors:
        (vector,) = read_word_vectors(training.word_vectors, frequent=0).values()
        config = replace(config, word_units=len(vector))
    if all(example.tokens is not None for example in examples):
        # Tokens say nothing of the spacing of real text, nor of how one sentence follows another.
        config = replace(config, spacing=False, passage_tokens=0)
    return config


def _for_spans(
    config: ModelConfig, corpora: Sequence[Corpus], spans: Sequence[Sequence[dict[Span, Span]]]
) -> ModelConfig:
    texts = [
        pair
        for corpus, own in zip(corpora, spans, strict=True)
        for pair in zip(corpus.analyses, own, strict=True)
    ]
    types = {span.type for _, own in texts for span in own}
    bridging = {
        s.type
        for a, own in texts
        for s in own
        if Gap.BLOCK in a.tokens.gaps[s.start + 1 : s.end].tolist()
    }
    depth = (
        max(
            (level for _, own in texts for level in assign_levels(own, config.order).values()),
            default=0,
        )
        + 1
    )
    levels = config.levels or min(depth, 8)
    return replace(
        config,
        types=tuple(dict.fromkeys([*config.types, *sorted(types)])),
        bridging_types=config.bridging_types or tuple(sorted(bridging)),
        levels=levels,
        chunk_units=config.chunk_units or 128 // levels,
    )


def _for_size(training: TrainingConfig, tokens: int) -> TrainingConfig:
    """By default, read about 1.5 million tokens, and give a small set enough steps to be learned."""
    if not training.batch_sentences:
        training = replace(training, batch_tokens=min(training.batch_tokens, max(tokens // 20, 64)))
    return replace(training, epochs=training.epochs or min(max(1_500_000 // tokens, 8), 40))


def _report_problems(
    problems: dict[str, list[Problem]], output: Path, report: Callable[[str], None]
) -> None:
    for path, own in problems.items():
        for kind, count in Counter(problem.kind for problem in own).items():
            report(
                f"{path}: {count} span{'s' * (count > 1)} {kind}, {'widened' if kind == 'misaligned' else 'left out'}:"
            )
            for problem in [problem for problem in own if problem.kind == kind][:_PROBLEMS_SHOWN]:
                report(f"  line {problem.line}: {problem.span.type} {problem.text[:60]!r}")
    rows = [
        json.dumps({"file": path, **asdict(problem)}) + "\n"
        for path, own in problems.items()
        for problem in own
    ]
    output.mkdir(parents=True, exist_ok=True)
    (output / _PROBLEMS_FILE).unlink(missing_ok=True)
    if rows:
        (output / _PROBLEMS_FILE).write_text("".join(rows))
        report(f"All are listed in {output / _PROBLEMS_FILE}.")
