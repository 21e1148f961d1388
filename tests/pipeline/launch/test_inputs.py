import os
import sys
from pathlib import Path

import pytest

from pipeline import report
from tests.pipeline.jobs import call, rows, texts, write_texts


def names(out):
    return sorted(Path(row["uri"]).name for row in rows(out, "documents"))


def test_a_folder_is_read_recursively_and_other_kinds_are_counted(source, out, capsys):
    write_texts(source / "2025" / "june", a="Corvane")
    for name in ("B.TXT", "chart.png", "logo.png", "._a.txt"):
        (source / name).write_text("Dunmore")
    assert call(source, out) == 0
    assert names(out) == ["B.TXT", "a.txt"]
    assert "3 hidden or of other kinds: 2 .png, 1 .txt" in capsys.readouterr().out


@pytest.mark.parametrize(
    "name", ["a b", "a[1]", "a#1", "é?x=1", "100%20", "a*", "a::b", "it's", "line\nbreak"]
)
def test_odd_names_are_taken_literally_in_inputs_and_outputs(source, tmp_path, name):
    write_texts(source, **{name: "Corvane", "a1": "Dunmore"})
    out = tmp_path / name
    for _ in range(2):
        assert call(source / f"{name}.txt", out) == 0
        assert [(row["uri"], row["text"]) for row in rows(out, "documents")] == [
            (f"{source}/{name}.txt", "Corvane")
        ]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_a_name_that_is_not_utf8_is_escaped_and_resumes(source, out):
    write_texts(source, **{os.fsdecode(b"caf\xe9"): "Corvane"})
    assert call(source, out) == call(source, out) == call(source, out, "--reprocess") == 0
    assert names(out) == ["caf\\udce9.txt"]


def test_overlapping_inputs_give_each_document_once(source, out, monkeypatch):
    write_texts(source, a="Corvane", b="Dunmore")
    (source / "loop").symlink_to(source)
    monkeypatch.chdir(source)
    assert call(source, out, "--input", "a.txt", "../in/*.txt", f"file://{source}/") == 0
    assert names(out) == ["a.txt", "b.txt"]


def test_a_glob_reaches_into_folders(source, out):
    write_texts(source / "x" / "y", a="Corvane", b="Dunmore")
    assert call(f"{source}/**/a.*", out) == 0
    assert names(out) == ["a.txt"]


@pytest.mark.parametrize("inside", ["results", "."])
def test_an_output_inside_the_input_is_not_read(source, inside):
    write_texts(source / "documents", a="Corvane")
    assert call(source, source / inside) == call(source, source / inside) == 0
    assert names(source / inside) == ["a.txt"]


def test_another_runs_output_inside_the_input_is_not_read(source, out):
    assert call(write_texts(source, a="Corvane"), source / "old") == call(source, out) == 0
    assert names(out) == ["a.txt"]


@pytest.mark.parametrize("pattern", ["missing.pdf", "*.pdf", ""])
def test_an_input_that_matches_nothing_is_a_wrong_call(source, out, capsys, pattern):
    (source / "chart.png").touch()
    assert call(source / pattern, out) == 2
    assert ("matches nothing" if pattern else "1 skipped") in capsys.readouterr().err
    assert not out.exists()


def test_files_that_cannot_be_read_cost_one_row_each(source, out, capsys):
    write_texts(source, good="Corvane", large="Dunmore " * 20, empty="")
    (source / "link.pdf").symlink_to("gone.pdf")
    (source / "link.jsonl").symlink_to("gone.jsonl")
    (source / "slides.pptx").write_text("PK")
    os.mkfifo(source / "pipe.txt")
    assert call(source, out, "--input", source / "slides.pptx", "--max_bytes=100") == 0
    assert {Path(row["uri"]).name: row["error_code"] for row in rows(out, "documents")} == {
        "good.txt": None,
        "large.txt": "too_large",
        "empty.txt": "empty",
        "link.pdf": "unreadable",
        "link.jsonl": "unreadable",
        "pipe.txt": "unreadable",
        "slides.pptx": "unsupported",
    }
    assert texts(out) == ["Corvane"]
    assert "1 read, 6 failed" in capsys.readouterr().out


def test_the_status_is_1_only_when_every_document_failed(source, out):
    assert call(write_texts(source, empty=""), out) == 1
    assert call(source, out) == 0  # nothing was new
    assert call(write_texts(source, good="Corvane"), out) == 0
    assert call(write_texts(source, blank=""), out) == 0


def test_a_file_name_cannot_command_the_terminal(source, out, capsys):
    call(write_texts(source, **{"\x1b[2Jempty": ""}), out)
    shown = capsys.readouterr().out
    assert "\\x1b[2Jempty.txt" in shown
    assert "\x1b" not in shown


@pytest.mark.parametrize(("named", "noted"), [("a.txt", False), ("other.pdf", True)])
def test_metadata_that_names_no_input_is_noted(source, out, tmp_path, capsys, named, noted):
    (tmp_path / "known.csv").write_text(f"file,ticker\n{named},CVM\n")
    assert call(write_texts(source, a="Corvane"), out, "--metadata", tmp_path / "known.csv") == 0
    assert ("names an input file" in capsys.readouterr().out) == noted


def test_a_folder_that_was_once_its_own_output_gives_its_new_files_and_its_stored_text(source, out):
    call(write_texts(source, gone="Ashby", changed="Corvane", same="Quill"), source)
    (source / "gone.txt").unlink()
    assert call(write_texts(source, changed="Westmere", new="Dunmore"), out) == 0
    assert texts(out) == ["Ashby", "Dunmore", "Quill", "Westmere"]


def test_a_report_inside_an_input_is_not_read(source, out):
    call(write_texts(source, a="Ashby"), source / "old")
    assert report.main([str(source / "old"), "--site", str(source / "old/site")]) == 0
    assert call(source, out, "--input", source / "old") == 0
    assert names(out) == ["a.txt"]
