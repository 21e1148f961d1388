"""The models, classifiers and checkpoints that users stored with a release."""

import shutil
from pathlib import Path

import pytest

from pipeline import Ampersand, train

STORED = Path(__file__).parents[1] / "stored"


def test_a_model_of_format_1_gives_its_answers():
    result = Ampersand(model=STORED / "model_1").tag("the lorvin positive cells divide slowly")
    found = [(entity.type, entity.text) for entity in result.entities]
    assert found == [("CELL", "lorvin positive cells"), ("PROTEIN", "lorvin")]


@pytest.mark.parametrize(
    ("text", "label", "names"),
    [
        ("Owen and Priya Strake", "right_copy", ("Owen Strake", "Priya Strake")),
        ("Pellam & Strake Pty Ltd", "internal", ("Pellam & Strake Pty Ltd",)),
        ("Zentary Limited and Morvath Limited", "external", ("Zentary Limited", "Morvath Limited")),
    ],
)
def test_a_conjunction_classifier_of_format_1_gives_its_answers(text, label, names):
    ampersand = Ampersand(conjunction_model=STORED / "classifier_1")
    [found] = ampersand.tag(f"It was sold to {text} today.").conjunctions
    assert (found.label, found.names) == (label, names)


def test_a_checkpoint_of_format_1_resumes_to_the_losses_of_the_release(tmp_path, capsys):
    folder = shutil.copytree(STORED / "checkpoint_1", tmp_path / "copy")
    data = [f"--{flag}={folder}/data.jsonl" for flag in ("train", "dev")]
    flags = [f"--config={folder}/settings.json", f"--output={folder}/model", "--device=cpu"]
    assert train.main([*data, *flags]) == 0
    said = capsys.readouterr().out
    assert "Resuming epoch 3 at batch 1." in said
    assert "Epoch 4/4: loss 1.788" in said
