"""An output remembers its settings, and follows its metadata file."""

import pytest

from tests.pipeline.jobs import STORED, call, contents, failures, rows, stamps, texts, write_texts

TEXT = "Corvane Minerals Limited has appointed Ms Ilse Marrow as Chair."


@pytest.fixture
def register(tmp_path):
    (tmp_path / "register.csv").write_text("code,name\nCVM,Corvane Minerals Limited\n")
    return tmp_path / "register.csv"


@pytest.fixture
def known(tmp_path):
    def write(*lines, name="known.csv"):
        (tmp_path / name).write_text("\n".join(["file,ticker", *lines]))
        return f"--metadata={tmp_path / name}"

    return write


def codes(out):
    return [row["register_code"] for row in rows(out, "entities") if row["type"] == "ORG"]


def tickers(out):
    return {row["uri"][-5:]: row["ticker"] for row in rows(out, "documents")}


def test_reprocess_keeps_the_register_and_the_metadata(
    source, out, register, known, with_beam, monkeypatch
):
    monkeypatch.chdir(register.parent)
    call(write_texts(source, a=TEXT), out, "--register=register.csv", known("a.txt,ABC"))
    before = contents(out)
    monkeypatch.chdir(source)
    assert call(None, out, "--reprocess") == 0
    assert contents(out) == before
    assert (codes(out), tickers(out)) == (["CVM"], {"a.txt": "ABC"})


def test_a_later_run_keeps_the_model_the_threshold_and_how_to_read(source, out, capsys):
    flags = [
        f"--model={STORED}/model_1",
        "--min_confidence=0.5",
        "--encoding=cp1252",
        "--max_chars=9",
    ]
    call(write_texts(source, a="Ashby"), out, *flags)
    (source / "b.txt").write_bytes("Société".encode("cp1252"))
    assert call(write_texts(source, c="Dunmore Energy"), out) == 0
    assert (texts(out), failures(out)) == (["Ashby", "Société"], ["too_large"])
    assert len({row["model_id"] for row in rows(out, "documents")}) == 1
    assert "--encoding cp1252" in capsys.readouterr().out


def test_a_remembered_file_that_has_gone_is_refused_until_it_is_forgotten(
    source, out, register, capsys
):
    call(write_texts(source, a="Ashby"), out, "--register", register)
    register.unlink()
    assert call(source, out) == 2
    assert "--forget register" in capsys.readouterr().err
    assert call(source, out, "--forget", "register") == call(source, out) == 0


def test_overwrite_forgets(source, out):
    call(write_texts(source, a="Ashby"), out, "--max_chars=3")
    assert call(source, out, "--overwrite") == call(write_texts(source, b="Corvane"), out) == 0
    assert texts(out) == ["Ashby", "Corvane"]


def test_a_changed_added_or_deleted_line_updates_its_document_alone(source, out, known, with_beam):
    write_texts(source, a="Ashby", b="Corvane", c="Dunmore", d="Quill")
    call(source, out, known("a.txt,AAA", "b.txt,BBB", "c.txt,CCC"))
    before = stamps(out)
    (source / "b.txt").unlink()  # its text is stored
    assert call(source, out, known("a.txt,AAA", "b.txt,NEW", "d.txt,DDD")) == 0
    assert tickers(out) == {"a.txt": "AAA", "b.txt": "NEW", "c.txt": None, "d.txt": "DDD"}
    after = stamps(out)
    assert [text for text in before if before[text] == after[text]] == ["Ashby"]
    call(source, out)
    assert stamps(out) == after


def test_a_file_for_each_day_takes_nothing_from_earlier_days(source, out, known, with_beam):
    call(write_texts(source, a="Ashby"), out, known("a.txt,AAA", name="monday.csv"))
    call(
        write_texts(source, a="Ashby Ltd", b="Corvane"), out, known("b.txt,BBB", name="tuesday.csv")
    )
    call(None, out, "--reprocess")
    assert tickers(out) == {"a.txt": "AAA", "b.txt": "BBB"}
