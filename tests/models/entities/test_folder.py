import json
import shutil
from pathlib import Path

import pytest

from models.entities.folder import SHIPPED, ModelError, check_model

FORMAT_1 = Path(__file__).parents[2] / "stored" / "model_1"


def test_all_shipped_weights_are_under_40_mb():
    assert sum(path.stat().st_size for path in SHIPPED.parent.rglob("*")) < 40_000_000


def edit_description(folder, change):
    description = json.loads((folder / "model.json").read_text())
    change(description)
    (folder / "model.json").write_text(json.dumps(description))


def change_levels(description):
    description["model"]["config"]["levels"] = 9


@pytest.mark.parametrize(
    ("harm", "message"),
    [
        (lambda folder: (folder / "weights.safetensors").unlink(), "not a model folder"),
        (lambda folder: shutil.rmtree(folder), "not a model folder"),
        (
            lambda folder: (folder / "weights.safetensors").write_bytes(b"cut"),
            "do not match their checksum",
        ),
        (lambda folder: (folder / "model.json").write_text("{"), "damaged"),
        (lambda folder: (folder / "model.json").write_text("[]"), "damaged"),
        (lambda folder: edit_description(folder, change_levels), "damaged"),
        (
            lambda folder: edit_description(folder, lambda d: d.update(format_version=99)),
            "version 99.*upgrade",
        ),
    ],
)
def test_a_missing_damaged_or_newer_model_is_refused(tmp_path, harm, message):
    folder = Path(shutil.copytree(FORMAT_1, tmp_path / "model"))
    harm(folder)
    with pytest.raises(ModelError, match=message):
        check_model(str(folder))
