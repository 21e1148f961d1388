import gzip
import tracemalloc

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from pipeline.launch import parsing
from pipeline.launch.runners import direct
from tests.pipeline.jobs import (
    ROOT,
    call,
    contents,
    rows,
    snapshot,
    stamps,
    texts,
    write_rows,
    write_texts,
)


def test_a_second_run_with_nothing_new_touches_nothing(source, out, capsys, monkeypatch):
    write_rows(write_texts(source, a="Corvane") / "rows.jsonl", x="Dunmore")
    assert call(source, out) == 0
    before = snapshot(out)
    monkeypatch.delattr(parsing.Fetcher, "documents")  # nor is the file of rows opened
    assert call(source, out) == 0
    assert snapshot(out) == before
    assert "2 already done" in capsys.readouterr().out


def test_new_files_are_added_changed_ones_replaced_and_gone_ones_kept(source, out):
    call(write_texts(source, same="Ashby", changed="Corvane", gone="Dunmore"), out)
    before = stamps(out)
    (source / "gone.txt").unlink()
    assert call(write_texts(source, changed="Westmere Bank", new="Tolliver"), out) == 0
    assert texts(out) == ["Ashby", "Dunmore", "Tolliver", "Westmere Bank"]
    assert sorted(row["text"] for row in rows(out, "entities")) == [
        "Ashby",
        "Bank",
        "Dunmore",
        "Tolliver",
        "Westmere",
    ]
    assert stamps(out)["Ashby"] == before["Ashby"] != stamps(out)["Tolliver"]


def test_a_changed_file_of_rows_costs_only_the_rows_that_changed(source, out):
    call(write_rows(source / "rows.jsonl", same="Ashby", changed="Corvane", removed="Dunmore"), out)
    before = stamps(out)
    assert (
        call(
            write_rows(source / "rows.jsonl", new="Tolliver", same="Ashby", changed="Westmere"), out
        )
        == 0
    )
    assert texts(out) == ["Ashby", "Tolliver", "Westmere"]
    assert stamps(out)["Ashby"] == before["Ashby"]


def test_a_file_of_rows_that_becomes_unreadable_keeps_its_rows(source, out, tmp_path):
    (source / "rows.jsonl").symlink_to(write_rows(tmp_path / "rows.jsonl", a="Ashby"))
    call(source, out)
    (tmp_path / "rows.jsonl").unlink()
    call(source, out)
    assert sorted(row["status"] for row in rows(out, "documents")) == ["failed", "ok"]
    write_rows(tmp_path / "rows.jsonl", a="Ashby")
    call(source, out)
    assert [row["status"] for row in rows(out, "documents")] == ["ok"]


def test_rows_come_from_gzip_and_parquet_too(source, out):
    (source / "a.JSONL.GZ").write_bytes(gzip.compress(b'{"id": 1, "text": "Ashby"}\nnot json\n'))
    pq.write_table(pa.table({"id": [1, 2], "text": ["Corvane", "Dunmore"]}), source / "b.parquet")
    assert call(source, out, "--unit_documents=1") == 0
    assert texts(out) == ["Ashby", "Corvane", "Dunmore"]
    assert len({row["doc_id"] for row in rows(out, "documents")}) == 4


def test_failures_are_tried_again_only_when_asked(source, out):
    write_rows(
        write_texts(source, short="Ashby", long="Corvane Minerals") / "rows.jsonl",
        a="Quill",
        b="Dunmore Energy",
    )
    call(source, out, "--max_chars=10")
    before = stamps(out)
    call(source, out)
    assert texts(out) == ["Ashby", "Quill"]
    assert call(source, out, "--retry_failed") == 0
    assert texts(out) == ["Ashby", "Corvane Minerals", "Dunmore Energy", "Quill"]
    assert len(rows(out, "documents")) == 4
    assert stamps(out)["Quill"] == before["Quill"]


def test_one_large_file_of_rows_is_dealt_to_every_worker_and_never_held_whole(
    source, out, monkeypatch
):
    path = write_rows(
        source / "rows.jsonl", **{f"r{n}": f"{n} " + "word " * 4_000 for n in range(1_000)}
    )
    sent = []
    monkeypatch.setattr(direct, "start_workers", lambda orders, lock: sent.append(orders))
    monkeypatch.setattr(direct.Direct, "least_parsed", 10**9)
    monkeypatch.setattr(direct, "cpu_count", lambda: 2)
    monkeypatch.setattr(direct, "_memory_bytes", lambda: 8_000_000_000)
    tracemalloc.start()
    call(path, out, "--stop_after=extract")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < path.stat().st_size / 4
    assert len(sent[0].units) > 40
    assert sent[0].workers == 2


@pytest.mark.parametrize(
    ("flags", "workers"),
    [([], 1), (["--direct_num_workers=3"], 3), (["--direct_num_workers=9"], 4)],
)
def test_a_small_input_gets_one_worker_unless_more_are_asked_for(
    source, out, monkeypatch, flags, workers
):
    sent = []
    monkeypatch.setattr(direct, "start_workers", lambda orders, lock: sent.append(orders))
    call(write_texts(source, a="A", b="B", c="C", d="D"), out, "--unit_documents=1", *flags)
    assert sent[0].workers == workers


def test_a_second_job_tags_what_the_first_extracted_with_pages_and_boxes(out, tmp_path):
    assert call(ROOT / "samples", tmp_path / "text", "--stop_after=extract") == 0
    assert rows(tmp_path / "text", "entities") == []
    assert call(tmp_path / "text", out) == call(ROOT / "samples", tmp_path / "whole") == 0
    assert contents(out) == contents(tmp_path / "whole")
    assert any(row["boxes"] for row in rows(out, "entities"))


def test_a_second_job_follows_the_first_as_it_changes(source, out, tmp_path):
    first = tmp_path / "text"
    call(
        write_texts(source, a="Ashby", b="Corvane", c="Dunmore Energy"),
        first,
        "--stop_after=extract",
        "--max_chars=10",
    )
    call(first, out)
    call(write_texts(source, b="Quill"), first, "--stop_after=extract", "--retry_failed")
    assert call(first, out) == 0
    assert texts(out) == ["Ashby", "Dunmore Energy", "Quill"]
    assert len(rows(out, "documents")) == 3
