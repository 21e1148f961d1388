import gzip
import json

import pytest

from models.conjunctions.written import written_examples
from recipe import conjunctions
from recipe.leaks import leaks, literal_examples, wording

WRITTEN = """# A comment and Its Words
$place: Wirra and Tane; Harl
== terms
2x Ash ~and Elm; {place} and {place}; [[Lakes]] Oak and Fir
{place}\\t^Chair and CEO|, {place}
"""


def write_gzipped(path, records):
    path.parent.mkdir(exist_ok=True)
    with gzip.open(path, "wt") as lines:
        lines.writelines(json.dumps(record) + "\n" for record in records)


def candidate(text):
    return {"text": f"of {text} in", "start": 3, "end": 3 + len(text)}


def test_literal_examples_are_the_candidates_without_a_slot(tmp_path):
    (tmp_path / "written.txt").write_text(WRITTEN)
    literals = literal_examples(tmp_path / "written.txt")
    assert literals == {"ash and elm", "lakes oak and fir", "chair and ceo"}


def test_the_shipped_literals_are_read_as_training_reads_them():
    drawn = {wording(example.text[example.start : example.end]) for example in written_examples()}
    assert set() < literal_examples() <= drawn


def test_a_leak_is_a_whole_candidate_whatever_its_case_and_conjunction(tmp_path):
    write_gzipped(tmp_path / "dev.jsonl.gz", map(candidate, ["ASH &\nELM", "Big Oak and Fir"]))
    assert leaks(tmp_path, {"ash and elm", "oak and fir"}) == {"ash and elm"}


def test_a_leak_in_a_joined_passage_reaches_across_its_conjunction(tmp_path):
    text = "Oak and Fir sold Ash & Elm today"
    write_gzipped(tmp_path / "dev.jsonl.gz", [])
    write_gzipped(tmp_path / "dev_joined.jsonl.gz", [{"text": text, "at": text.index("&")}])
    assert leaks(tmp_path, {"ash and elm", "oak and fir", "ash and el"}) == {"ash and elm"}


def test_the_recipe_refuses_to_train_on_a_dev_candidate(tmp_path):
    literal = min(literal_examples())
    write_gzipped(tmp_path / "conjunctions/dev.jsonl.gz", [candidate(literal.upper())])
    with pytest.raises(SystemExit, match=f"holds dev candidates.*{literal}"):
        conjunctions.main([str(tmp_path), "--output", str(tmp_path / "classifier")])
    assert not (tmp_path / "classifier").exists()
