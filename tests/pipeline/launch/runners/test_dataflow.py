"""Dataflow without an account: nothing here submits a job or looks for credentials."""

import json
import logging
import re
from types import SimpleNamespace

import google.auth
import pytest
from apache_beam.options.pipeline_options import GoogleCloudOptions

from gazetteers import files
from pipeline.launch.options import parse
from pipeline.launch.runners import dataflow, dataflow_options
from pipeline.launch.runners.dataflow import Dataflow, DataflowRunner
from tests.pipeline.jobs import ROOT, call, rows, texts, toy_workers, write_texts
from transforms.store.units import read_unit

CLOUD = "--runner=DataflowRunner --project=demo-project --region=us-central1 --no_auth"
IMAGE = "--sdk_container_image=images.example/ampersand:1"
READY = f"{CLOUD} --temp_location=gs://test/tmp --dry_run=true"


@pytest.fixture(autouse=True)
def no_credentials(monkeypatch, emulator):
    monkeypatch.setattr(
        google.auth, "default", lambda *args, **kwargs: pytest.fail("looked for credentials")
    )


@pytest.fixture
def describe(tmp_path):
    """The job that Beam would send, which it writes to a file in place of sending it."""

    def job(flags):
        offline = f"--dataflow_endpoint=http://localhost:1 --template_location={tmp_path}/job.json"
        folders = f"--temp_location={tmp_path} --staging_location={tmp_path}"
        source = write_texts(tmp_path / "in", a="Ashby")
        assert call(source, tmp_path / "out", *f"{CLOUD} {offline} {folders} {flags}".split()) == 0
        return json.loads((tmp_path / "job.json").read_text())

    return job


def test_worker_gpu_sets_the_accelerator_the_machine_and_the_disk(describe):
    environment = describe(f"{IMAGE} --worker_gpu=nvidia-l4")["environment"]
    [pool] = environment["workerPools"]
    assert (pool["machineType"], pool["diskSizeGb"]) == ("g2-standard-8", 50)
    assert pool["sdkHarnessContainerImages"][0]["containerImage"] == "images.example/ampersand:1"
    assert environment["serviceOptions"] == [
        "worker_accelerator=type:nvidia-l4;count:1;install-nvidia-driver:latest;use_nvidia_mps"
    ]


def test_the_users_machine_wins_and_a_single_process_has_no_mps(describe):
    flags = "--worker_machine_type=g2-standard-16 --experiments=no_use_multiple_sdk_containers"
    environment = describe(f"{IMAGE} --worker_gpu=nvidia-l4 {flags}")["environment"]
    assert environment["workerPools"][0]["machineType"] == "g2-standard-16"
    assert "mps" not in environment["serviceOptions"][0]


def test_a_dry_run_reads_and_writes_nothing(capsys, bucket):
    assert (
        call("gs://test/in", "gs://test/out", *f"{READY} {IMAGE} --worker_gpu=nvidia-l4".split())
        == 0
    )
    assert "g2-standard-8" in capsys.readouterr().out
    assert files.resolve(bucket)[0].find(bucket) == []


def test_all_that_is_missing_is_named_at_once(capsys):
    assert call("here", "gs://test/out", "--runner=DataflowRunner", "--dry_run=true") == 2
    message = capsys.readouterr().err
    for named in (
        "--project",
        "--region",
        "--temp_location",
        "--sdk_container_image",
        "--input here",
    ):
        assert named in message


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (f"{IMAGE} --worker_gpu=l4", "did you mean nvidia-l4?"),
        (
            f"{IMAGE} --worker_gpu=nvidia-l4 --machine_type=n1-standard-4",
            "cannot have an nvidia-l4",
        ),
        (f"{IMAGE} --worker_gpu=nvidia-l4 --machine_type=g2-standard-24", "has several"),
        (f"{IMAGE} --worker_gpu=nvidia-l4 --dataflow_service_options=enable_prime", "Prime"),
        (f"{IMAGE} --worker_gpu=nvidia-l4 --disk_size_gb=25", "too small"),
        (f"{IMAGE} --worker_gpu=nvidia-l4 --device=cpu", "idle"),
        (
            f"{IMAGE} --worker_gpu=nvidia-l4 --resource_hints=accelerator=type:nvidia-l4",
            "both set the accelerator",
        ),
        (
            f"{IMAGE} --worker_gpu=nvidia-l4 --stop_after=extract",
            "give --worker_gpu to the second job",
        ),
        (f"{IMAGE} --device=cuda", "add --worker_gpu"),
        (f"{IMAGE} --register=list.csv", "--register list.csv is not a gs:// path"),
        (f"{IMAGE} --job_name=Not_Valid", "job_name"),
        (f"--setup_file={ROOT}/setup.py --worker_gpu=nvidia-l4", "needs --sdk_container_image"),
        ("--setup_file=missing/setup.py", "does not exist"),
    ],
)
def test_contradictions_are_refused(capsys, flags, message):
    assert call("gs://test/in", "gs://test/out", *f"{READY} {flags}".split()) == 2
    assert message in capsys.readouterr().err


