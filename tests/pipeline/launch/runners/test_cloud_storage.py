import gzip
import json
import socket
from urllib.parse import parse_qs, unquote, urlparse

import pytest
from gcp_storage_emulator.server import RequestHandler
from gcsfs import retry

from gazetteers import files
from models.entities.folder import SHIPPED
from pipeline.launch.runners import direct
from tests.pipeline.jobs import beam_workers, call, failures, put, rows, texts, toy_workers
from transforms.store import tidy
from transforms.store.folder import OutputFolder
from transforms.store.lock import locked


@pytest.fixture(autouse=True)
def without_beam(monkeypatch):
    monkeypatch.setattr(direct, "start_workers", toy_workers)


@pytest.fixture
def fail_downloads(monkeypatch):
    """Make the emulator fail so many downloads of one object, and gcsfs retry without pausing."""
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


@pytest.fixture
def forbid(monkeypatch):
    """Make the emulator refuse to send any object of the input folder, in these words."""
    serve = RequestHandler.do_GET

    def arrange(words):
        def answer(handler):
            if not (words and "/in/" in unquote(handler.path) and "alt=media" in handler.path):
                return serve(handler)
            body = json.dumps({"error": {"code": 403, "message": words}}).encode()
            handler.send_response(403)
            handler.send_header("Content-Length", str(len(body)))
            handler.end_headers()
            return handler.wfile.write(body)

        monkeypatch.setattr(RequestHandler, "do_GET", answer)

    return arrange


@pytest.mark.parametrize(
    "names", [["a.txt", "b.txt"], ["a.jsonl", "b.jsonl"], ["1/a.txt", "2/b.txt"]], ids=" ".join
)
@pytest.mark.parametrize(
    "words", ["The billing account is closed", "The caller may not get objects"]
)
def test_a_403_for_billing_or_a_whole_bucket_stops_the_job(bucket, forbid, capsys, names, words):
    for name in names:
        put(f"{bucket}/in/{name}", '{"text": "Ashby"}')
    forbid(words)
    assert call(f"{bucket}/in", f"{bucket}/out") == 1
    assert words in capsys.readouterr().err
    assert rows(f"{bucket}/out", "documents") == []
    forbid(None)
    assert call(f"{bucket}/in", f"{bucket}/out") == 0
    assert (len(texts(f"{bucket}/out")), failures(f"{bucket}/out")) == (2, [])


@pytest.fixture
def put_gzipped(emulator):
    """Cloud Storage sends a gzip-encoded object whole, but gives its stored size."""

    def upload(name, text):
        put(f"gs://test/{name}", text)
        size = str(len(gzip.compress(text.encode())))
        emulator._storage.objects["test"][name] |= {"contentEncoding": "gzip", "size": size}

    return upload


def test_objects_that_are_stored_gzipped_are_read_whole(bucket, put_gzipped):
    wanted = sorted(f"Notice {number}" for number in range(100))
    put_gzipped("in/a.jsonl", "".join(json.dumps({"text": text}) + "\n" for text in wanted))
    put_gzipped("in/b.txt", "Quill " * 500)
    assert call(f"{bucket}/in", f"{bucket}/out") == 0
    assert texts(f"{bucket}/out") == [*wanted, "Quill " * 500]


def test_such_an_object_may_expand_only_so_far(bucket, put_gzipped):
    put_gzipped("in/bomb.txt", "a" * 3_000_000)
    call(f"{bucket}/in", f"{bucket}/out")
    [document] = rows(f"{bucket}/out", "documents")
    assert "--max_gzip_ratio" in document["error"]


@pytest.fixture
def before_upload(emulator, monkeypatch):
    """Make the emulator heed ifGenerationMatch. Gives a list of writes to slip in first."""
    serve, rivals = RequestHandler.do_POST, []

    def answer(handler):
        lock = emulator._storage.objects.get("test", {}).get("out/_ampersand/lock")
        if rivals:
            rivals.pop()(lock)
        wanted = parse_qs(urlparse(handler.path).query).get("ifGenerationMatch")
        if wanted and wanted != [lock["generation"] if lock else "0"]:
            handler.rfile.read(int(handler.headers["Content-Length"]))
            return handler.send_error(412)
        return serve(handler)

    monkeypatch.setattr(RequestHandler, "do_POST", answer)
    return rivals


def test_of_two_launchers_that_force_one_lock_only_one_gets_it(
    bucket, emulator, before_upload, capsys
):
    put(f"{bucket}/in/a.txt", "Ashby")
    put(f"{bucket}/out/_ampersand/lock", json.dumps({"job": "a dead job", "since": "noon"}))

    def take_it_first(lock):
        lock["generation"] = "2"
        emulator._storage.create_file("test", lock["name"], b'{"job": "the quicker"}', lock)

    before_upload.append(take_it_first)
    assert call(f"{bucket}/in", f"{bucket}/out", "--force_unlock") == 2
    assert "locked by the quicker" in capsys.readouterr().err
    assert call(f"{bucket}/in", f"{bucket}/out", "--force_unlock") == 0


def test_force_does_not_take_the_lock_of_a_launcher_that_is_seen_to_live(bucket, capsys):
    put(f"{bucket}/in/a.txt", "Ashby")
    with locked(OutputFolder(f"{bucket}/out"), "the first", detached=False, force=True):
        assert call(f"{bucket}/in", f"{bucket}/out", "--force_unlock") == 2
    assert "running on this machine" in capsys.readouterr().err


def test_a_launcher_whose_lock_was_taken_leaves_the_output_to_the_other(
    bucket, monkeypatch, capsys
):
    def work_and_lose_it(orders, lock):
        toy_workers(orders)
        put(f"{bucket}/out/_ampersand/lock", '{"job": "another"}')

    monkeypatch.setattr(direct, "start_workers", work_and_lose_it)
    put(f"{bucket}/in/a.txt", "Ashby")
    assert call(f"{bucket}/in", f"{bucket}/out") == 1
    assert "taken over" in capsys.readouterr().err
    assert not files.exists(f"{bucket}/out/_SUCCESS")
    assert files.exists(f"{bucket}/out/_ampersand/lock")
