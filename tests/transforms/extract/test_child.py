"""The process that parses: its limits, and its life."""

import multiprocessing
import os
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from tests.transforms.extract.pdfs import SAMPLES, handmade, lines, stream
from transforms.extract import child
from transforms.extract.extractor import Extractor
from transforms.extract.settings import ExtractSettings

PDF = lines("Pellmont Cobalt Ltd").pdf


def text_of(extractor, data=PDF):
    [document] = extractor.read("/in/a.pdf", data)
    return document.text or document.failure


def process_of(extractor):
    return extractor._idle[0]._watched


@pytest.fixture
def tesseract(monkeypatch, tmp_path):
    """Put a script in Tesseract's place."""

    def install(script):
        (tmp_path / "tesseract").write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / "tesseract").chmod(0o755)
        monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")

    return install


def test_one_child_reads_many_files_and_text_needs_none():
    with Extractor() as extractor:
        assert next(extractor.read("/in/a.txt", b"Una Pellow")).text == "Una Pellow"
        assert not extractor._idle
        text_of(extractor)
        first = process_of(extractor)
        assert text_of(extractor, b"rubbish").code == "damaged"
        assert process_of(extractor) == first
    assert not first.is_running()


def test_a_hang_in_native_code_costs_one_document():
    # Each form draws the next ten times, so the last is drawn a thousand million times.
    entries = b"/Subtype /Form /BBox [0 0 9 9] /Resources << /XObject << /X %d 0 R >> >>"
    forms = [stream(b"/X Do " * 10, entries % (number + 1)) for number in range(6, 15)]
    endless = handmade(b"/X Do", resources=b"/XObject << /X 6 0 R >>", more=forms)
    with Extractor(ExtractSettings(max_seconds=0.3, max_memory_mb=4000)) as extractor:
        failure = text_of(extractor, endless)
        assert failure.code == "timeout"
        assert "--max_seconds" in failure.message
        extractor.settings = ExtractSettings()
        assert text_of(extractor) == "Pellmont Cobalt Ltd"


def test_a_decompression_bomb_costs_one_document():
    with Extractor(ExtractSettings(max_memory_mb=130)) as extractor:
        failure = text_of(extractor, handmade(b" " * 150_000_000))
        assert failure.code == "too_large"
        assert "--max_memory_mb" in failure.message
        assert text_of(extractor) == "Pellmont Cobalt Ltd"


def test_a_crash_costs_one_document(tesseract):
    tesseract("kill -KILL $PPID")
    with Extractor(ExtractSettings(ocr="force")) as extractor:
        assert "crashed" in text_of(extractor).message
        assert next(extractor.read("/in/a.html", b"<p>Una Pellow")).text == "Una Pellow"


def test_ocr_has_a_time_limit_of_its_own(tesseract):
    tesseract("exec sleep 600")
    with Extractor(ExtractSettings(ocr="force", max_ocr_seconds=0.5)) as extractor:
        assert "--max_ocr_seconds" in text_of(extractor).message


def test_a_broken_tesseract_is_quoted(tesseract):
    tesseract("echo 'Failed loading language' >&2; exit 1")
    with Extractor(ExtractSettings(ocr="force")) as extractor:
        assert "Failed loading language" in text_of(extractor).message


def test_a_child_that_died_while_idle_is_replaced():
    with Extractor() as extractor:
        text_of(extractor)
        extractor._idle[0]._process.kill()
        extractor._idle[0]._process.wait()
        assert text_of(extractor) == "Pellmont Cobalt Ltd"


def test_a_child_that_cannot_start_blames_no_document(monkeypatch):
    monkeypatch.setattr(child, "WORKER", "no_such_module")
    with pytest.raises(RuntimeError, match="no_such_module"):
        text_of(Extractor())


def test_threads_can_share_an_extractor():
    names = ["Una Pellow", "Ivo Brandt"] * 3
    with pickle.loads(pickle.dumps(Extractor())) as extractor, ThreadPoolExecutor(2) as pool:
        assert (
            list(pool.map(lambda pdf: text_of(extractor, pdf), [lines(name).pdf for name in names]))
            == names
        )


def test_a_daemonic_worker_can_extract():
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.apply(text_of, (Extractor(),)) == "Pellmont Cobalt Ltd"


def test_a_busy_child_and_its_tesseract_end_when_the_parent_is_killed(tesseract, tmp_path):
    os.mkfifo(alive := tmp_path / "alive")
    tesseract(f"exec >'{alive}'; echo $PPID; exec sleep 600")
    script = (
        "import sys; from transforms.extract.extractor import Extractor, ExtractSettings\n"
        "list(Extractor(ExtractSettings(ocr='force')).read('a.pdf', open(sys.argv[1], 'rb')))"
    )
    parent = subprocess.Popen(
        [sys.executable, "-c", script, SAMPLES / "board-change.pdf"], cwd=SAMPLES.parent
    )
    with alive.open() as pipe:
        worker = psutil.Process(int(pipe.readline()))
        mapped = " ".join(region.path for region in worker.memory_maps()) if psutil.LINUX else ""
        parent.kill()
        parent.wait()
        assert pipe.read() == ""  # returns once nothing holds the pipe open
    assert not any(library in mapped for library in ("torch", "apache_beam", "pyarrow"))
    psutil.wait_procs([worker], timeout=1)
    assert not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE


def test_a_child_that_is_killed_from_outside_is_given_another_try(tesseract, tmp_path):
    once = f"if mkdir '{tmp_path}/killed'; then kill -KILL $PPID; fi"
    tesseract(f"{once}; echo 'Second try' >&2; exit 1")
    with Extractor(ExtractSettings(ocr="force")) as extractor:
        assert "Second try" in text_of(extractor).message


def test_rows_that_were_read_before_such_a_kill_are_not_given_twice():
    ids = [str(number) for number in range(2000)]
    sink = pa.BufferOutputStream()
    pq.write_table(pa.table({"id": ids, "text": ["word " * 200] * len(ids)}), sink)
    others = set(psutil.Process().children())
    with Extractor() as extractor:
        documents = extractor.read("/in/a.parquet", sink.getvalue().to_pybytes())
        first = next(documents)
        [parser] = set(psutil.Process().children()) - others
        parser.kill()
        assert [document.record_id for document in (first, *documents)] == ids


def test_a_fault_in_a_parser_is_one_internal_failure_with_its_traceback_logged(
    tmp_path, monkeypatch, caplog
):
    (tmp_path / "faulty.py").write_text(
        "import sys\n"
        "from transforms.extract import html, worker\n"
        "html.html_to_text = lambda markup: 1 / 0\n"
        "worker.serve(int(sys.argv[1]))\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(child, "WORKER", "faulty")
    with Extractor() as extractor, caplog.at_level("INFO"):
        [document] = extractor.read("/in/a.html", b"<p>Una Pellow")
        assert text_of(extractor) == "Pellmont Cobalt Ltd"
    assert document.failure.code == "internal"
    assert "--retry_failed" in document.failure.message
    assert "Traceback" in caplog.text
