"""Rows are dropped only on proof: after their input has been read to its end."""

import errno
import gzip
import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gazetteers import files
from pipeline.launch.runners import direct
from tests.pipeline.jobs import (
    call,
    contents,
    failures,
    rows,
    stamps,
    texts,
    toy_workers,
    write_rows,
    write_texts,
)
from transforms.extract import child
from transforms.extract.refusal import Refusal

NAMES = ["Ashby", "Corvane", "Dunmore"]


def write_parquet(path, names):
    pq.write_table(pa.table({"id": names, "text": pa.array(names, pa.string())}), path)
    return path


def lines(names):
    return "".join(json.dumps({"id": name, "text": name}) + "\n" for name in names)


def time_out(self, uri, data):
    raise Refusal("timeout", "Parsing took too long")


def test_a_parquet_file_that_outgrows_the_limit_keeps_its_rows_beside_one_failed_row(
    source, out, capsys
):
    limit = f"--max_bytes={write_parquet(source / 'a.parquet', NAMES).stat().st_size}"
    call(source, out, limit)
    before = stamps(out)
    write_parquet(source / "a.parquet", [*NAMES, "Quill"])
    assert call(source, out, limit) == call(source, out, limit) == 0
    assert (stamps(out), failures(out)) == (before, ["too_large"])
    assert "3 of its earlier rows are kept" in capsys.readouterr().out

    assert call(source, out, "--max_bytes=99999", "--retry_failed") == 0
    assert (texts(out), failures(out)) == ([*NAMES, "Quill"], [])
    assert stamps(out)["Ashby"] == before["Ashby"]


@pytest.mark.parametrize("code", ["timeout", "damaged", "empty"])
def test_a_parquet_file_that_cannot_be_read_keeps_its_rows(source, out, monkeypatch, code):
    call(write_parquet(source / "a.parquet", NAMES), out)
    data = write_parquet(source / "a.parquet", NAMES[:1]).read_bytes()
    if code == "timeout":
        monkeypatch.setattr(child.Child, "parse", time_out)
    else:
        (source / "a.parquet").write_bytes(data[:50] if code == "damaged" else b"")
    call(source, out)
    assert (texts(out), failures(out)) == (NAMES, [code])


@pytest.mark.parametrize(
    ("name", "spoiled", "code"),
    [
        ("a.jsonl", lines(NAMES).encode("utf-16"), "encoding"),
        ("a.jsonl", lines(NAMES).encode().replace(b"Corvane", b"Corvan\xe9"), "encoding"),
        ("a.jsonl", lines(NAMES).encode()[:50], "damaged"),
        ("a.jsonl.gz", gzip.compress(lines(NAMES).encode())[:30], "damaged"),
    ],
    ids=["UTF-16", "one bad byte", "cut short", "gzip cut short"],
)
def test_json_lines_with_bad_bytes_keep_their_rows_until_they_are_mended(
    source, out, name, spoiled, code
):
    pack = gzip.compress if name.endswith(".gz") else bytes
    (source / name).write_bytes(pack(lines(NAMES).encode()))
    call(source, out)
    for _ in range(2):  # nor does a second change, which mends nothing, prove anything
        (source / name).write_bytes(spoiled)
        call(source, out)
        assert (texts(out), failures(out)) == (NAMES, [code])
    (source / name).write_bytes(pack(lines(NAMES[:2]).encode()))
    call(source, out)
    assert (texts(out), failures(out)) == (NAMES[:2], [])


def test_a_row_without_an_id_is_kept_beside_the_bad_line_in_its_place(source, out):
    (source / "a.jsonl").write_text('{"text": "Ashby"}\n{"text": "Corvane"}\n')
    call(source, out)
    (source / "a.jsonl").write_text('{"text": "Ashby"}\n{"text": "Cor')
    call(source, out)
    assert (texts(out), failures(out)) == (NAMES[:2], ["damaged"])


def test_a_line_that_was_always_bad_does_not_keep_a_deleted_row(source, out):
    (source / "a.jsonl").write_text(lines(NAMES) + "not JSON\n")
    call(source, out)
    (source / "a.jsonl").write_text(lines(NAMES[1:]) + "not JSON\n")
    call(source, out)
    assert (texts(out), failures(out)) == (NAMES[1:], ["damaged"])


@pytest.mark.parametrize("name", ["a.jsonl", "a.parquet"])
def test_a_sound_file_without_rows_drops_them(source, out, name):
    for names in (NAMES, []):
        if name == "a.parquet":
            write_parquet(source / name, names)
        else:
            (source / name).write_text(lines(names))
        call(source, out)
    assert (texts(out), failures(out)) == ([], ["empty"])


