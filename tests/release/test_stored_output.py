"""A user upgrades, and goes on with the daily command on the output of release b476dd8."""

import json
import shutil

import pytest

from gazetteers import files
from models.entities import folder
from models.entities.tagger import Tagger
from pipeline import export, report
from pipeline.launch.runners import direct
from tests.pipeline.jobs import STORED, beam_workers, call, put, rows, texts
from transforms.tables.schemas import SCHEMAS

IN, OUT = "gs://test/in", "gs://test/out"
DAILY = ["--register=gs://test/register.csv", "--metadata=gs://test/known.csv"]
NEW = "Zentary Gold Limited has appointed Mr Perrin Ashgrove as Chief Financial Officer."


@pytest.fixture(autouse=True)
def released(bucket, emulator, monkeypatch):
    """The bucket as the release left it."""
    monkeypatch.setattr(direct, "start_workers", beam_workers)
    for path in (STORED / "output_1").rglob("*"):
        if path.is_file():
            name = path.relative_to(STORED / "output_1").as_posix()
            put(f"{bucket}/{name}", path.read_bytes())
            emulator._storage.objects["test"][name]["generation"] = "1"


@pytest.fixture(autouse=True)
def shipped_id(tmp_path, monkeypatch):
    """Ship a model that is not the release's, whether or not today's is."""
    Tagger.load(device="cpu").save(tmp_path / "shipped")
    monkeypatch.setattr(folder, "SHIPPED", tmp_path / "shipped")
    return folder.check_model(None).model_id


def every_row(output):
    return {table: rows(output, table) for table in SCHEMAS}


def assert_all_kept(before):
    """Later formats may add columns."""
    for table, old_rows in before.items():
        old_ids = {row["doc_id"] for row in before["documents"]}
        kept = [row for row in rows(OUT, table) if row["doc_id"] in old_ids]
        kept = [{column: row[column] for column in old_rows[0]} for row in kept if old_rows]
        assert sorted(kept, key=repr) == sorted(old_rows, key=repr)


def by_file(column):
    return {row["uri"].rpartition("/")[2]: row[column] for row in rows(OUT, "documents")}


def test_the_daily_command_adds_a_file_and_keeps_every_row_and_then_all_else_works(
    tmp_path, capsys, shipped_id
):
    before = every_row(OUT)
    assert len(before["documents"]) == 8
    assert shipped_id not in by_file("model_id").values()
    put(f"{IN}/new.txt", NEW)
    assert call(IN, OUT, *DAILY) == 0
    summary = capsys.readouterr().out
    assert "1 read, 0 failed" in summary
    assert "--reprocess would bring them up" in summary
    assert_all_kept(before)
    assert (len(rows(OUT, "documents")), by_file("model_id")["new.txt"]) == (9, shipped_id)
    assert files.exists(f"{OUT}/_SUCCESS")

    old_texts = texts(OUT)
    assert call(None, OUT, "--reprocess") == 0
    assert "--reprocess would" not in capsys.readouterr().out
    assert (texts(OUT), set(by_file("model_id").values())) == (old_texts, {shipped_id})
    assert by_file("title")["supply.txt"] == "Supply of reagents"
    entities = rows(OUT, "entities")
    assert {"ZGX", "CVM"} <= {row["register_code"] for row in entities}
    assert any(row["boxes"] for row in entities)
    assert_report_and_export_work(tmp_path, records=7)


def test_the_report_the_export_and_a_second_job_read_it_as_it_is(tmp_path):
    before = files.find(OUT)
    assert_report_and_export_work(tmp_path, records=6)
    assert call(OUT, tmp_path / "second") == 0
    assert texts(tmp_path / "second") == texts(OUT)
    assert files.find(OUT) == before


def test_its_conjunctions_have_no_entity_ids_until_it_is_reprocessed():
    assert call(IN, OUT, *DAILY) == 0
    assert {row["entity_ids"] for row in rows(OUT, "conjunctions")} == {None}
    assert call(None, OUT, "--reprocess") == 0
    ids = [row["entity_ids"] for row in rows(OUT, "conjunctions")]
    assert None not in ids
    assert any(ids)


def test_reprocess_may_come_first(capsys):
    old_texts = texts(OUT)
    assert call(None, OUT, "--reprocess") == 0
    assert "did not record --register" in capsys.readouterr().out
    assert texts(OUT) == old_texts


def test_a_line_of_metadata_that_the_release_passed_over_is_applied():
    before = by_file("run_id")
    put("gs://test/known.csv", "file,title\nsupply.txt,Supply of reagents\nabroad.txt,Agents\n")
    assert call(IN, OUT, *DAILY) == 0
    assert by_file("title")["abroad.txt"] == "Agents"
    assert [name for name, run in by_file("run_id").items() if run != before[name]] == [
        "abroad.txt"
    ]


def test_its_documents_follow_their_files_to_another_place(tmp_path, bucket):
    for uri in files.find(IN):
        files.remove(uri)
    before = by_file("run_id")
    assert call(shutil.copytree(STORED / "output_1/in", tmp_path / "in"), OUT, *DAILY) == 0
    assert (by_file("run_id"), len(rows(OUT, "documents"))) == (before, 8)
    assert all(uri.startswith(str(tmp_path)) for uri in by_file("uri").values())


def test_an_output_of_the_users_own_model_is_not_mixed_with_the_shipped_one(capsys):
    state = json.loads(files.read_bytes(f"{OUT}/_ampersand/state.json"))
    state["recipe"]["model"] = folder.check_model(str(STORED / "model_1")).model_id
    put(f"{OUT}/_ampersand/state.json", json.dumps(state))
    assert call(IN, OUT) == 2
    assert "different model" in capsys.readouterr().err
    assert call(IN, OUT, f"--model={STORED}/model_1") == 0


def assert_report_and_export_work(tmp_path, records):
    assert report.main([OUT, f"--site={tmp_path}/site"]) == 0
    assert len(list((tmp_path / "site/documents").iterdir())) == records
    assert export.main([OUT, f"--output={tmp_path}/pages.jsonl"]) == 0
    assert len((tmp_path / "pages.jsonl").read_text().splitlines()) == records
