import pytest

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
