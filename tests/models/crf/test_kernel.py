import importlib
import os
import sys

import pytest
import torch

from models.crf import scan
from models.crf.layered import FREE, PADDING, ChunkCRF
from models.entities.config import ModelConfig

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
if DEVICE == "cpu":  # before any test runs: Triton reads it at import, which a training causes
    os.environ["TRITON_INTERPRET"] = "1"


@pytest.fixture
def kernel(monkeypatch):
    """The compiled kernel on a GPU; elsewhere the same code in Triton's interpreter."""
    pytest.importorskip("triton")
    monkeypatch.delitem(sys.modules, "models.crf.kernel", raising=False)
    return importlib.import_module("models.crf.kernel")


def problem(types, lengths):
    torch.manual_seed(types)
    crf = ChunkCRF(ModelConfig(types=tuple("ABCDEFGH"[:types]), levels=1, chunk_units=1))
    torch.nn.init.normal_(crf.transition_scores)
    places = torch.where(torch.arange(max(lengths))[:, None] < torch.tensor(lengths), FREE, PADDING)
    noise = 2 * torch.randn(*places.shape, 1 + 4 * types) * (places == FREE)[..., None]
    return (noise + crf.penalties[places, 0]).to(DEVICE), crf.transitions.detach().to(DEVICE)


@pytest.mark.parametrize(("types", "lengths"), [(1, [1]), (2, [5, 1, 9]), (8, [20, 13, 2])])
def test_the_kernel_finds_the_scans_paths(kernel, types, lengths):
    emissions, transitions = problem(types, lengths)
    expected = scan.best_path(emissions, transitions)
    assert kernel.best_path(emissions, transitions).tolist() == expected.tolist()


@pytest.mark.parametrize(("types", "lengths"), [(1, [1]), (2, [5, 1, 9]), (8, [20, 13, 2])])
def test_the_kernel_gives_the_scans_marginals_and_partition(kernel, types, lengths):
    emissions, transitions = problem(types, lengths)
    expected = scan.posteriors(emissions, transitions)
    torch.testing.assert_close(scan.posteriors(emissions, transitions, kernel.sweep), expected)


def test_a_kernel_that_cannot_be_compiled_leaves_the_work_to_torch(kernel, monkeypatch, caplog):
    def fail(*_):
        raise RuntimeError("no C compiler")

    monkeypatch.setattr(kernel, "best_path", fail)
    emissions, transitions = problem(2, [4, 2])
    expected = scan.best_path(emissions, transitions)
    for _ in range(2):
        assert kernel.best_path_or_scan(emissions, transitions).equal(expected)
    assert caplog.text.count("no C compiler") == 1
