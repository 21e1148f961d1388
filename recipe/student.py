"""Train the shipped model: on everything, varied, and then briefly on mostly the labelled pages.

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
from models.entities.tagger import Tagger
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
    """Features as a new document will have them: from a classifier that never saw it."""
    documents = [str(data / "announcements/unlabelled/*.jsonl.gz")]
    classifier_for = fold_classifiers(str(data / "conjunctions/train.jsonl.gz"), documents)
    plain, with_register = Gazetteers.load(), Gazetteers.load(organisations=names.listed)

    def enrich(example: Example, analysis: Analysis) -> Analysis:
        random = Random(example.text)
        gazetteers = with_register if random.random() < 0.2 else plain
        kit = Toolkit(gazetteers=gazetteers, classifier=classifier_for(example.id))
        analysis = add_evidence(analysis, config, kit)
        # Some are withheld, so that the model can do without the classifier, and overrule it.
        kept = tuple(found for found in analysis.conjunctions if random.random() > 0.15)
        return replace(analysis, conjunctions=kept)

    return enrich


def mended(example: Example) -> Example:
    """The teacher's labels, with OFFICER spans that obey the label guide."""
    text = example.text
    entities = reading_order(
        Entity(start, end, kind, text[start:end], "", 1.0) for start, end, kind in example.spans
    )
    analysis = mend_officers(Analysis(Document(example.id, text=text), entities=entities))
    spans = tuple(Span(entity.start, entity.end, entity.type) for entity in analysis.entities)
    return replace(example, spans=spans)


def write(path: Path, examples: Iterable[Example]) -> str:
    write_records(path, ({"id": e.id, "text": e.text, "entities": e.spans} for e in examples))
    return str(path)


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

    def varied(examples: list[Example], copies: int) -> list[Example]:
        return [vary(example, names) for example in examples * copies]

    def forms(count: int) -> list[Example]:
        return [write_form(names) for _ in range(count)]

    everything = [*gold, *silver, *varied(gold, 3), *forms(3000), *varied(silver, 2)]
    mostly_gold = [*gold, *varied(gold, 2), *forms(700), *varied(silver[::3], 1)]
    broad = write(work / "broad.jsonl", everything)
    narrow = write(work / "narrow.jsonl", mostly_gold)

    config, training = read_settings("announcements")
    dev = str(data / "announcements/dev.jsonl.gz")
    enrich = out_of_fold(data, names, config)
    train = partial(train_tagger, enrich=enrich, report=partial(print, flush=True))
    train([broad], dev, work / "broad", (config, training))
    first = Tagger.load(str(work / "broad"), "cpu")
    gently = replace(training, epochs=2, rate=training.rate / 6, min_word_count=10**9)
    train([narrow], dev, work / "student", (config, gently), init=first)


if __name__ == "__main__":
    main()
