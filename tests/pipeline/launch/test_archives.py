"""An archive's members are files: each is planned, resumed and replaced by itself."""

import pytest

from pipeline.answers.sources import source_url
from pipeline.launch.runners import direct
from tests.pipeline.jobs import call, failures, put, rows, texts, write_texts
from tests.transforms.extract.made import archive
from transforms.extract.archive import Archive


def pack(source, **members):
    data = archive(*((f"{name}.txt", text) for name, text in members.items()))
    (source / "day.zip").write_bytes(data)
    return source


def runs(out):
    return {row["uri"].rpartition("/")[2]: row["run_id"] for row in rows(out, "documents")}


def test_only_the_members_that_changed_are_read_again(source, out, capsys):
    call(pack(source, a="Ashby", b="Corvane", c="Dunmore"), out)
    before = runs(out)
    call(pack(source, d="Eskdale", a="Ashby", b="Corvant"), out)
    assert texts(out) == ["Ashby", "Corvant", "Eskdale"]
    assert [name for name, run in runs(out).items() if run == before.get(name)] == ["a.txt"]
    call(source, out)
    assert "nothing new" in capsys.readouterr().out


def test_the_launcher_unpacks_no_document(source, out, monkeypatch):
    def stop(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(Archive, "read", lambda *_: pytest.fail("unpacked"))
    monkeypatch.setattr(direct, "start_workers", stop)
    assert call(pack(source, a="Ashby"), out) == 130


def test_a_damaged_archive_keeps_its_rows_beside_one_failure_until_it_is_mended(source, out):
    call(pack(source, a="Ashby"), out)
    (source / "day.zip").write_bytes(b"PK\x03\x04 cut short")
    call(source, out)
    assert (texts(out), len(failures(out))) == (["Ashby"], 1)
    call(pack(source, a="Ashby"), out)
    assert (texts(out), len(failures(out))) == (["Ashby"], 0)


def test_unpacking_an_archive_is_a_move(source, out):
    call(pack(source, a="Ashby"), out)
    before = runs(out)
    (source / "day.zip").unlink()
    call(write_texts(source, a="Ashby"), out)
    assert [row["uri"] for row in rows(out, "documents")] == [f"{source}/a.txt"]
    assert runs(out) == before


def test_a_second_job_follows_the_members_of_the_first(source, out, tmp_path):
    for members in ({"a": "Ashby", "b": "Corvane"}, {"a": "Ashby"}):
        call(pack(source, **members), tmp_path / "text", "--stop_after=extract")
        call(tmp_path / "text", out)
    assert texts(out) == ["Ashby"]


def test_a_register_and_an_archive_of_pictures_are_skipped_unless_named(source, out, capsys):
    (source / "notices.csv").write_text("id,text\na,Ashby\n")
    (source / "register.csv").write_text("code,name\nASH,Ashby\n")
    (source / "logos.zip").write_bytes(archive(("a.png", "x")))
    call(source, out)
    assert (texts(out), len(failures(out))) == (["Ashby"], 0)
    assert "2 hidden or of other kinds" in capsys.readouterr().out
    call(source / "register.csv", out, "--input", str(source / "logos.zip"))
    assert len(failures(out)) == 2


def test_a_bucket_is_read_like_a_folder(bucket, out):
    put(f"{bucket}/in/day.zip", archive(("a.txt", "Ashby")))
    put(f"{bucket}/in/.trash/b.txt", "Corvane")
    call(f"{bucket}/in", out)
    assert texts(out) == ["Ashby"]
    call(f"{bucket}/in/.trash", out)
    assert texts(out) == ["Ashby", "Corvane"]


def test_a_members_source_is_its_archive():
    assert source_url("/in/day.zip!/a.pdf", 3) == "file:///in/day.zip"
