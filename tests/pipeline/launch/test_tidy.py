import errno
import json
import shutil
from dataclasses import replace
from pathlib import Path

import duckdb
import pandas as pd
import pyarrow.parquet as pq
import pytest

from models.conjunctions.classifier import ConjunctionClassifier
from models.conjunctions.stored import SHIPPED
from pipeline.launch import job
from pipeline.launch.runners import direct
from tests.pipeline.jobs import (
    STORED,
    call,
    contents,
    rows,
    snapshot,
    texts,
    toy_workers,
    write_texts,
)
from transforms.store import merge, tidy
from transforms.store.folder import OutputFolder
from transforms.store.lock import locked
from transforms.tables.schemas import SCHEMAS


@pytest.fixture
def change_model(monkeypatch):
    shipped = job.check_model(None)
    return lambda: monkeypatch.setattr(
        job, "check_model", lambda _: replace(shipped, model_id="another")
    )


def test_tables_without_rows_are_readable_and_files_carry_the_format(source, out):
    call(write_texts(source, a="no names here"), out)
    assert duckdb.sql(f"select count(*) from '{out}/entities/*.parquet'").fetchall() == [(0,)]
    for table, schema in SCHEMAS.items():
        assert list(pd.read_parquet(out / table).columns) == schema.names
        assert [
            pq.read_schema(file).metadata[b"ampersand_format"] for file in (out / table).iterdir()
        ] == [b"2"]


def test_a_different_model_is_refused_with_both_ways_on(source, out, capsys):
    call(write_texts(source, a="Ashby"), out)
    before = snapshot(out)
    assert call(source, out, "--model", STORED / "model_1") == 2
    message = capsys.readouterr().err
    assert "--reprocess" in message
    assert "--overwrite" in message
    assert snapshot(out) == before


def test_a_different_threshold_is_refused_but_a_register_or_limit_is_not(source, out, tmp_path):
    call(write_texts(source, a="Ashby"), out)
    (tmp_path / "list.csv").write_text("code,name\nASH,Ashby Limited\n")
    assert call(source, out, "--min_confidence=0.5") == 2
    assert call(source, out, "--register", tmp_path / "list.csv", "--max_pages=5") == 0


def test_a_conjunction_model_is_known_by_its_contents(source, out, tmp_path):
    call(write_texts(source, a="Ashby"), out)
    assert (
        call(source, out, "--conjunction_model", shutil.copytree(SHIPPED, tmp_path / "copy")) == 0
    )
    shipped = ConjunctionClassifier.load()
    replace(shipped, stops=shipped.shares).save(str(tmp_path / "other"))
    assert call(source, out, "--conjunction_model", tmp_path / "other") == 2
    assert call(source, out, "--conjunction_model", tmp_path / "other", "--reprocess") == 0


def test_reprocess_tags_the_stored_text_even_when_its_files_are_gone(source, out, change_model):
    call(write_texts(source, a="Ashby", empty=""), out)
    shutil.rmtree(source)
    change_model()
    assert call(None, out, "--reprocess") == 0
    assert [(row["model_id"], row["error_code"]) for row in rows(out, "documents")] == [
        ("another", None),
        ("another", "empty"),
    ]
    assert [row["text"] for row in rows(out, "entities")] == ["Ashby"]


def test_an_extracted_output_can_be_tagged_in_place_but_not_the_reverse(source, out):
    call(write_texts(source, a="Ashby"), out, "--stop_after=extract")
    assert call(source, out) == 0
    assert [row["text"] for row in rows(out, "entities")] == ["Ashby"]
    assert call(source, out, "--stop_after=extract") == 2


def test_overwrite_deletes_only_what_we_wrote(source, out, tmp_path):
    call(write_texts(source, a="Ashby"), out)
    [ours] = (out / "entities").iterdir()
    theirs = [
        out / "notes.txt",
        out / "entities" / "mine.parquet",
        ours.with_stem(f"{ours.stem} copy"),
    ]
    for path in theirs:
        shutil.copy(ours, path)
    assert call(write_texts(tmp_path / "other", b="Corvane"), out, "--overwrite") == 0
    assert texts(out) == ["Corvane"]
    assert all(path.exists() for path in theirs)
    assert not ours.exists()


