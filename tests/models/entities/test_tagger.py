import re
from contextlib import nullcontext
from dataclasses import replace

import pytest
import torch
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves

from models import device
from models.device import pick_device
from models.entities import words
from models.entities.tagger import Tagger
from pipeline.training.corpus import Corpus
from recipe.forms import parse

TEXTS = [
    "Bank of Zembla Chairman Ida Quill met Tobias Wren in Perth.",
    "Vorley Gold Limited",
    "The board of Ostrel Mining Pty Ltd, which holds the Dunmarra Gold Project in "
    "Western Australia, has resigned.",
    "For details, contact:\nNoor Haddam\nCompany Secretary",
]
needs_gpu = pytest.mark.skipif(not torch.cuda.is_available(), reason="no GPU")


@pytest.fixture
def tagger():
    return Tagger.load(device="cpu")


@pytest.fixture
def passages(tagger):
    corpus = Corpus.of("", [parse(text) for text in TEXTS], tagger.network.config)
    return [own[0] for own in corpus.passages]


def spans(mentions):
    return [[mention[:3] for mention in own] for own in mentions]


def confidences(mentions):
    return [mention.confidence for own in mentions for mention in own]


def assert_same(found, expected, tolerance=1e-4):
    assert any(expected)
    assert spans(found) == spans(expected)
    assert confidences(found) == pytest.approx(confidences(expected), abs=tolerance)


def test_mentions_do_not_depend_on_what_shares_the_batch_or_came_before(
    tagger, passages, monkeypatch
):
    together = Tagger.load(device="cpu").predict(passages)
    assert_same([tagger.predict([passage])[0] for passage in passages], together)
    monkeypatch.setattr(words, "_CACHED_WORDS", 12)
    assert_same([tagger.predict([passage])[0] for passage in passages], together)


def test_running_out_of_memory_halves_the_batch_and_goes_on(tagger, passages, monkeypatch):
    expected, decode, sizes = tagger.predict(passages * 2), tagger.decode, []

    def cramped(batch):
        sizes.append(len(batch))
        if len(batch) > 2:
            raise torch.OutOfMemoryError
        return decode(batch)

    monkeypatch.setattr(tagger, "decode", cramped)
    assert_same(tagger.predict(passages * 2), expected)
    assert sizes[0] == 8

    monkeypatch.setattr(tagger, "decode", lambda batch: sizes.append(len(batch)) or decode(batch))
    for _ in range(4):
        tagger.predict(passages * 2)
    assert sizes[-1] == 8  # once there is room again


@pytest.mark.parametrize(("distortion", "expected"), [(1, True), (0, False)])
def test_half_precision_is_kept_only_if_a_trial_gives_the_same_mentions(
    tagger, passages, distortion, expected
):
    forward = tagger.network.forward

    def simulated(batch, half):
        scores, places = forward(batch)
        return scores * (distortion if half else 1), places

    tagger.half, tagger.network.forward = None, simulated
    tagger.decode(passages)
    assert tagger.half is None  # too few tokens to tell
    tagger.decode(passages * 100)
    assert tagger.half is expected


def test_decoding_reads_from_the_device_once_a_level(tagger, passages):
    reading_tags = {torch.Tag.data_dependent_output, torch.Tag.dynamic_output_shape}

    class Waits(TorchDispatchMode):
        count = 0

        def __torch_dispatch__(self, operation, types, args=(), kwargs=None):
            # Indexing is tagged for the sake of masks, but our indices are integers.
            if reading_tags & set(operation.tags) and operation is not torch.ops.aten.index.Tensor:
                self.count += 1
            return operation(*args, **kwargs or {})

    with torch.no_grad():
        inputs = tagger.network(passages)
        with Waits() as waits:
            levels = tagger.network.crf.decode(*inputs)
    assert waits.count == min(len(levels) + 1, tagger.network.config.levels)


def test_cuda_without_a_gpu_fails_and_auto_takes_the_cpu(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    assert pick_device("auto").type == "cpu"
    with pytest.raises(ValueError, match="needs a GPU"):
        pick_device("cuda")


def test_a_gpu_that_is_too_old_for_torch_is_named_and_not_used(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch.cuda, "get_device_capability", lambda: (7, 0))
    monkeypatch.setattr(torch.cuda, "get_device_name", lambda: "V100")
    monkeypatch.setattr(torch.cuda, "get_arch_list", lambda: ["sm_75", "sm_100", "compute_120"])
    monkeypatch.setattr(device.shutil, "which", lambda program: program)
    assert re.match("CPU, since .* too new for the V100", device.name_of(pick_device("auto")))
    with pytest.raises(ValueError, match=r"CUDA 12\.6"):
        pick_device("cuda")


def test_bfloat16_finds_what_full_precision_finds(tagger, passages):
    full, half = (replace(tagger, half=half).predict(passages) for half in (False, True))
    assert_same(half, full, tolerance=0.02)


class OnOneDevice(TorchDispatchMode):
    """Refuses what a GPU would: an operation on tensors of two devices, scalars apart."""

    def __torch_dispatch__(self, function, types, args=(), kwargs=None):
        tensors = [leaf for leaf in tree_leaves([args, kwargs]) if torch.is_tensor(leaf)]
        assert len({tensor.device for tensor in tensors if tensor.dim()}) <= 1, function
        if function is torch.ops.aten.nonzero.default:  # which would need the values
            return args[0].long()[:, None]
        return function(*args, **kwargs or {})


@pytest.mark.parametrize("algorithm", ["scan", "tree"])
def test_tagging_and_training_keep_to_the_models_device(tagger, passages, algorithm, monkeypatch):
    """Torch's "meta" device, which holds shapes and no values, stands in for a GPU."""
    network, tagger.half = tagger.network.to("meta"), False
    network.crf.config = replace(network.config, algorithm=algorithm)
    monkeypatch.setattr(torch, "autocast", lambda *_, **__: nullcontext())
    with OnOneDevice():
        assert [level.probabilities.is_meta for level in tagger.decode(passages)] == [True] * 4
        scores, places = network.train()(passages)
        network.crf.loss(scores, places, places.expand(4, -1, -1)).backward()
    assert all(weight.grad.is_meta for weight in network.parameters())


@needs_gpu
def test_a_gpu_finds_what_the_cpu_finds(tagger, passages):
    gpu = Tagger.load(device="cuda")
    for _ in range(2):  # the second time in half precision, if the trial allowed it
        assert_same(gpu.predict(passages * 100), tagger.predict(passages * 100), tolerance=0.02)
