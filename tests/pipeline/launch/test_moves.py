"""The same bytes and file name, with the old path gone, is a move."""

import shutil

from tests.pipeline.jobs import ROOT, call, contents, rows, stamps, texts, write_rows, write_texts


def test_a_renamed_folder_keeps_its_rows_under_their_new_paths(source, out, tmp_path, capsys):
    write_texts(source, a="Ashby", empty="", large="Dunmore " * 2000)
    write_texts(source / "deep", a="Ashby")
    write_rows(source / "rows.jsonl", x="Corvane", y="")
    shutil.copy(ROOT / "samples/board-change.pdf", source)
    call(source, out, "--max_bytes=9999")
    before = stamps(out)
    renamed = source.rename(tmp_path / "renamed")
    assert call(renamed, out, "--max_bytes=9999") == 0
    assert "7 followed" in capsys.readouterr().out
    call(renamed, tmp_path / "fresh", "--max_bytes=9999")
    assert contents(out) == contents(tmp_path / "fresh")
    assert stamps(out) == before


def test_a_move_by_copying_is_a_move_once_and_then_nothing_new(source, out, tmp_path, capsys):
    call(write_texts(source, a="Ashby"), out)
    shutil.rmtree(source)
    assert call(write_texts(tmp_path / "copy", a="Ashby"), out) == 0
    assert call(tmp_path / "copy", out) == 0
    assert [row["uri"] for row in rows(out, "documents")] == [f"{tmp_path}/copy/a.txt"]
    assert capsys.readouterr().out.count("nothing new") == 2


def test_a_file_of_rows_may_grow_as_it_moves(source, out, tmp_path):
    call(write_rows(source / "rows.jsonl", x="Ashby"), out)
    renamed = source.rename(tmp_path / "renamed")
    call(write_rows(renamed / "rows.jsonl", x="Ashby", y="Corvane"), out)
    assert texts(out) == ["Ashby", "Corvane"]


def test_a_copy_other_bytes_or_another_name_is_a_new_document(source, out, tmp_path):
    call(write_texts(source, copied="Ashby", edited="Corvane", renamed="Dunmore"), out)
    (source / "edited.txt").unlink()
    (source / "renamed.txt").unlink()
    call(write_texts(tmp_path / "new", copied="Ashby", edited="Corvant", other="Dunmore"), out)
    assert texts(out) == ["Ashby", "Ashby", "Corvane", "Corvant", "Dunmore", "Dunmore"]
