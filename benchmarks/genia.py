"""Train the paper's network on GENIA, without and with a transformer, and score it on test.

    python -m benchmarks.genia DATA WORK

It resumes after a kill.
"""

import argparse
from dataclasses import replace
from pathlib import Path

from benchmarks.table import Cells, print_table
from benchmarks.word_vectors import write_word_vectors
from models.entities.config import read_settings
from models.entities.tagger import Tagger
from pipeline.console import complain
from pipeline.training.corpus import Corpus
from pipeline.training.entities import train_tagger
from recipe.files import read_records

_MODELS = (
    ("Without a transformer", "plain", "genia-long"),
    ("With a transformer", "transformer", "genia-bart"),
)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path, help="for the models, in plain/ and transformer/")
    options = parser.parse_args()
    train, dev, test = (
        str(options.data / f"corpora/genia/{split}.jsonl.gz") for split in ("train", "dev", "test")
    )
    vectors = options.work / "vectors.txt"
    options.work.mkdir(parents=True, exist_ok=True)
    write_word_vectors([record["tokens"] for record in read_records(Path(train))], vectors)
    rows = []
    for label, folder, preset in _MODELS:
        config, training = read_settings(preset)
        settings = config, replace(training, word_vectors=str(vectors))
        tagger = train_tagger([train], dev, options.work / folder, settings, report=complain)
        rows.append(_row(label, tagger, test))
    print_table(["Test split", "Precision", "Recall", "F1"], rows)


def _row(label: str, tagger: Tagger, test: str) -> Cells:
    config = tagger.network.config
    corpus = Corpus.read(test, config)
    score = corpus.score(corpus.predict(tagger), config)["all"]
    return label, f"{score.precision:.2f}", f"{score.recall:.2f}", f"{score.f1:.2f}"


if __name__ == "__main__":
    main()
