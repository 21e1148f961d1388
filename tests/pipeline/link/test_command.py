"""Linking as part of a run, and as a command."""

import shutil
from pathlib import Path

import pytest

from gazetteers import files
from pipeline import link
from pipeline.launch.runners import direct
from tests.pipeline.jobs import STORED, beam_workers, call, put, rows, snapshot, write_texts
from transforms.store.folder import OutputFolder
from transforms.store.linked import current_stamp
from transforms.store.lock import locked
from transforms.store.reading import OutputReader

BOARD = """Zentary Gold Limited (ASX: ZGX) is pleased to announce that it has appointed Nerida
Voskuyl as Chair. Colm Eskerdale has resigned as Managing Director."""
WRONG = "correction,name,fact\nwrong,Colm Eskerdale,leaves\n"


@pytest.fixture(autouse=True)
def in_this_process(monkeypatch):
    monkeypatch.setattr(direct, "start_workers", beam_workers)


@pytest.fixture
def source(tmp_path):
    return write_texts(tmp_path / "in", board=BOARD)


@pytest.fixture
def out(source, tmp_path):
    shutil.copytree(source, tmp_path / "out a=1")  # which the pattern "out [a]=1" would match
    assert call(source, tmp_path / "out [a]=1") == 0
    return tmp_path / "out [a]=1"


@pytest.fixture
def corrections(tmp_path):
    (tmp_path / "corrections.csv").write_text(WRONG)
    return tmp_path / "corrections.csv"


def people(output):
    return sorted(row["person"] for row in rows(output, "officers"))


def ids(output):
    return {row["name"]: row["party_id"] for row in rows(output, "parties")}


def test_a_run_ends_by_linking_and_one_with_nothing_new_writes_nothing(source, out, capsys):
    assert {"Zentary Gold Limited", "Nerida Voskuyl", "Colm Eskerdale"} <= ids(out).keys()
    before = snapshot(out / "parties")
    assert call(source, out) == 0
    assert snapshot(out / "parties") == before
    assert "2 people" in capsys.readouterr().out


def test_corrections_and_ids_hold_through_reprocessing_and_moves(source, out, corrections, capsys):
    before = ids(out)
    assert link.main([str(out), "--corrections", str(corrections)]) == 0
    assert people(out) == ["Nerida Voskuyl"]
    assert call(None, out, "--reprocess") == 0
    assert (people(out), ids(out)) == (["Nerida Voskuyl"], before)
    assert "1 fact withheld" in capsys.readouterr().out

    moved = source.rename(source.with_name("moved"))
    assert call(moved, out) == 0
    assert link.main([str(out), "--forget", "corrections"]) == 0
    assert (people(out), ids(out)) == (["Colm Eskerdale", "Nerida Voskuyl"], before)


def test_a_malformed_or_lost_file_is_refused_before_any_work(source, out, corrections, capsys):
    assert call(source, out, "--corrections", corrections) == 0
    corrections.write_text(WRONG + "same,Harl\n")
    write_texts(source, new="Harl Limited rose.")
    before = snapshot(out)
    assert call(source, out) == link.main([str(out)]) == 2
    assert capsys.readouterr().err.count("line 3 says 'same'") == 2
    corrections.unlink()
    assert link.main([str(out)]) == 2
    assert "--forget corrections" in capsys.readouterr().err
    assert snapshot(out) == before


def test_overwrite_forgets_the_corrections_and_the_parties(source, out, corrections):
    assert call(source, out, "--corrections", corrections) == 0
    assert call(source, out, "--overwrite", "--stop_after=extract") == 0
    assert rows(out, "parties") == rows(out, "_ampersand/withheld") == []


def test_outputs_that_cannot_be_linked_are_refused(source, out, tmp_path, capsys):
    call(source, tmp_path / "text", "--stop_after=extract")
    assert link.main([str(tmp_path / "text")]) == link.main([str(source)]) == 2
    with locked(OutputFolder(str(out)), "another", detached=False, force=False):
        assert link.main([str(out)]) == 2
    (out / "_SUCCESS").unlink()
    assert link.main([str(out)]) == 2
    causes = ["only extracted text", "not the output of a run", "locked", "unfinished"]
    said = capsys.readouterr().err.splitlines()
    assert all(cause in line for cause, line in zip(causes, said, strict=True))


class Killed(BaseException):
    pass


@pytest.mark.parametrize("restores", [False, True])
def test_a_kill_at_any_write_leaves_whole_tables_and_loses_no_fact(
    out, corrections, tmp_path, monkeypatch, restores
):
    flags, undo = ["--corrections", str(corrections)], ["--forget", "corrections"]
    before, replace = ids(out), Path.replace
    if restores:
        link.main([str(out), *flags])
    for moves in range(20):
        copy, left = shutil.copytree(out, tmp_path / f"killed{moves}"), iter(range(moves))

        def mortal(draft, target, left=left):
            if next(left, None) is None:
                raise Killed
            return replace(draft, target)

        with monkeypatch.context() as patch:
            patch.setattr(Path, "replace", mortal)
            try:
                link.main([str(copy), *(undo if restores else flags)])
                break
            except Killed:
                pass
        assert ids(copy) == before
        assert {row["party_id"] for row in rows(copy, "party_links")} == set(before.values())
        assert link.main([str(copy), *(flags if restores else undo)]) == 0
        assert people(copy) == ["Colm Eskerdale", "Nerida Voskuyl"][restores:]
        assert current_stamp(OutputReader(str(copy)))
    assert 6 < moves < 19


def test_an_output_of_format_1_is_linked_and_corrected_as_it_is(tmp_path):
    out = shutil.copytree(STORED / "output_1/out", tmp_path / "out")
    officers = rows(out, "officers")
    path = tmp_path / "corrections.csv"
    path.write_text(f'correction,name,fact\nwrong,"{officers[0]["person"]}",position\n')
    assert link.main([str(out), "--corrections", str(path)]) == 0
    links = {(row["doc_id"], row["name_key"]) for row in rows(out, "party_links")}
    named = [row for row in rows(out, "entities") if row["type"] in ("ORG", "PER")]
    assert links == {(row["doc_id"], row["name_key"]) for row in named if row["name_key"]}
    assert people(out) == sorted(
        r["person"] for r in officers if r["person"] != officers[0]["person"]
    )
    assert link.main([str(out), "--forget", "corrections"]) == 0
    assert sorted(rows(out, "officers"), key=repr) == sorted(officers, key=repr)


def test_an_output_in_a_bucket(source, bucket):
    put(f"{bucket}/corrections.csv", WRONG)
    assert call(source, f"{bucket}/out") == 0
    assert link.main([f"{bucket}/out", "--corrections", f"{bucket}/corrections.csv"]) == 0
    assert people(f"{bucket}/out") == ["Nerida Voskuyl"]
    assert "Nerida Voskuyl" in ids(f"{bucket}/out")
    assert not files.exists(f"{bucket}/out/_ampersand/lock")
