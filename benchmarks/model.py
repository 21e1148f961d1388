"""Check and time the model alone, on the CPU and on a GPU if there is one.

    python -m benchmarks.model [--data FILE] [--model DIR]

It needs neither Beam nor a PDF reader. Exits with 1 if the GPU's entities differ from the CPU's.
"""

import argparse
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from importlib.util import find_spec
from pathlib import Path

import torch

from models.crf import scan, tree
from models.entities.passages import Passage
from models.entities.tagger import Tagger
from models.entities.training.data import Example, read_examples
from pipeline.training.corpus import Corpus

_MOST_DIFFERING = 0.001  # of the mentions: rounding can turn a near tie
_TEXT = Path(__file__).with_name("announcement.txt")
_ON_GPU = (  # a name, the algorithm, and whether in half precision
    ("plain torch", "scan", False),
    ("Triton", "auto", False),
    ("Triton, half", "auto", True),
)


def seconds(work: Callable[[], object], device: str, repeats: int = 3) -> float:
    """The best of a few runs, after one to warm up."""
    times = []
    for _ in range(repeats + 1):
        start = time.perf_counter()
        work()
        if device == "cuda":
            torch.cuda.synchronize()
        times.append(time.perf_counter() - start)
    return min(times[1:])


def mentions(tagger: Tagger, passages: Sequence[Passage]) -> set[tuple[object, ...]]:
    return {
        (index, *mention[:3])
        for index, own in enumerate(tagger.predict(passages))
        for mention in own
    }


def time_algorithms(tagger: Tagger, passages: Sequence[Passage], device: str) -> None:
    """One level of one batch, by each algorithm."""
    crf = tagger.network.crf
    with torch.no_grad():
        scores, places = tagger.network(passages[:32])
        emissions, transitions = scores.logsumexp(2) + crf.penalties[places, 0], crf.transitions
    algorithms: dict[str, Callable[[torch.Tensor, torch.Tensor], torch.Tensor]] = {
        "partition, scan": scan.log_partition,
        "partition, tree": tree.log_partition,
        "Viterbi, scan": scan.best_path,
        "Viterbi, tree": tree.best_path,
    }
    if device == "cuda" and find_spec("triton"):
        from models.crf import kernel

        algorithms["partition, Triton"] = partial(scan.log_partition, sweep=kernel.sweep)
        algorithms["Viterbi, Triton"] = kernel.best_path
    for name, algorithm in algorithms.items():
        taken = seconds(partial(algorithm, emissions, transitions), device, 2)
        shape = " x ".join(map(str, emissions.shape))
        print(f"{device:5} {name:22} {1000 * taken:10.1f} ms for {shape}")


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument(
        "--data", help="labelled JSON Lines, whose text is used (default: copies of a sample)"
    )
    parser.add_argument("--model")
    options = parser.parse_args()
    torch.set_num_threads(1)
    cpu = Tagger.load(options.model, "cpu")
    copies = 3000 if torch.cuda.is_available() else 200
    if options.data:
        examples = read_examples(options.data)
    else:
        examples = [Example(1, _TEXT.read_text("utf-8"), ())] * copies
    corpus = Corpus.of("", examples, cpu.network.config)
    passages = [passage for own in corpus.passages for passage in own]
    words = sum(len(example.text.split()) for example in examples)
    expected = mentions(cpu, passages)

    print(f"{words:,} words, {len(expected):,} mentions; word vectors are cached by the warm-up")
    rate = words / seconds(partial(cpu.predict, passages), "cpu")
    print(f"cpu   {'one thread':22} {rate:10,.0f} words a second")
    time_algorithms(cpu, passages, "cpu")
    if not torch.cuda.is_available():
        print("There is no GPU here.")
        return 0

    gpu, agrees = Tagger.load(options.model, "cuda"), True
    print(torch.cuda.get_device_name())
    for name, algorithm, half in _ON_GPU:
        gpu.network.crf.config = replace(gpu.network.config, algorithm=algorithm)
        gpu.half = half
        differing = len(mentions(gpu, passages) ^ expected)
        agrees &= half or differing <= _MOST_DIFFERING * len(expected)
        rate = words / seconds(partial(gpu.predict, passages), "cuda")
        difference = f"{differing} mentions differ from the CPU's"
        print(f"cuda  {name:22} {rate:10,.0f} words a second, {difference}")
    time_algorithms(gpu, passages, "cuda")
    return 0 if agrees else 1


if __name__ == "__main__":
    sys.exit(main())