def test_a_folder_with_tables_of_its_own_is_refused(source, out):
    (out / "entities").mkdir(parents=True)
    (out / "entities" / "mine.parquet").touch()
    assert call(write_texts(source, a="Ashby"), out, "--overwrite") == 2
    assert list(snapshot(out)) == [out / "entities" / "mine.parquet"]


def test_daily_runs_leave_few_files(source, out, monkeypatch):
    monkeypatch.setattr(merge, "_ROW_GROUP_BYTES", 500)
    for day in range(40):
        assert call(write_texts(source, **{f"day{day}": f"Notice{day}"}), out) == 0
        assert len(list((out / "entities").iterdir())) <= tidy.MOST_SMALL_PARTS
    assert texts(out) == sorted(f"Notice{day}" for day in range(40))
    before = contents(out)
    assert (
        call(None, out, "--reprocess", "--unit_documents=7") == 0
    )  # units now lie across row groups
    assert contents(out) == before


@pytest.mark.parametrize("table", ["entities", "documents", "_ampersand/extracted"])
def test_a_deleted_table_is_made_again(source, out, table):
    call(write_texts(source, a="Ashby"), out)
    before = contents(out)
    shutil.rmtree(out / table)
    assert call(source, out) == 0
    assert contents(out) == before


def set_format(out, number):
    state = out / "_ampersand" / "state.json"
    state.write_text(json.dumps(json.loads(state.read_text()) | {"format": number}))


def test_an_older_format_gains_the_columns_and_tables_that_it_lacked(source, out):
    call(write_texts(source, a="Ashby"), out)
    [file] = (out / "entities").iterdir()
    pq.write_table(pq.read_table(file).drop_columns("name"), file)
    shutil.rmtree(out / "officers")
    set_format(out, 0)
    assert call(source, out) == 0
    assert [(row["text"], row["name"]) for row in rows(out, "entities")] == [("Ashby", None)]
    assert len(pd.read_parquet(out / "officers")) == 0


def test_a_newer_format_is_left_alone(source, out, capsys):
    call(write_texts(source, a="Ashby"), out)
    set_format(out, 99)
    before = snapshot(out)
    assert call(source, out, "--overwrite") == 2
    assert "upgrade" in capsys.readouterr().err
    assert snapshot(out) == before


def test_a_second_run_at_the_same_time_is_refused(source, out, capsys):
    write_texts(source, a="Ashby")
    with locked(OutputFolder(str(out)), "the first", detached=False, force=False):
        assert call(source, out, "--force_unlock") == 2
    assert "Another run" in capsys.readouterr().err
    assert call(source, out) == 0


def test_a_full_disk_is_named_and_the_run_resumes_after_it(source, out, capsys, monkeypatch):
    write_texts(source, a="Ashby", b="Corvane", c="Dunmore")
    write, writes = Path.write_bytes, []

    def fill_up(path, data):
        is_full = len(writes) == 2 * len(SCHEMAS) + 5  # in the second document's unit
        writes.append(write(path, data[:10] if is_full else data))
        if is_full:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill_up)
    assert call(source, out, "--unit_documents=1") == 1
    assert "No space left on device" in capsys.readouterr().err
    assert not (out / "_SUCCESS").exists()
    assert call(source, out) == 0
    assert texts(out) == ["Ashby", "Corvane", "Dunmore"]
    assert "1 already done" in capsys.readouterr().out


def test_a_worker_that_outlives_its_run_writes_nothing(source, out, monkeypatch):
    abandoned = []
    with monkeypatch.context() as patch:
        patch.setattr(direct, "start_workers", lambda orders, lock: abandoned.append(orders))
        assert call(write_texts(source, a="Ashby"), out) == 1
    assert call(source, out) == 0
    toy_workers(abandoned[0])
    assert texts(out) == ["Ashby"]
