"""A model's shape and how it is trained. `docs/training.md` describes each setting."""

import difflib
import json
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, Literal, TypeVar, get_args, get_origin

from models.crf.config import CrfConfig
from models.entities.features import DEFAULT_BITS, MOST_BITS

PRESETS = Path(__file__).parent / "presets"
_POSITIVE = ("word_units", "char_units", "char_window", "lstm_layers", "batch_tokens")


@dataclass(frozen=True, slots=True, kw_only=True)
class ModelConfig(CrfConfig):
    """All that is needed, beside the weights, to rebuild a model and feed it as in training."""

    # The encoder
    word_units: int = 64
    char_units: int = 32  # in each direction
    char_window: int = 10
    subwords: bool = True
    word_table: bool = False
    # A small network mixes a word's vectors down to this many units. 0 concatenates them.
    mixed_units: int = 128
    transformer: str = ""
    fine_tune: bool = False
    lstm_layers: int = 2
    bfloat16: bool = False  # the LSTMs tag in it, on a processor that has it
    # What it reads
    spacing: bool = True
    gazetteers: bool = False  # also the conjunctions' classes, and evidence from the whole document
    capital_reach: int = 0  # if set, read only the tokens this near to a capitalised one
    passage_tokens: int = 96  # short sentences are read together, up to this length
    retokenise: bool = True
    feature_bits: int = DEFAULT_BITS  # how many of the bits of `features.py` it reads
    # Whether a run reconciles its answers and completes names. None follows `gazetteers`.
    announcement_steps: bool | None = None

    @property
    def uses_announcement_steps(self) -> bool:
        return self.gazetteers if self.announcement_steps is None else self.announcement_steps


@dataclass(frozen=True, slots=True, kw_only=True)
class TrainingConfig:
    epochs: int = 0  # 0 chooses by the size of the data
    batch_tokens: int = 512
    batch_sentences: int = 0  # if set, replaces batch_tokens
    optimiser: Literal["adam", "sgd"] = "adam"
    rate: float = 0.004
    transformer_rate: float = 0.0001
    transformer_layers: int = 0  # if set, its later layers are dropped
    frozen_layers: int = 0  # of a fine-tuned transformer, counted from its input
    transformer_dropout: bool = True  # without it, a step on a CPU takes a quarter less time
    transformer_bfloat16: bool = False  # where the processor has it
    transformer_scaled: bool = False  # for one whose vectors are much smaller than the words'
    rate_decay: float = 0.02  # SGD: the rate of epoch t is rate / (1 + rate_decay * t)
    momentum: float = 0.5
    weight_decay: float = 0.01
    clip: float = 5.0
    dropout: float = 0.3
    adversarial: float = 0.0  # how far a second pass shifts the token vectors, beside their size
    word_dropout: float = 0.5  # a word seen n times is read as unknown with odds word_dropout : n
    min_word_count: int = 1
    average: bool = True  # score and keep a moving average of the weights
    empty_share: float = 1.0  # of the passages without a mention, the share that an epoch reads
    word_vectors: str = ""
    flair: tuple[str, ...] = ()  # character language models, by name or file


Config = TypeVar("Config", ModelConfig, TrainingConfig)


def read_settings(name_or_file: str) -> tuple[ModelConfig, TrainingConfig]:
    """Read a preset, or a TOML or JSON file of settings, which may name a preset as its `base`."""
    settings = _read(name_or_file)
    known = [field.name for kind in (ModelConfig, TrainingConfig) for field in fields(kind)]
    for key in settings.keys() - set(known):
        nearest = difflib.get_close_matches(key, known, 1)
        hint = f"; did you mean {nearest[0]!r}?" if nearest else ""
        raise ValueError(f"{name_or_file}: unknown setting {key!r}{hint}")
    return build(ModelConfig, settings), build(TrainingConfig, settings)


def named_settings(name_or_file: str) -> set[str]:
    """The settings that a preset or a file gives, even with their default values."""
    return set(_read(name_or_file))


def build(kind: type[Config], settings: Mapping[str, Any]) -> Config:
    """Take the settings that belong to `kind`, and check their values."""
    given = [field for field in fields(kind) if field.name in settings]
    return kind(**{f.name: _checked(f.name, f.type, settings[f.name]) for f in given})


def _read(name_or_file: str) -> dict[str, Any]:
    presets = {path.stem: path for path in sorted(PRESETS.glob("*.toml"))}
    path = presets.get(name_or_file, Path(name_or_file))
    if not path.is_file():
        raise ValueError(
            f"{name_or_file!r} is neither a file nor one of the presets: {', '.join(presets)}"
        )
    parse = json.loads if path.suffix.lower() == ".json" else tomllib.loads
    try:
        settings = dict(parse(path.read_text("utf-8-sig")))
    except (ValueError, TypeError) as error:
        raise ValueError(f"{path}: {error}") from error
    base = settings.pop("base", None)
    if base is not None and base not in tuple(presets):
        raise ValueError(f"{path}: base is {base!r}, but must be one of {', '.join(presets)}")
    return _read(base) | settings if base else settings


def _checked(name: str, kind: Any, value: Any) -> Any:
    valid, wanted = _validity(name, kind, value)
    if not valid:
        raise ValueError(f"the setting {name} is {value!r}, but must be {wanted}")
    return tuple(value) if get_origin(kind) is tuple else value


def _validity(name: str, kind: Any, value: Any) -> tuple[bool, str]:
    """Whether a value suits its setting, and in words what would."""
    if get_origin(kind) is Literal:
        return value in get_args(kind), f"one of {', '.join(get_args(kind))}"
    if get_origin(kind) is tuple:
        is_list = isinstance(value, list | tuple)
        return is_list and all(isinstance(item, str) for item in value), "a list of names"
    if name == "feature_bits":
        valid = type(value) is int and 1 <= value <= MOST_BITS
        return valid, f"a whole number from 1 to {MOST_BITS}"
    if kind in (int, float):
        least = 1 if name in _POSITIVE else 0
        number = "whole number" if kind is int else "number"
        return type(value) in (int, kind) and value >= least, f"a {number}, {least} or more"
    if kind is str:
        return isinstance(value, str), "text"
    return isinstance(value, kind), "true or false"
