"""With a stand-in for nvidia-smi."""

import os

import pytest

from pipeline.launch.options import parse
from pipeline.launch.runners import direct, gpus


@pytest.fixture(autouse=True)
def two_gpus(tmp_path, monkeypatch):
    program = tmp_path / "nvidia-smi"
    program.write_text("#!/bin/sh\necho '0, GPU-a, 7000'\necho '1, GPU-b, 3500'\n")
    program.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    monkeypatch.delenv("CUDA_VISIBLE_DEVICES", raising=False)
    monkeypatch.setattr(gpus, "version", lambda package: "2.13.0")
    monkeypatch.setattr(direct, "cpu_count", lambda: 16)
    monkeypatch.setattr(direct, "_memory_bytes", lambda: 64e9)


def runner(*flags):
    return direct.Direct(parse(["--input=in", "--output=out", *flags]))


def test_workers_are_as_many_as_the_gpus_hold_and_take_them_in_turn():
    assert gpus.share_out(gpus.find_gpus()) == ["GPU-a", "GPU-b", "GPU-a"]
    assert (runner().workers, runner().has_gpu) == (3, True)
    assert (runner("--device=cpu").workers, runner("--device=cpu").has_gpu) == (16, False)


@pytest.mark.parametrize(("visible", "found"), [("1", ["GPU-b"]), ("GPU-a", ["GPU-a"]), ("", [])])
def test_only_visible_gpus_count(monkeypatch, visible, found):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", visible)
    assert [gpu.uuid for gpu in gpus.find_gpus()] == found


def test_a_torch_for_cpus_has_no_gpu(monkeypatch):
    monkeypatch.setattr(gpus, "version", lambda package: "2.13.0+cpu")
    assert not runner().has_gpu
