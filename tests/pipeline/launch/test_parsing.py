"""Workers parse large files of rows, and the plan is the one that the launcher would have made."""

import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from pipeline.launch import parsing
from pipeline.launch.runners import direct
from pipeline.launch.runners.base import Runner
from tests.pipeline.jobs import call, contents, stamps, texts, write_rows
from transforms.store import parsed


@pytest.fixture
def by_workers(monkeypatch):
    monkeypatch.setattr(Runner, "least_parsed", 1)
    monkeypatch.setattr(parsed, "_FILE_WEIGHT", 500)
    monkeypatch.setattr(parsing, "parsed_row", lambda row: pytest.fail("the launcher parsed"))


def test_the_rows_are_the_same_with_bad_ones_among_them(source, tmp_path, request):
    good = [json.dumps({"id": n, "text": f"Ashby {n}", "day": n}) for n in range(9)]
    bad = ["{broken", '{"id": 3, "text": "Again"}', '{"text": "Nameless"}', '{"id": "bare"}']
    (source / "a.jsonl").write_text("\n".join(good[:5] + bad + good[5:]))
    (source / "b.csv").write_text("id;text\n1;Corvane\n2;Dunmore;extra\n")
    pq.write_table(pa.table({"text": ["Eskerdale", None]}), source / "c.parquet")
    (source / "d.parquet").write_text("not Parquet")
    (source / "e.jsonl").touch()
    call(source, tmp_path / "launcher")
    request.getfixturevalue("by_workers")
    assert call(source, tmp_path / "workers", "--unit_documents=4") == 0
    assert contents(tmp_path / "workers") == contents(tmp_path / "launcher")
    assert len(texts(tmp_path / "workers")) == 12
    assert not list((tmp_path / "workers" / "_ampersand" / "plan").iterdir())


def test_a_changed_or_moved_file_costs_only_its_new_rows(by_workers, source, out):
    write_rows(source / "a.jsonl", a="Ashby", b="Corvane", c="Dunmore")
    call(source, out)
    first = stamps(out)["Ashby"]
    write_rows(source / "a.jsonl", a="Ashby", b="Eskerdale", d="Fenwick")
    call(source, out)
    (source / "later").mkdir()
    (source / "a.jsonl").rename(source / "later" / "a.jsonl")
    call(source, out)
    assert texts(out) == ["Ashby", "Eskerdale", "Fenwick"]
    assert stamps(out)["Ashby"] == first != stamps(out)["Fenwick"]


def test_an_unchanged_file_starts_no_job(by_workers, source, out, monkeypatch):
    call(write_rows(source / "a.jsonl", a="Ashby"), out)
    monkeypatch.setattr(direct, "start_workers", lambda *_: pytest.fail("a job was started"))
    assert call(source, out) == 0


def test_a_job_that_parses_nothing_drops_no_row(by_workers, source, out, monkeypatch, capsys):
    call(write_rows(source / "a.jsonl", a="Ashby"), out)
    monkeypatch.setattr(direct, "start_workers", lambda *_: None)
    assert call(write_rows(source / "a.jsonl", b="Corvane"), out) == 1
    assert "1 of its files of rows unparsed" in capsys.readouterr().err
    assert texts(out) == ["Ashby"]
