"""The digest by which a checkpoint knows its training.

Stored checkpoints hold it, so its spelling never changes. A setting that is added later enters
it only when it has a value other than the one that every earlier training had.
"""

from collections.abc import Iterable, Sequence
from dataclasses import fields
from hashlib import sha256

from models.entities.config import ModelConfig, TrainingConfig
from models.entities.folder import IMPLIED_BY_FORMAT_1
from models.entities.training.data import Example

_MODEL_SETTINGS = """types bridging_types levels order potential nesting algorithm word_units
    char_units char_window subwords mixed_units transformer fine_tune lstm_layers chunk_units
    spacing gazetteers capital_reach passage_tokens retokenise""".split()
_IMPLIED_TRAINING = {
    "transformer_layers": 0,
    "transformer_dropout": True,
    "transformer_bfloat16": False,
    "transformer_scaled": False,
    "flair": (),
    "adversarial": 0.0,
}


def training_digest(
    config: ModelConfig,
    training: TrainingConfig,
    seed: int,
    init_id: str | None,
    train: Iterable[Example],
    dev: Sequence[Example],
) -> str:
    added = [name for name, old in IMPLIED_BY_FORMAT_1.items() if getattr(config, name) != old]
    model = _spelled(config, [*_MODEL_SETTINGS, *added])
    as_before = [name for name, old in _IMPLIED_TRAINING.items() if getattr(training, name) == old]
    schedule = _spelled(
        training, [setting.name for setting in fields(training) if setting.name not in as_before]
    )
    digest = sha256(f"({model}, {schedule}, {seed}, {init_id!r}, {list(dev)!r})".encode())
    for example in train:
        digest.update(repr(example).encode())
        if example.elsewhere:
            digest.update(repr(example.elsewhere).encode())
    return digest.hexdigest()


def _spelled(settings: object, names: Sequence[str]) -> str:
    values = ", ".join(f"{name}={getattr(settings, name)!r}" for name in names)
    return f"{type(settings).__name__}({values})"
