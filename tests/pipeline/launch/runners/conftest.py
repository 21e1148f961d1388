import fsspec
import pytest
from gcp_storage_emulator.server import create_server

from gazetteers import files
from pipeline.launch.runners import direct
from tests.pipeline.jobs import announcements, beam_workers, call, contents


@pytest.fixture(scope="package")
def notices(tmp_path_factory):
    return announcements(tmp_path_factory.mktemp("notices"), 80)


@pytest.fixture(scope="package")
def expected(notices, tmp_path_factory):
    """The rows of an undisturbed run with one worker."""
    out = tmp_path_factory.mktemp("expected")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(direct, "start_workers", beam_workers)
        assert call(notices, out) == 0
    found = contents(out)
    assert len(found["entities"]) > len(found["documents"]) == 80
    return found


@pytest.fixture(scope="package")
def emulator():
    """Cloud Storage on the loopback interface, reached without credentials."""
    with (
        create_server("127.0.0.1", 0, in_memory=True, default_bucket="test") as server,
        pytest.MonkeyPatch.context() as patch,
    ):
        patch.setenv("STORAGE_EMULATOR_HOST", f"http://127.0.0.1:{server._api._httpd.server_port}")
        files.prepare_emulator()
        assert fsspec.config.conf["gs"]["token"] == "anon"
        yield server


@pytest.fixture
def bucket(emulator):
    emulator.wipe(keep_buckets=True)
    return "gs://test"
