"""With tiny language models, since the published ones are large downloads."""

import json
from dataclasses import replace

import numpy as np
import pytest
import torch

from models.entities.config import read_settings
from models.entities.flair import Flair
from models.entities.passages import Passage
from models.entities.tagger import Tagger
from pipeline.training.entities import train_tagger

CHARACTERS = ["<unk>", *"\n abcdefghijklmnopqrstuvwxyzABOZ"]


def passages(*sentences):
    def passage(words):
        zeros = np.zeros(len(words), np.int64)
        return Passage(words, zeros, zeros > 0, np.arange(len(words)), range(len(words)))

    return [passage(sentence.split()) for sentence in sentences]


def tiny():
    torch.manual_seed(0)
    shape = {"characters": CHARACTERS, "is_lower": False, "opening": "\n", "embedding_units": 4}
    shape |= {"lstm_units": 6, "layers": 1, "projected_units": None}
    return Flair([shape | {"is_forward": way} for way in (True, False)])


def test_a_word_is_the_states_just_past_its_two_ends():
    flair = tiny()

    def state(model, text):
        rows = torch.tensor([CHARACTERS.index(character) for character in text])
        return model.rnn(model.encoder(rows))[0][-1]

    vectors = flair(passages("a long sentence comes first", "Zoe of Orr"))
    ahead, back = flair.models
    expected = torch.cat([state(ahead, "\nZoe of "), state(back, "\nrrO fo ")])
    assert vectors.shape == (8, 12)
    assert torch.allclose(vectors[6], expected, atol=1e-6)


def test_a_model_is_trained_with_them_and_loads_without_the_package(tmp_path, monkeypatch):
    monkeypatch.setattr(Flair, "pretrained", lambda names: tiny())
    data = tmp_path / "train.jsonl"
    record = {"tokens": ["Bank", "of", "Zembla", "rose"], "entities": [[0, 3, "ORG"]]}
    data.write_text((json.dumps(record) + "\n") * 8)
    config, training = read_settings("default")
    settings = config, replace(training, flair=("ahead", "back"), epochs=10, rate=0.02)
    train_tagger([str(data)], str(data), tmp_path / "model", settings, report=lambda _: None)
    monkeypatch.delattr(Flair, "pretrained")
    tagger, sentence = Tagger.load(str(tmp_path / "model")), passages("Bank of Zembla rose")
    assert [mention[:3] for mention in tagger.predict(sentence)[0]] == [(0, 3, "ORG")]
    assert torch.equal(tagger.network.contextual(sentence), tiny()(sentence))


def test_the_vectors_are_those_that_flair_itself_gives(tmp_path):
    flair = pytest.importorskip("flair")
    dictionary = flair.data.Dictionary()
    for character in CHARACTERS[1:]:
        dictionary.add_item(character)
    paths = [str(tmp_path / name) for name in ("ahead.pt", "back.pt")]
    for path, is_forward, projected in zip(paths, (True, False), (None, 5), strict=True):
        flair.models.LanguageModel(dictionary, is_forward, 6, 2, 4, projected).save(path)
    sentence = flair.data.Sentence(["Zoë", "of", "Orr", "rose"])
    for path in paths:
        flair.embeddings.FlairEmbeddings(path).embed(sentence)
    theirs = torch.stack([token.get_embedding(paths) for token in sentence])
    assert torch.allclose(Flair.pretrained(paths)(passages("Zoë of Orr rose")), theirs, atol=1e-6)
