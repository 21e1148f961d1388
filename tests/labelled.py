"""A few nested sentences of no particular field, and models small enough to train in a test."""

import json

from models.entities.config import ModelConfig, TrainingConfig
from recipe.forms import parse

SENTENCES = [
    "the [CELL [PROTEIN lorvin] positive cells] divide slowly",
    "[DNA [PROTEIN [CHEMICAL zinc] finger 7] promoter] was silenced",
    "we added [CHEMICAL zinc] and [PROTEIN lorvin] to [CELL stem cells]",
    "nothing was seen after two days",
    "the [DNA [PROTEIN tavrase] gene] is active in [CELL liver cells]",
]
TINY = {
    "word_units": 16,
    "char_units": 8,
    "mixed_units": 32,
    "lstm_layers": 1,
    "chunk_units": 16,
    "subwords": False,
}
EAGER = {"rate": 0.03, "dropout": 0.0, "word_dropout": 0.0, "epochs": 30, "batch_sentences": 3}


def write_examples(path, sentences=SENTENCES):
    examples = [parse(sentence) for sentence in sentences]
    records = [{"text": e.text, "entities": [span._asdict() for span in e.spans]} for e in examples]
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return str(path)


def tiny_settings(model=(), **training):
    return ModelConfig(**{**TINY, **dict(model)}), TrainingConfig(**{**EAGER, **training})
