"""Train a student: the first on the labelled text, and each later one further, on all text.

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
from recipe.choose import selections, student_folder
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
    examples = {
        "labelled": gold,
        "the teacher's": silver,
        "varied": [vary(example, names) for example in [*gold, *gold, *silver[::2]]],
        "written": [write_form(names) for _ in range(3000)],
    }
    config, training = STUDENT
    enrich, report = out_of_fold(work, texts, names, config), partial(print, flush=True)
    dev = str(folder / "dev.jsonl.gz")
    train = partial(train_tagger, examples, dev, enrich=enrich, report=report)
    if options.first:
        train(student_folder(work, 0), STUDENT)
    else:
        rounds = len(selections(work))
        further = replace(training, epochs=2 + rounds, rate=0.004)
        earlier = Tagger.load(str(student_folder(work, rounds - 1)))
        train(student_folder(work, rounds), (config, further), init=earlier)


def teachers_examples(work: Path) -> list[Example]:
    return [
        replace(example_of(record), elsewhere=record["elsewhere"])
        for path in sorted(work.glob("labelled/*.jsonl"))
        for record in read_records(path)
    ]


if __name__ == "__main__":
    main()
