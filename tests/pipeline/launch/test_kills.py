"""A run changes its output only by writing and removing whole files. Here it dies between two."""

import json
import random
import shutil

import pytest

from gazetteers import files
from tests.pipeline.jobs import call, contents, rows, texts, write_rows, write_texts
from transforms.store import tidy


class Killed(BaseException):
    pass


@pytest.fixture
def run_until(monkeypatch):
    """Run a command that is killed before its nth change; give whether it got to its end."""

    def run(changes, *arguments):
        left = iter(range(changes))

        def mortal(change):
            def changing(*args, **kwargs):
                if next(left, None) is None:
                    raise Killed
                change(*args, **kwargs)

            return changing

        with monkeypatch.context() as patch:
            patch.setattr(files, "write_whole", mortal(files.write_whole))
            patch.setattr(files, "remove", mortal(files.remove))
            try:
                return call(*arguments) == 0
            except Killed:
                return False

    return run


@pytest.mark.parametrize(
    "flags", [[], ["--reprocess", "--min_confidence=0.5"], ["--overwrite"]], ids=" ".join
)
def test_a_run_killed_at_random_moments_resumes_to_the_rows_of_an_undisturbed_one(
    source, tmp_path, monkeypatch, run_until, flags
):
    monkeypatch.setattr(tidy, "MOST_SMALL_PARTS", 2)  # so that kills land in merges too
    monkeypatch.setattr(files, "_sync", lambda path: None)
    write_texts(source, same="Ashby", changed="Corvane", gone="Dunmore", empty="")
    write_rows(source / "rows.jsonl", same="Quill", changed="Marrow", removed="Strake")
    yesterday, flags = tmp_path / "yesterday", [*flags, "--unit_documents=3"]
    call(source, yesterday, "--unit_documents=4")
    (source / "gone.txt").unlink()
    write_texts(source, changed="Westmere Bank", new="Tolliver")
    write_rows(source / "rows.jsonl", same="Quill", changed="Nadia Ferrant", new="Lindqvist")
    undisturbed = shutil.copytree(yesterday, tmp_path / "undisturbed")
    call(source, undisturbed, *flags)
    before, expected = contents(yesterday), contents(undisturbed)

    chance, first_kill, ended = random.Random(6), 0, False
    while not ended:
        out = shutil.copytree(yesterday, tmp_path / f"killed{first_kill}")
        ended = run_until(first_kill, source, out, *flags)
        found = contents(out)  # which also shows that no file is half written
        assert found in (before, expected) or not (out / "_SUCCESS").exists()
        run_until(chance.randrange(50), source, out, *flags)
        assert call(source, out, *flags) == 0
        assert contents(out) == expected, f"killed before change {first_kill}"
        assert (out / "_SUCCESS").exists()
        first_kill += chance.randint(1, 5)
    assert first_kill > 40


@pytest.mark.parametrize("table", ["entities", "_ampersand/extracted"])
def test_no_kill_loses_a_document_that_only_the_output_holds(
    source, tmp_path, monkeypatch, run_until, table
):
    """While it is migrated, repaired, moved, or waits for a file that can no longer be read."""
    monkeypatch.setattr(files, "_sync", lambda path: None)
    write_rows(write_texts(source, gone="Ashby", moved="Corvane") / "rows.jsonl", x="Quill")
    grown, yesterday = write_texts(tmp_path / "other", grown="Dunmore"), tmp_path / "yesterday"
    call(source, yesterday, "--max_bytes=99", "--unit_documents=2")
    file = min((yesterday / table).iterdir())
    call(grown, yesterday)
    file.write_bytes(b"cut")
    state = yesterday / "_ampersand/state.json"
    state.write_text(json.dumps(json.loads(state.read_text()) | {"format": 1}))
    (source / "gone.txt").unlink()
    inputs = [source.rename(tmp_path / "renamed"), write_texts(grown, grown="Dunmore " * 20)]

    first_kill, ended = 0, False
    while not ended:
        out = shutil.copytree(yesterday, tmp_path / f"killed{first_kill}")
        ended = run_until(first_kill, None, out, "--input", *inputs)
        assert call(None, out, "--input", *inputs) == 0
        names = sorted(row["text"] for row in rows(out, "entities"))
        assert texts(out) == names == ["Ashby", "Corvane", "Dunmore", "Quill"], first_kill
        first_kill += 1
    assert first_kill > 40
