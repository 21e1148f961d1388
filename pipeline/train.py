"""Train a tagger, a conjunction classifier or a facts model on your own labelled data."""

import argparse
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from gazetteers.files import StorageError
from models.entities.config import named_settings, read_settings
from pipeline.console import complain, say


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="python -m pipeline.train", description=__doc__, allow_abbrev=False
    )
    add = parser.add_argument
    add(
        "--train",
        metavar="FILE",
        action="append",
        help="JSON Lines or CoNLL columns; may be repeated",
    )
    add(
        "--dev",
        metavar="FILE",
        help="held-out data, which chooses the epoch and calibrates confidences",
    )
    add(
        "--output",
        metavar="DIR",
        required=True,
        help="the model folder; the same command resumes there",
    )
    add(
        "--epochs",
        metavar="N",
        type=int,
        help="default: the settings', or chosen by the size of the data",
    )
    add(
        "--config",
        metavar="NAME_OR_FILE",
        default="default",
        help="a preset, or a TOML or JSON file of settings",
    )
    add(
        "--init",
        metavar="MODEL",
        help="start from this model folder, or from the shipped model with 'default'",
    )
    add(
        "--word_vectors",
        metavar="FILE",
        help="start the word table from a GloVe or word2vec text file",
    )
    add("--overwrite", action="store_true", help="replace a finished model in the output folder")
    add("--seed", type=int, default=0)
    add("--device", choices=("auto", "cpu", "cuda"), default="auto")
    add(
        "--conjunctions",
        metavar="FILE",
        help="train the conjunction classifier on this file instead",
    )
    add(
        "--documents",
        metavar="FILE",
        action="append",
        default=[],
        help="with --conjunctions: the whole documents",
    )
    add(
        "--facts",
        metavar="FILE",
        action="append",
        help="train the facts model further on this file instead; may be repeated",
    )
    options = parser.parse_args(argv)
    if options.facts and (options.train or options.conjunctions):
        parser.error("--facts trains the facts model alone; give the others commands of their own")
    if options.facts and (options.word_vectors or options.config != "default"):
        parser.error("--config and --word_vectors are the tagger's, and do not go with --facts")
    if options.conjunctions and (options.train or options.dev):
        parser.error(
            "--conjunctions trains the classifier alone; give --train a command of its own"
        )
    if not (options.conjunctions or options.facts or (options.train and options.dev)):
        parser.error("give --train and --dev, or --conjunctions, or --facts")
    if (options.epochs is not None and options.epochs < 1) or options.seed < 0:
        parser.error("--epochs must be 1 or more, and --seed 0 or more")
    if "://" in options.output:
        parser.error("--output must be a local folder; copy the model to Cloud Storage afterwards")

    try:
        if options.facts:
            _train_facts(options)
        elif options.conjunctions:
            _train_conjunctions(options)
        else:
            _train_tagger(options)
    except (ValueError, OSError, StorageError, FloatingPointError) as error:
        complain(f"error: {error}")
        return 1 if isinstance(error, FloatingPointError) else 2
    except KeyboardInterrupt:
        resumes = " The same command resumes from the last checkpoint." if options.train else ""
        complain(f"\nInterrupted.{resumes}")
        return 130
    return 0


def _train_tagger(options: argparse.Namespace) -> None:
    config, training = read_settings(options.config)
    training = replace(
        training,
        epochs=options.epochs or training.epochs,
        word_vectors=options.word_vectors or training.word_vectors,
    )

    from models.entities.tagger import Tagger
    from pipeline.training.entities import train_tagger

    if options.init and training.word_vectors:
        raise ValueError("--init brings its own word table, so it cannot be used with word vectors")
    if options.init and Path(options.init).resolve() == Path(options.output).resolve():
        raise ValueError(
            "--output must differ from --init, which a resumed training needs unchanged"
        )
    init = None
    if options.init:
        init = Tagger.load(None if options.init == "default" else options.init, "cpu")
    train_tagger(
        options.train,
        options.dev,
        Path(options.output),
        (config, training),
        init=init,
        named=named_settings(options.config),
        overwrite=options.overwrite,
        seed=options.seed,
        device=options.device,
        report=say,
    )


def _train_conjunctions(options: argparse.Namespace) -> None:
    from pipeline.training.conjunctions import train_conjunctions

    train_conjunctions(
        options.conjunctions, options.output, documents=options.documents, seed=options.seed
    )


def _train_facts(options: argparse.Namespace) -> None:
    from pipeline.training.facts.training import train_facts

    train_facts(
        options.facts,
        options.dev,
        Path(options.output),
        init=None if options.init == "default" else options.init,
        epochs=options.epochs,
        overwrite=options.overwrite,
        seed=options.seed,
        report=say,
    )


if __name__ == "__main__":
    sys.exit(main())
