"""Compare the paper's choices on GENIA at one small budget, scored on its dev split.

python -m benchmarks.ablations DATA WORK [--seeds N ...] [--optimisers]
"""

import argparse
import time
from dataclasses import replace
from pathlib import Path
from typing import Any

from models.entities.config import read_settings
from pipeline.training.corpus import Corpus
from pipeline.training.entities import train_tagger
from recipe.files import read_records, write_records

_VARIANTS: dict[str, dict[str, Any]] = {
    "logsumexp, innermost": {},
    "max, innermost": {"potential": "max"},
    "naive, innermost": {"potential": "naive"},
    "logsumexp, outermost": {"order": "outermost"},
}
_OPTIMISERS = ("paper", "paper-code", "genia")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--seeds", type=int, nargs="+", default=[0, 1])
    parser.add_argument(
        "--optimisers",
        action="store_true",
        help="compare the schedules on the paper's network instead",
    )
    options = parser.parse_args()
    genia = options.data / "corpora/genia"
    train, dev = options.work / "quarter.jsonl", str(genia / "dev.jsonl.gz")
    write_records(train, read_records(genia / "train.jsonl.gz")[::4])

    if options.optimisers:
        trials = {
            name: (read_settings("genia")[0], replace(read_settings(name)[1], epochs=1))
            for name in _OPTIMISERS
        }
    else:
        config, training = read_settings("default")
        config, training = replace(config, levels=4, retokenise=False), replace(training, epochs=5)
        trials = {
            name: (replace(config, **changes), training) for name, changes in _VARIANTS.items()
        }
    for seed in options.seeds:
        for name, settings in trials.items():
            start = time.process_time()
            tagger = train_tagger(
                [str(train)],
                dev,
                options.work / f"{name} {seed}",
                settings,
                seed=seed,
                report=lambda _: None,
            )
            print(f"{name:22} seed {seed}, {time.process_time() - start:4.0f} s:", end="")
            config = tagger.network.config
            corpus = Corpus.read(dev, config)
            for nesting in (True, False):
                tagger.network.crf.config = replace(config, nesting=nesting)
                scores = corpus.score(corpus.predict(tagger), config)
                every, inner = scores["all"].f1, scores["inside another"].f1
                print(
                    f"  nesting {'on' if nesting else 'off'} F1 {every:.2f} (inner {inner:.2f})",
                    end="",
                )
            print(flush=True)


if __name__ == "__main__":
    main()
