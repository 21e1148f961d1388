"""Settle the settings that depend on the data, or on the model that a training starts from."""

from collections.abc import Collection, Sequence
from dataclasses import fields, replace

from gazetteers.tokens import Gap
from models.crf.labels import Span, assign_levels
from models.entities.config import ModelConfig, TrainingConfig
from models.entities.training.data import Example
from models.entities.training.initial import read_word_vectors
from pipeline.training.corpus import Corpus

# What a model that starts from another may change: its weights fit any value of these.
_FREE_AFTER_INIT = (
    "potential",
    "nesting",
    "algorithm",
    "bfloat16",
    "bridging_types",
    "transformer",
    "fine_tune",
    "capital_reach",
    "passage_tokens",
    "retokenise",
    "announcement_steps",
)
_FROM_THE_DATA_IF_EMPTY = ("types", "levels", "chunk_units")
_MOST_LEVELS, _UNITS_TO_SHARE = 8, 128


def inherited(config: ModelConfig, earlier: ModelConfig, named: Collection[str]) -> ModelConfig:
    """The earlier model's settings, with each that is `named` or is not the default applied."""
    default, changes = ModelConfig(), {}
    for name in (setting.name for setting in fields(ModelConfig)):
        value = getattr(config, name)
        is_given = name in named or value != getattr(default, name)
        is_left_open = name in _FROM_THE_DATA_IF_EMPTY and not value
        if is_given and not is_left_open and value != getattr(earlier, name):
            changes[name] = value
    if fixed := [name for name in changes if name not in _FREE_AFTER_INIT]:
        found = "; ".join(
            f"{name} is {getattr(earlier, name)!r}, not {changes[name]!r}" for name in fixed
        )
        raise ValueError(
            f"--init keeps its model's shape and inputs, in which {found}: leave that out of the "
            "settings, or train without --init"
        )
    return replace(earlier, **changes)


def for_input(
    config: ModelConfig, training: TrainingConfig, examples: Sequence[Example]
) -> ModelConfig:
    if training.word_vectors:
        (vector,) = read_word_vectors(training.word_vectors, frequent=0).values()
        config = replace(config, word_units=len(vector))
    if all(example.tokens is not None for example in examples):
        # Tokens say nothing of the spacing of real text, nor of how one sentence follows another.
        config = replace(config, spacing=False, passage_tokens=0)
    return config


def for_spans(
    config: ModelConfig, corpora: Sequence[Corpus], spans: Sequence[Sequence[dict[Span, Span]]]
) -> ModelConfig:
    types, bridging, depth = set(), set(), 1
    for corpus, spans_by_text in zip(corpora, spans, strict=True):
        for analysis, own in zip(corpus.analyses, spans_by_text, strict=True):
            for span, level in assign_levels(own, config.order).items():
                types.add(span.type)
                depth = max(depth, level + 1)
                if Gap.BLOCK in analysis.tokens.gaps[span.start + 1 : span.end].tolist():
                    bridging.add(span.type)
    levels = config.levels or min(depth, _MOST_LEVELS)
    return replace(
        config,
        types=tuple(dict.fromkeys([*config.types, *sorted(types)])),
        bridging_types=config.bridging_types or tuple(sorted(bridging)),
        levels=levels,
        chunk_units=config.chunk_units or _UNITS_TO_SHARE // levels,
    )


def for_size(training: TrainingConfig, tokens: int) -> TrainingConfig:
    """By default, read about 1.5 million tokens, and give a small set enough steps to learn."""
    if not training.batch_sentences:
        training = replace(training, batch_tokens=min(training.batch_tokens, max(tokens // 20, 64)))
    return replace(training, epochs=training.epochs or min(max(1_500_000 // tokens, 8), 40))
