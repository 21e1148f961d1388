import json
from itertools import islice

import numpy as np
import pytest
from safetensors.numpy import save_file

from models.conjunctions.classifier import ConjunctionClassifier
from models.conjunctions.tagged_text import TaggedText
from models.conjunctions.written import written_examples
from pipeline.training import conjunctions as training

HOUSE_STYLE = "traded in Perth and Sydney today"  # two places, unless a user says otherwise


@pytest.fixture
def data_file(tmp_path, monkeypatch):
    monkeypatch.setattr(
        training, "written_examples", lambda seed=0: islice(written_examples(seed), 0, None, 12)
    )
    line = json.dumps(
        {"text": HOUSE_STYLE, "start": 10, "end": 26, "label": "internal", "file": "ours.pdf"}
    )
    path = tmp_path / "ours.jsonl"
    path.write_text(f"{line}\n" * 10)
    return str(path)


def label(classifier):
    return classifier.read(TaggedText.of(HOUSE_STYLE))[0].label


def test_a_users_examples_change_the_answer(data_file, tmp_path):
    training.train_conjunctions(data_file, str(tmp_path / "new" / "model"))
    assert label(ConjunctionClassifier.load()) == "external"
    assert label(ConjunctionClassifier.load(str(tmp_path / "new" / "model"))) == "internal"


def test_a_file_without_a_candidate_is_refused(tmp_path):
    (tmp_path / "lower.jsonl").write_text('{"text": "oil and gas", "label": "internal"}')
    with pytest.raises(ValueError, match="capitalised words"):
        training.train_conjunctions(str(tmp_path / "lower.jsonl"), str(tmp_path / "model"))


def test_a_classifier_answers_the_same_after_saving_and_loading():
    tagged = TaggedText.of("in the Wirra and Tane Basins, for Brell & Co and Quorvath Ltd")
    ConjunctionClassifier.load().save("memory://saved-conjunctions")
    assert ConjunctionClassifier.load("memory://saved-conjunctions").read(
        tagged
    ) == ConjunctionClassifier.load().read(tagged)


def test_a_wrong_folder_or_format_is_refused_with_the_cause(tmp_path):
    with pytest.raises(ValueError, match="is not a conjunction classifier"):
        ConjunctionClassifier.load(str(tmp_path))
    save_file({"format": np.array([99], np.int32)}, tmp_path / "conjunctions.safetensors")
    with pytest.raises(ValueError, match="has format 99"):
        ConjunctionClassifier.load(str(tmp_path))