def test_a_changed_file_that_is_not_read_to_its_end_keeps_its_rows_with_a_warning(
    source, out, capsys
):
    call(write_texts(source, a="Ashby"), out, "--max_bytes=10")
    for text in ("Ashby and Corvane", "Ashby, Corvane and Dunmore"):
        assert call(write_texts(source, a=text), out, "--max_bytes=10") == 0
    [document] = rows(out, "documents")
    assert [row["text"] for row in rows(out, "entities")] == [document["text"]] == ["Ashby"]
    assert document["warning"].count("from an earlier reading") == 1
    assert "--max_bytes" in capsys.readouterr().out
    call(source, out, "--max_bytes=100", "--retry_failed")
    assert [(row["text"], row["warning"]) for row in rows(out, "documents")] == [(text, None)]


def test_a_changed_file_that_is_lost_before_it_is_read_keeps_its_rows(source, out, monkeypatch):
    call(write_texts(source, a="Ashby", b="Corvane"), out)
    with monkeypatch.context() as patch:
        patch.setattr(direct, "start_workers", lambda orders, lock: None)
        assert call(write_texts(source, a="Ashby Limited"), out) == 1
    (source / "a.txt").unlink()
    assert call(source, out) == 0
    assert texts(out) == ["Ashby", "Corvane"]


def test_a_folder_that_is_away_while_the_job_runs_is_read_when_it_is_back(source, out, monkeypatch):
    def work_without_it(orders, lock):
        away = source.rename(source.with_name("away"))
        toy_workers(orders)
        away.rename(source)

    with monkeypatch.context() as patch:
        patch.setattr(direct, "start_workers", work_without_it)
        call(write_texts(source, a="Ashby"), out)
    assert call(source, out) == 0
    assert (texts(out), failures(out)) == (["Ashby"], [])


def test_a_failing_disk_stops_the_job_and_blames_no_document(source, out, monkeypatch, capsys):
    write_texts(source, a="Ashby")

    def failing(read):
        def fail(path, **options):
            if path.endswith("a.txt"):
                raise OSError(errno.EIO, "Input/output error")
            return read(path, **options)

        return fail

    with monkeypatch.context() as patch:
        for name in ("open_file", "read_bytes"):
            patch.setattr(files, name, failing(getattr(files, name)))
        assert call(source, out) == 1
    assert "Input/output error" in capsys.readouterr().err
    assert call(source, out) == 0
    assert texts(out) == ["Ashby"]


def test_a_second_job_follows_rows_that_are_deleted_or_mended(source, out, tmp_path):
    first = tmp_path / "text"
    for content in (lines(NAMES) + '{"id": "Quill"\n', lines([*NAMES, "Quill"]), lines(["Quill"])):
        (source / "a.jsonl").write_text(content)
        assert call(source, first, "--stop_after=extract") == call(first, out) == 0
        assert (texts(out), failures(out)) == (texts(first), failures(first))
    assert (texts(out), failures(out)) == (["Quill"], [])


def test_a_second_job_drops_nothing_while_the_first_is_unfinished(
    source, out, tmp_path, monkeypatch
):
    first = tmp_path / "text"
    call(write_rows(source / "a.jsonl", a="Ashby", b="Corvane"), first, "--stop_after=extract")
    call(first, out)
    with monkeypatch.context() as patch:
        patch.setattr(direct, "start_workers", lambda orders, lock: None)
        call(write_rows(source / "a.jsonl", a="Ashby", b="Quill"), first, "--stop_after=extract")
    assert call(first, out) == 0
    assert texts(out) == ["Ashby", "Corvane"]


some_rows = st.dictionaries(st.sampled_from("abcd"), st.sampled_from(NAMES), min_size=1)


@settings(max_examples=8)
@given(st.lists(st.tuples(some_rows, st.booleans()), min_size=2, max_size=4))
def test_after_any_edits_and_renames_both_outputs_equal_a_fresh_one(tmp_path_factory, days):
    folder = tmp_path_factory.mktemp("days")
    source, first, second = write_texts(folder / "in", a="Quill"), folder / "text", folder / "out"
    for day, (content, is_renamed) in enumerate(days):
        if is_renamed:
            source = source.rename(folder / f"in{day}")
        else:
            write_rows(source / "a.jsonl", **content)
        assert call(source, first, "--stop_after=extract") == call(first, second) == 0
    call(source, folder / "fresh")
    assert contents(second) == contents(folder / "fresh")
