import gzip
import json

import pytest

from models.entities.training.data import read_examples
from pipeline.export import main
from tests.pipeline.outputs import analyses, write_output


@pytest.fixture
def output(tmp_path):
    return str(write_output(tmp_path / "out"))


def test_a_record_is_a_page_with_offsets_of_its_own(output, tmp_path):
    path = tmp_path / "new" / "pages.jsonl.gz"
    assert main([output, "--output", str(path), "--match", "board*"]) == 0
    _, second = map(json.loads, gzip.decompress(path.read_bytes()).splitlines())
    assert second == {
        "id": "board:p2",
        "file": "board.pdf",
        "page": 2,
        "whole_page": True,
        "text": "Zentary issued shares to Colm and Marta Eskerdale.",
        "entities": [
            {"start": 0, "end": 7, "type": "ORG"},
            {"start": 25, "end": 29, "type": "PER", "name": "Colm Eskerdale"},
            {"start": 34, "end": 49, "type": "PER"},
        ],
    }


def test_the_trainer_reads_back_every_entity(output, tmp_path):
    assert main([output, "--output", str(tmp_path / "all.jsonl")]) == 0
    examples = read_examples(str(tmp_path / "all.jsonl"))
    read = [(s.type, e.text[s.start : s.end]) for e in examples for s in e.spans]
    written = [(e.type, e.text) for analysis in analyses() for e in analysis.entities]
    assert sorted(read) == sorted(written)


@pytest.mark.parametrize(
    ("flags", "cause"), [([], "--overwrite"), (["--overwrite", "--match", "none"], "fits 'none'")]
)
def test_corrections_are_not_lost(output, tmp_path, capsys, flags, cause):
    (tmp_path / "all.jsonl").write_text("corrected")
    with pytest.raises(SystemExit, match="2"):
        main([output, "--output", str(tmp_path / "all.jsonl"), *flags])
    assert cause in capsys.readouterr().err
    assert (tmp_path / "all.jsonl").read_text() == "corrected"
