"""Compare the paper's choices on GENIA at one small budget, scored on its dev split.

python -m benchmarks.ablations DATA WORK [--seeds N ...] [--optimisers]
"""

import argparse
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import mean

from benchmarks.table import Cells, print_table
from models.entities.config import ModelConfig, TrainingConfig, read_settings
from models.entities.tagger import Tagger
from models.entities.training.scores import Score
from pipeline.training.corpus import Corpus
from pipeline.training.entities import train_tagger
from recipe.files import read_records, write_records

_VARIANTS = (
    ("logsumexp", "innermost"),
    ("max", "innermost"),
    ("naive", "innermost"),
    ("logsumexp", "outermost"),
)
_VARIANT_HEADER = (
    "Potential",
    "Order",
    "Nesting on",
    "Nesting off",
    "Mentions inside another, on",
    "Off",
)
_SCHEDULES = {  # by preset
    "paper": "The paper's: SGD at 0.1, momentum 0.5, batches of 64",
    "paper-code": "Its authors' code: SGD at 0.02, momentum 0.9, batches of 32",
    "genia": "Adam at 0.003, batches of 32",
}

Settings = tuple[ModelConfig, TrainingConfig]
Train = Callable[[str, Settings], list[Tagger]]  # from a trial's name and settings, for each seed


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--seeds", type=int, nargs="+", default=[0, 1, 2])
    parser.add_argument(
        "--optimisers",
        action="store_true",
        help="compare the schedules on the paper's network instead",
    )
    options = parser.parse_args()
    genia = options.data / "corpora/genia"
    quarter, dev = options.work / "quarter.jsonl", str(genia / "dev.jsonl.gz")
    write_records(quarter, read_records(genia / "train.jsonl.gz")[::4])

    def train(name: str, settings: Settings) -> list[Tagger]:
        folders = {seed: options.work / f"{name} {seed}" for seed in options.seeds}
        return [
            train_tagger([str(quarter)], dev, folder, settings, seed=seed, report=lambda _: None)
            for seed, folder in folders.items()
        ]

    if options.optimisers:
        print_table(["Schedule", "Dev F1"], _schedule_rows(train, dev))
    else:
        print_table(_VARIANT_HEADER, _variant_rows(train, dev), text_columns=2)


def _variant_rows(train: Train, dev: str) -> Iterator[Cells]:
    default, training = read_settings("default")
    for potential, order in _VARIANTS:
        config = replace(default, levels=4, retokenise=False, potential=potential, order=order)
        taggers = train(f"{potential}, {order}", (config, replace(training, epochs=5)))
        on = [_score(tagger, dev, nesting=True) for tagger in taggers]
        off = [_score(tagger, dev, nesting=False) for tagger in taggers]
        inner = _f1(on, "inside another"), _f1(off, "inside another")
        yield potential, order, _f1(on, "all"), _f1(off, "all"), *inner


def _schedule_rows(train: Train, dev: str) -> Iterator[Cells]:
    config, _ = read_settings("genia")
    for preset, description in _SCHEDULES.items():
        _, training = read_settings(preset)
        taggers = train(preset, (config, replace(training, epochs=1)))
        yield description, _f1([_score(tagger, dev, nesting=True) for tagger in taggers], "all")


def _f1(runs: Sequence[dict[str, Score]], group: str) -> str:
    """The mean, and of several runs their range."""
    scores = [run[group].f1 for run in runs]
    spread = f" ({min(scores):.1f} to {max(scores):.1f})" if len(scores) > 1 else ""
    return f"{mean(scores):.1f}{spread}"


def _score(tagger: Tagger, dev: str, *, nesting: bool) -> dict[str, Score]:
    config = tagger.network.config
    tagger.network.crf.config = replace(config, nesting=nesting)
    corpus = Corpus.read(dev, config)
    return corpus.score(corpus.predict(tagger), config)


if __name__ == "__main__":
    main()
