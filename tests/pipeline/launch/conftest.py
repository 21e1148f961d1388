import pytest

from pipeline.launch import launch
from pipeline.launch.runners import direct
from tests.pipeline.jobs import beam_workers, toy_workers


@pytest.fixture(autouse=True)
def without_beam(monkeypatch):
    monkeypatch.setattr(direct, "start_workers", toy_workers)


@pytest.fixture(autouse=True)
def without_linking(monkeypatch):
    """These tests make hundreds of runs. Those in tests/pipeline/link have it."""
    monkeypatch.setattr(launch, "_link", lambda *arguments, **options: [])


@pytest.fixture
def source(tmp_path):
    (tmp_path / "in").mkdir()
    return tmp_path / "in"


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def with_beam(monkeypatch):
    monkeypatch.setattr(direct, "start_workers", beam_workers)
