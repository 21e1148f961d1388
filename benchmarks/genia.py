"""Train the paper's network on GENIA, without and with a transformer, and score it on test.

    python -m benchmarks.genia DATA WORK

It resumes after a kill.
"""

import argparse
from functools import partial
from pathlib import Path

from benchmarks.table import Cells, print_table
from models.entities.config import read_settings
from models.entities.tagger import Tagger
from pipeline.console import complain
from pipeline.training.corpus import Corpus
from pipeline.training.entities import train_tagger


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path, help="for the models, in plain/ and frozen/")
    options = parser.parse_args()
    train, dev, test = (
        str(options.data / f"corpora/genia/{split}.jsonl.gz") for split in ("train", "dev", "test")
    )
    fit = partial(train_tagger, [train], dev, report=complain)
    plain = fit(options.work / "plain", read_settings("genia"))
    frozen = fit(options.work / "frozen", read_settings("genia-transformer"), init=plain)
    rows = [
        _row("Without a transformer", plain, test),
        _row("With frozen transformer features", frozen, test),
    ]
    print_table(["Test split", "Precision", "Recall", "F1"], rows)


def _row(label: str, tagger: Tagger, test: str) -> Cells:
    config = tagger.network.config
    corpus = Corpus.read(test, config)
    score = corpus.score(corpus.predict(tagger), config)["all"]
    return label, f"{score.precision:.2f}", f"{score.recall:.2f}", f"{score.f1:.2f}"


if __name__ == "__main__":
    main()