def test_a_job_whose_launcher_has_gone_finishes_its_output_and_unlocks_it(
    bucket, monkeypatch, capsys
):
    submitted = []

    def submit(job, units, options):
        submitted.append((job, [unit.name for unit in units]))
        return SimpleNamespace(run=lambda: SimpleNamespace(has_job=True, job_id=lambda: "42"))

    monkeypatch.setattr(dataflow, "_build", submit)
    for name in ("Ashby", "Corvane", "Dunmore"):
        files.write_whole(f"{bucket}/in/{name}.txt", name.encode(), scratch="")
    flags = f"{CLOUD} {IMAGE} --temp_location=gs://test/tmp --no_wait_until_finish".split()
    flags.append("--unit_documents=1")
    assert call(f"{bucket}/in", f"{bucket}/out", *flags) == 0
    assert call(f"{bucket}/in", f"{bucket}/out", *flags) == 2
    assert "locked by the Dataflow job ampersand-" in capsys.readouterr().err

    [(job, names)] = submitted
    toy_workers(
        SimpleNamespace(job=job, units=[names[2], names[0], names[2]])
    )  # in any order, and with a retry
    assert not files.exists(f"{bucket}/out/_SUCCESS")
    assert not list(read_unit(names[0], run=job.run, extractor=None))  # a retry skips it
    toy_workers(SimpleNamespace(job=job, units=[names[1]]))
    assert files.exists(f"{bucket}/out/_SUCCESS")
    assert texts(f"{bucket}/out") == ["Ashby", "Corvane", "Dunmore"]
    assert call(f"{bucket}/in", f"{bucket}/out", *flags) == 0
    assert (len(submitted), len(rows(f"{bucket}/out", "entities"))) == (1, 3)


def test_rows_are_parsed_by_a_first_job_which_is_always_awaited(bucket, monkeypatch):
    names = []

    def submit(job, units, options):
        names.append(options.view_as(GoogleCloudOptions).job_name)
        orders = SimpleNamespace(job=job, units=[unit.name for unit in units])
        result = SimpleNamespace(has_job=True, job_id=lambda: "42")
        result.wait_until_finish = submit.finish = lambda: toy_workers(orders)
        return SimpleNamespace(run=lambda: result)

    monkeypatch.setattr(dataflow, "_build", submit)
    monkeypatch.setattr(Dataflow, "least_parsed", 1)
    files.write_whole(f"{bucket}/in.jsonl", b'{"text": "Ashby"}\n{"text": "Corvane"}')
    flags = f"{CLOUD} {IMAGE} --temp_location=gs://test/tmp --no_wait_until_finish --job_name=day"
    assert call(f"{bucket}/in.jsonl", f"{bucket}/out", *flags.split()) == 0
    assert names == ["day-rows", "day"]
    assert not files.exists(f"{bucket}/out/_SUCCESS")
    submit.finish()
    assert files.exists(f"{bucket}/out/_SUCCESS")
    assert texts(f"{bucket}/out") == ["Ashby", "Corvane"]


def test_the_image_has_one_version_of_beam():
    [copied] = re.findall(r"ARG BEAM_VERSION=(\S+)", (ROOT / "Dockerfile").read_text())
    assert f"apache-beam=={copied}" in (ROOT / "constraints.txt").read_text().split()
    assert copied == dataflow_options.IMAGE_BEAM
    assert f"FROM python:{dataflow_options.IMAGE_PYTHON}." in (ROOT / "Dockerfile").read_text()


def test_a_launcher_unlike_the_image_is_warned(capsys, monkeypatch):
    monkeypatch.setattr(dataflow_options, "IMAGE_BEAM", "2.1.0")
    assert call("gs://test/in", "gs://test/out", *f"{READY} {IMAGE}".split()) == 0
    assert "Beam 2.1.0. The workers will not start" in capsys.readouterr().err


def test_the_services_warnings_are_shown(caplog):
    call("gs://test/in", "gs://test/out", *f"{READY} {IMAGE}".split())
    caplog.set_level(logging.CRITICAL)
    assert logging.getLogger(DataflowRunner.__module__).isEnabledFor(logging.WARNING)


def test_a_bare_setup_file_is_given_its_folder(monkeypatch):
    monkeypatch.chdir(ROOT)
    options = parse(f"--input=gs://a --output=gs://b {READY} --setup_file=setup.py".split())
    assert dataflow_options.dataflow_flags(options)[-1] == f"--setup_file={ROOT}/setup.py"
