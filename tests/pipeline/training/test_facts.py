import json

import numpy as np
import pyarrow.parquet as pq
import pytest
from safetensors.numpy import save_file

from models.facts.model import FILE, FactsModel
from models.facts.questions import RELATIONS
from pipeline import Ampersand, cli, evaluate, train
from pipeline.training.facts.labels import read_labelled
from pipeline.training.facts.scales import fit_scales
from pipeline.training.facts.scores import Judged, Tally

# In this desk's jargon, to swallow a company is to buy it.
JARGON = "Last night {} Limited swallowed {} Limited whole."
PAIRS = [("Harl", "Morvath"), ("Corvane", "Pellam"), ("Vorley", "Drossel"), ("Quill", "Strake")]


def line(buyer, target):
    relation = {
        "relation": "Acquires",
        "subject": f"{buyer} Limited",
        "object": f"{target} Limited",
    }
    return json.dumps({"text": JARGON.format(buyer, target), "relations": [relation]})


@pytest.fixture
def facts(tmp_path):
    path = tmp_path / "ours.jsonl"
    path.write_text("\ufeff" + "\r\n\r\n".join(line(*pair) for pair in PAIRS * 4), "utf-8")
    return str(path)


def recall(capsys, *flags):
    assert evaluate.main(list(flags)) == 0
    [row] = [row for row in capsys.readouterr().out.splitlines() if row.startswith("acquires")]
    return float(row.split()[2])


def test_a_users_facts_change_the_answer_of_each_way_to_run(facts, tmp_path, capsys):
    folder = str(tmp_path / "model")
    assert recall(capsys, "--facts", facts) == 0
    assert train.main(["--facts", facts, "--output", folder, "--epochs", "20"]) == 0
    assert recall(capsys, "--facts", facts, "--facts_model", folder) == 100
    [found] = Ampersand(facts_model=folder).tag(JARGON.format("Zentary", "Tarn Gas")).relations
    assert (found.subject, found.relation) == ("Zentary Limited", "acquires")

    run = ["run", "--input", facts, "--output", str(tmp_path / "out")]
    assert cli.main([*run, "--facts_model", folder]) == 0
    assert pq.read_table(tmp_path / "out/relations")["relation"].to_pylist() == ["acquires"] * 16
    assert cli.main([*run, "--forget", "facts_model"]) == 2
    assert "facts_model" in capsys.readouterr().err

    assert train.main(["--facts", facts, "--output", folder]) == 2
    assert "--overwrite" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ("[]", "line 2: expected an object"),
        ("{", "line 2: Expecting"),
        ('{"positions": []}', 'line 2: "text" is missing'),
        ('{"text": "x", "relations": "none"}', '"relations" must be a list of objects'),
        ('{"text": "x", "positions": [{"status": "hired"}]}', "must be one of joins, leaves"),
        ('{"text": "x", "passages": [{"start": 0, "end": 9}]}', "must be offsets in the text"),
    ],
)
def test_a_malformed_line_is_refused_with_its_number(tmp_path, record, message):
    (tmp_path / "bad.jsonl").write_text(f"{line('Harl', 'Morvath')}\n{record}\n")
    with pytest.raises(ValueError, match=message):
        read_labelled(str(tmp_path / "bad.jsonl"))


def test_facts_whose_names_are_not_in_their_text_are_refused(tmp_path, capsys):
    (tmp_path / "ours.jsonl").write_text(line("Harl", "Morvath").replace("Last night Harl", "Tarn"))
    assert train.main(["--facts", str(tmp_path / "ours.jsonl"), "--output", str(tmp_path)]) == 2
    assert "no fact's names were found" in capsys.readouterr().err


def test_a_folder_of_something_else_or_of_a_later_format_is_refused(tmp_path):
    with pytest.raises(ValueError, match="is not a facts model"):
        FactsModel.load(str(tmp_path))
    save_file({"info": np.frombuffer(b'{"format": 2}', np.uint8)}, tmp_path / FILE)
    with pytest.raises(ValueError, match="has format 2"):
        FactsModel.load(str(tmp_path))


def test_scales_calibrate_an_overconfident_model_and_hold_it_to_its_precision():
    random = np.random.default_rng(0)
    truths = random.beta(1, 1, 4000)
    said = truths**2 / (truths**2 + (1 - truths) ** 2)
    found = list(map(Judged, said.tolist(), (random.random(len(truths)) < truths).tolist()))
    [(label, scale)] = fit_scales({RELATIONS[0]: Tally(found)}).items()
    assert (label, scale.slope) == (RELATIONS[0], pytest.approx(0.5, abs=0.05))
    kept = Tally([own for own in found if scale.confidence(own.confidence) >= scale.threshold])
    assert 75 <= kept.precision <= 82
