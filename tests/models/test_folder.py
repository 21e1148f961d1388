import json
import shutil
from pathlib import Path

import pytest

from models.folder import SHIPPED, ModelError, check_model
from models.tagger import Tagger
from transforms.recognise import recognise
from transforms.records.analysis import Analysis
from transforms.records.document import Document
from transforms.segment import segment

FORMAT_1 = Path(__file__).parent / "stored" / "format_1"


def test_a_model_stored_in_format_1_still_gives_its_answers():
    analysis = segment(Analysis(Document("a", text="the lorvin positive cells divide slowly")))
    (found,) = recognise([analysis], Tagger.load(str(FORMAT_1), "cpu"))
    assert [(e.type, e.text) for e in found.entities] == [("CELL", "lorvin positive cells"), ("PROTEIN", "lorvin")]


def test_all_shipped_weights_are_under_30_mb():
    assert sum(path.stat().st_size for path in SHIPPED.parent.rglob("*")) < 30_000_000


def edit_description(folder, change):
    description = json.loads((folder / "model.json").read_text())
    change(description)
    (folder / "model.json").write_text(json.dumps(description))


@pytest.mark.parametrize(
    ("harm", "message"),
    [
        (lambda folder: (folder / "weights.safetensors").unlink(), "not a model folder"),
        (lambda folder: shutil.rmtree(folder), "not a model folder"),
        (lambda folder: (folder / "weights.safetensors").write_bytes(b"cut"), "do not match their checksum"),
        (lambda folder: (folder / "model.json").write_text("{"), "damaged"),
        (lambda folder: (folder / "model.json").write_text("[]"), "damaged"),
        (lambda folder: edit_description(folder, lambda d: d["model"]["config"].update(levels=9)), "damaged"),
        (lambda folder: edit_description(folder, lambda d: d.update(format_version=99)), "version 99.*upgrade"),
    ],
)
def test_a_missing_damaged_or_newer_model_is_refused(tmp_path, harm, message):
    folder = Path(shutil.copytree(FORMAT_1, tmp_path / "model"))
    harm(folder)
    with pytest.raises(ModelError, match=message):
        check_model(str(folder))
