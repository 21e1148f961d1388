import json
import socket
from urllib.parse import unquote

import pytest
from gcp_storage_emulator.server import RequestHandler
from gcsfs import retry

from gazetteers import files
from models.entities.folder import SHIPPED
from pipeline.launch.runners import direct
from tests.pipeline.jobs import beam_workers, call, rows, texts, toy_workers
from transforms.store import tidy


@pytest.fixture(autouse=True)
def without_beam(monkeypatch):
    monkeypatch.setattr(direct, "start_workers", toy_workers)


def put(path, data):
    files.write_whole(path, data.encode() if isinstance(data, str) else data, scratch="")


@pytest.fixture
def fail_downloads(monkeypatch):
    """Make the emulator answer so many downloads of one object with an error, and gcsfs retry without pausing."""
    serve = RequestHandler.do_GET

    class NoPause:
        @staticmethod
        async def sleep(seconds):
            pass

    def arrange(name, status, times):
        left = list(range(times))

        def answer(handler):
            if name in unquote(handler.path) and "alt=media" in handler.path and left:
                left.pop()
                return handler.send_error(status)
            return serve(handler)

        monkeypatch.setattr(RequestHandler, "do_GET", answer)
        return left

    monkeypatch.setattr(retry, "asyncio", NoPause)
    return arrange


def test_input_output_model_and_lists_can_all_be_in_a_bucket(bucket, monkeypatch):
    monkeypatch.setattr(direct, "start_workers", beam_workers)
    put(f"{bucket}/in/a.txt", "Corvane Minerals Limited appointed Ms Ilse Marrow as a director.")
    put(f"{bucket}/lists/org.txt", "Corvane Minerals\n")
    put(f"{bucket}/register.csv", "code,name\nCVM,Corvane Minerals Limited\n")
    put(f"{bucket}/known.csv", "file,ticker\na.txt,CVM\n")
    for file in SHIPPED.iterdir():
        put(f"{bucket}/model/{file.name}", file.read_bytes())
    flags = {
        "model": "model",
        "gazetteers": "lists",
        "register": "register.csv",
        "metadata": "known.csv",
    }
    assert (
        call(
            f"{bucket}/in",
            f"{bucket}/out",
            *(f"--{flag}={bucket}/{path}" for flag, path in flags.items()),
        )
        == 0
    )
    [document] = rows(f"{bucket}/out", "documents")
    assert (document["uri"], document["ticker"]) == ("gs://test/in/a.txt", "CVM")
    assert rows(f"{bucket}/out", "entities")
    assert files.exists(f"{bucket}/out/_SUCCESS")


def test_a_run_in_a_bucket_resumes_replaces_and_merges(bucket, monkeypatch):
    monkeypatch.setattr(tidy, "MOST_SMALL_PARTS", 2)
    put(f"{bucket}/in/a [1] #2.txt", "Ashby")
    put(f"{bucket}/in/deep/b.txt", "Corvane")
    put(f"{bucket}/in/rows.jsonl", '{"id": 1, "text": "Quill"}')
    put(f"{bucket}/inner.txt", "Outside")
    assert call(f"{bucket}/in/", f"{bucket}/in/out", "--unit_documents=1") == 0
    assert len(files.sizes(f"{bucket}/in/out/entities")) == 1
    put(f"{bucket}/in/deep/b.txt", "Dunmore")
    assert (
        call(
            f"{bucket}/in",
            f"{bucket}/in/out",
            "--input",
            f"{bucket}/in/a [1] #2.txt",
            f"{bucket}/in/d*",
        )
        == 0
    )
    assert texts(f"{bucket}/in/out") == ["Ashby", "Dunmore", "Quill"]
    assert call(f"{bucket}/in/*.pdf", f"{bucket}/in/out") == 2


def test_the_lock_names_its_job_and_gives_way_to_force_or_a_dead_launcher(bucket, capsys):
    put(f"{bucket}/in/a.txt", "Ashby")
    lock = f"{bucket}/out/_ampersand/lock"
    put(lock, json.dumps({"job": "the Dataflow job nightly", "since": "noon"}))
    assert call(f"{bucket}/in", f"{bucket}/out") == 2
    assert "locked by the Dataflow job nightly" in capsys.readouterr().err
    assert call(f"{bucket}/in", f"{bucket}/out", "--force_unlock") == 0
    assert not files.exists(lock)
    put(lock, json.dumps({"job": "a killed run", "host": socket.gethostname(), "pid": 2**30}))
    assert call(f"{bucket}/in", f"{bucket}/out") == 0


@pytest.mark.parametrize(
    ("name", "content"), [("a.txt", "Ashby"), ("a.jsonl", '{"id": 1, "text": "Ashby"}')]
)
def test_a_passing_error_is_retried_and_an_outage_is_never_a_bad_document(
    bucket, fail_downloads, name, content
):
    put(f"{bucket}/in/{name}", content)
    fail_downloads(name, 503, times=1_000)
    assert call(f"{bucket}/in", f"{bucket}/out") == 1
    assert rows(f"{bucket}/out", "documents") == []
    left = fail_downloads(name, 503, times=2)
    assert call(f"{bucket}/in", f"{bucket}/out") == 0
    assert (texts(f"{bucket}/out"), left) == (["Ashby"], [])


def test_a_forbidden_object_is_one_failed_row(bucket, fail_downloads):
    put(f"{bucket}/in/open.txt", "Ashby")
    put(f"{bucket}/in/secret.txt", "Corvane")
    fail_downloads("secret", 403, times=1)
    assert call(f"{bucket}/in", f"{bucket}/out") == 0
    assert [row["error_code"] for row in rows(f"{bucket}/out", "documents")] == [None, "unreadable"]


def test_a_missing_bucket_is_named(bucket, capsys):
    put(f"{bucket}/in/a.txt", "Ashby")
    assert call(f"{bucket}/in", "gs://missing/out") == 2
    assert "gs://missing/out" in capsys.readouterr().err
