from contextlib import nullcontext

import fsspec
import pytest
from gcp_storage_emulator.server import create_server
from hypothesis import settings

from gazetteers import files
from pipeline.launch.runners import standby

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def without_standby():
    """Most runs in this process have toy workers, and each would start to import torch in vain."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(standby, "standing_by", nullcontext)
        yield


@pytest.fixture(scope="session")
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
