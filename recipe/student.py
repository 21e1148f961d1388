"""Train the shipped model: on everything, varied, and then briefly on mostly the labelled text.

python -m recipe.student DATA WORK
"""

import argparse
from dataclasses import replace
from functools import partial
from pathlib import Path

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
    options = parser.parse_args()
    folder, work = options.data / "announcements", options.work
    texts = whole_texts(folder)
    gold = gold_examples(folder, texts)
    silver = [
        replace(example_of(record), elsewhere=record["elsewhere"])
        for path in sorted(work.glob("labelled/*.jsonl"))
        for record in read_records(path)
    ]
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
        "written": forms(3000),
    }
    first = train(everything, dev, work / "broad", (config, training))
    mostly_gold = {
        "labelled": gold,
        "varied": varied([*gold, *silver[::5]]),
        "written": forms(1000),
    }
    gently = replace(training, epochs=1, rate=training.rate / 6, min_word_count=10**9)
    train(mostly_gold, dev, work / "student", (config, gently), init=first)


if __name__ == "__main__":
    main()
