"""An output whose files were cut short, or are of an older format."""

import json
import shutil

import pyarrow.parquet as pq
import pytest

from tests.pipeline.jobs import (
    call,
    contents,
    rows,
    snapshot,
    stamps,
    texts,
    write_rows,
    write_texts,
)

TABLES = ["documents", "entities", "conjunctions", "officers", "_ampersand/extracted"]


def cut_short(folder, size=100):
    file = min(folder.iterdir())
    file.write_bytes(file.read_bytes()[:size])


@pytest.mark.parametrize("size", [0, 100])
@pytest.mark.parametrize("table", TABLES)
def test_the_documents_of_a_truncated_file_are_done_again(source, out, capsys, table, size):
    write_rows(write_texts(source, a="Ashby", empty="") / "rows.jsonl", x="Corvane")
    call(source, out)
    before = contents(out)
    cut_short(out / table, size)
    assert call(source, out) == 0
    assert "was damaged" in capsys.readouterr().out
    assert contents(out) == before
    assert (out / "_SUCCESS").exists()


@pytest.mark.parametrize("table", TABLES)
def test_damage_loses_no_document_whose_input_has_gone(source, out, table):
    call(write_texts(source, a="Ashby", b="Corvane"), out)
    before = contents(out)
    (source / "a.txt").unlink()
    cut_short(out / table)
    assert call(source, out) == 0
    assert contents(out) == before


def test_damage_does_not_make_reprocess_pass_over_the_sound_parts(source, out):
    call(write_texts(source, a="Ashby", b="Corvane"), out, "--unit_documents=1")
    before = stamps(out)
    min((out / "entities").iterdir()).unlink()
    assert call(None, out, "--reprocess") == 0
    assert not stamps(out).items() & before.items()


@pytest.mark.parametrize("content", ['{"output_id": "1', "", "[]", '{"format": 1}', None])
def test_overwrite_works_over_a_damaged_or_missing_state(source, out, tmp_path, capsys, content):
    call(write_texts(source, a="Ashby"), out)
    state = out / "_ampersand/state.json"
    state.unlink() if content is None else state.write_text(content)
    before = snapshot(out)
    assert call(source, out) == 2
    assert "--overwrite" in capsys.readouterr().err
    assert snapshot(out) == before
    assert call(write_texts(tmp_path / "other", b="Corvane"), out, "--overwrite") == 0
    assert [row["text"] for row in rows(out, "entities")] == texts(out) == ["Corvane"]


@pytest.mark.parametrize(
    "column", ["warning", "running_spans", "metadata", "word_boxes", "characters", "failed"]
)
def test_older_stored_text_that_lacks_a_column_is_an_input_and_is_reprocessed(
    source, out, tmp_path, column
):
    call(write_texts(source, a="Ashby", empty=""), out)
    before = contents(out)
    shutil.rmtree(source)
    [file] = (out / "_ampersand/extracted").iterdir()
    pq.write_table(pq.read_table(file).drop_columns(column), file)
    state = out / "_ampersand/state.json"
    state.write_text(json.dumps(json.loads(state.read_text()) | {"format": 0}))
    assert call(out, tmp_path / "second") == call(None, out, "--reprocess") == 0
    assert contents(tmp_path / "second") == contents(out) == before
