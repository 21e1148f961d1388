"""Train the shipped model: first on everything, varied, and then briefly on the labelled pages alone.

python -m recipe.student DATA WORK
"""

import argparse
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random

from gazetteers.tagger import Gazetteers
from models.crf.labels import Span
from models.entities.config import ModelConfig, read_settings
from models.entities.folder import ModelError, check_model
from models.entities.tagger import Tagger
from models.entities.training import checkpoint
from models.entities.training.data import Example, read_examples
from pipeline.training.conjunctions import fold_classifiers
from pipeline.training.corpus import Enrich, add_evidence
from pipeline.training.entities import train_tagger
from recipe.augment import vary
from recipe.files import write_records
from recipe.forms import write_form
from recipe.names import Names
from transforms.reconcile.officer_spans import mend_officers
from transforms.records.analysis import Analysis
from transforms.records.document import Document
from transforms.records.entity import Entity, reading_order
from transforms.resources import Toolkit


def out_of_fold(data: Path, names: Names, config: ModelConfig) -> Enrich:
    """Features as a run on new documents will have them: from a classifier that never saw the document."""
    documents = [str(data / "announcements/unlabelled/*.jsonl.gz")]
    classifier_for = fold_classifiers(str(data / "conjunctions/train.jsonl.gz"), documents)
    plain, with_register = Gazetteers.load(), Gazetteers.load(organisations=names.listed)

    def enrich(example: Example, analysis: Analysis) -> Analysis:
        random = Random(example.text)
        gazetteers = with_register if random.random() < 0.2 else plain
        kit = Toolkit(gazetteers=gazetteers, classifier=classifier_for(example.id))
        analysis = add_evidence(analysis, config, kit)
        # Some are withheld, so that the model can do without the classifier, and overrule it.
        return replace(
            analysis, conjunctions=tuple(c for c in analysis.conjunctions if random.random() > 0.15)
        )

    return enrich


def mended(example: Example) -> Example:
    """The teacher's labels, with OFFICER spans that obey the label guide."""
    text = example.text
    entities = reading_order(
        Entity(start, end, kind, text[start:end], "", 1.0) for start, end, kind in example.spans
    )
    entities = mend_officers(Analysis(Document(example.id, text=text), entities=entities)).entities
    return replace(
        example, spans=tuple(Span(entity.start, entity.end, entity.type) for entity in entities)
    )


def write(path: Path, examples: Iterable[Example]) -> str:
    write_records(path, ({"id": e.id, "text": e.text, "entities": e.spans} for e in examples))
    return str(path)


def is_finished(folder: Path) -> bool:
    try:
        return bool(check_model(str(folder))) and not (folder / checkpoint.NAME).exists()
    except ModelError:
        return False


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    options = parser.parse_args()
    data, work = options.data, options.work
    gold = read_examples(str(data / "announcements/train.jsonl.gz"))
    silver = [
        mended(example)
        for path in sorted(work.glob("labelled/*.jsonl"))
        for example in read_examples(str(path))
    ]
    names = Names(data / "registers", gold + silver)

    def varied(examples: list[Example], copies: int, forms: int) -> list[Example]:
        return [
            *(vary(e, names) for e in examples * copies),
            *(write_form(names) for _ in range(forms)),
        ]

    broad = write(
        work / "broad.jsonl", [*gold, *silver, *varied(gold, 3, 3000), *varied(silver, 2, 0)]
    )
    narrow = write(
        work / "narrow.jsonl", [*gold, *varied(gold, 2, 700), *varied(silver[::3], 1, 0)]
    )
    config, training = read_settings("announcements")
    dev = str(data / "announcements/dev.jsonl.gz")
    train = partial(
        train_tagger, enrich=out_of_fold(data, names, config), report=partial(print, flush=True)
    )
    if not is_finished(work / "broad"):
        train([broad], dev, work / "broad", (config, training))
    gently = replace(training, epochs=2, rate=training.rate / 6, min_word_count=10**9)
    train(
        [narrow],
        dev,
        work / "student",
        (config, gently),
        init=Tagger.load(str(work / "broad"), "cpu"),
    )


if __name__ == "__main__":
    main()
