"""Train a student: the first on the labelled text, and from it the shipped one on all text.

python -m recipe.student DATA WORK [--first]
"""

import argparse
from dataclasses import replace
from functools import partial
from pathlib import Path

from models.entities.tagger import Tagger
from models.entities.training.data import Example
from pipeline.training.entities import train_tagger
from recipe.augment import vary
from recipe.files import read_records
from recipe.folds import out_of_fold
from recipe.forms import write_form
from recipe.labelled import example_of, gold_examples, whole_texts
from recipe.names import Names
from recipe.settings import STUDENT


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--first", action="store_true", help="without the teacher's labels")
    options = parser.parse_args()
    folder, work = options.data / "announcements", options.work
    texts = whole_texts(folder)
    gold = gold_examples(folder, texts)
    silver = [] if options.first else teachers_examples(work)
    names = Names(options.data / "registers", gold + silver)

    def varied(examples: list[Example]) -> list[Example]:
        return [vary(example, names) for example in examples]

    def forms(count: int) -> list[Example]:
        return [write_form(names) for _ in range(count)]

    config, training = STUDENT
    enrich, report = out_of_fold(work, texts, names, config), partial(print, flush=True)
    train = partial(train_tagger, enrich=enrich, report=report)
    dev = str(folder / "dev.jsonl.gz")
    everything = {
        "labelled": gold,
        "the teacher's": silver,
        "varied": varied([*gold, *gold, *silver]),
        "written": forms(4000),
    }
    if options.first:
        train(everything, dev, work / "first", STUDENT)
        return
    first = Tagger.load(str(work / "first"))
    broad = train(everything, dev, work / "broad", STUDENT, init=first)
    mostly_gold = {
        "labelled": gold,
        "varied": varied([*gold, *silver[::3]]),
        "written": forms(1500),
    }
    gently = replace(training, epochs=1, rate=training.rate / 6, min_word_count=10**9)
    train(mostly_gold, dev, work / "student", (config, gently), init=broad)


def teachers_examples(work: Path) -> list[Example]:
    return [
        replace(example_of(record), elsewhere=record["elsewhere"])
        for path in sorted(work.glob("labelled/*.jsonl"))
        for record in read_records(path)
    ]


if __name__ == "__main__":
    main()
