import importlib
import os
import subprocess
import sys

import pytest
import torch

from models.crf import scan
from models.crf.layered import FREE, PADDING, ChunkCRF
from models.entities.config import ModelConfig

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
if DEVICE == "cpu":  # before any test runs: Triton reads it at import, which a training causes
    os.environ["TRITON_INTERPRET"] = "1"

COMPILE = """
import triton
from triton.backends.compiler import GPUTarget
from triton.compiler import ASTSource

from models.crf.kernel import _sweep, _viterbi

for kernel, pointers in (_viterbi, "*fp32 *fp32 *i8 *i64"), (_sweep, "*fp64 *fp64 *fp64"):
    types = dict(zip(kernel.arg_names, [*pointers.split(), "i32", "i32", "i32", "constexpr"]))
    for capability in 75, 80, 89, 90:
        target = GPUTarget("cuda", capability, 32)
        compiled = triton.compile(ASTSource(kernel, types, {"WIDTH": 64}), target=target)
        print(compiled.asm["cubin"][1:4].decode())
"""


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


def test_both_kernels_compile_for_a_t4_an_a100_an_l4_and_an_h100(tmp_path):
    """The interpreter accepts code that the compiler refuses, so this has a process without it."""
    pytest.importorskip("triton")
    settings = os.environ | {"TRITON_INTERPRET": "0", "TRITON_CACHE_DIR": str(tmp_path)}
    printed = subprocess.check_output([sys.executable, "-c", COMPILE], env=settings, text=True)
    assert printed.split() == ["ELF"] * 8


def test_a_kernel_that_cannot_be_compiled_leaves_the_work_to_torch(kernel, monkeypatch, caplog):
    def fail(*_):
        raise RuntimeError("no C compiler")

    monkeypatch.setattr(kernel, "best_path", fail)
    emissions, transitions = problem(2, [4, 2])
    expected = scan.best_path(emissions, transitions)
    for _ in range(2):
        assert kernel.best_path_or_scan(emissions, transitions).equal(expected)
    assert caplog.text.count("no C compiler") == 1
