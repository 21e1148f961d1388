"""Models that never saw a third of the issuers, to read those as a new document will be read.

WORK/folds/N holds a conjunction classifier, and in `model` a small tagger.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random

from gazetteers.tagger import Gazetteers
from models.conjunctions.classifier import ConjunctionClassifier
from models.conjunctions.names import Offsets
from models.conjunctions.tagged_text import TaggedText
from models.entities.config import ModelConfig
from models.entities.training.data import Example
from pipeline.training.corpus import Enrich, add_evidence
from pipeline.training.entities import train_tagger
from recipe.augment import vary
from recipe.documents import FOLDS, LabelledDocument, issuer_fold
from recipe.forms import write_form
from recipe.names import Names
from recipe.settings import FOLD
from transforms.recognise import find_entities, nested, passages_of
from transforms.reconcile.repeats import spread_names
from transforms.records.analysis import Analysis
from transforms.records.document import Document
from transforms.resources import Resources, Toolkit
from transforms.segment import segment
from transforms.tag import tag_candidates

_WITH_REGISTER, _WITHHELD = 0.2, 0.15  # shares of the examples, and of their conjunctions


def fold_folder(work: Path, fold: int) -> Path:
    return work / "folds" / str(fold)


def fold_toolkit(work: Path, fold: int) -> Toolkit:
    folder = fold_folder(work, fold)
    return Toolkit(Resources(model=folder / "model", conjunction_model=folder))


def out_of_fold(work: Path, texts: Mapping[str, str], names: Names, config: ModelConfig) -> Enrich:
    """Features as a new document will have them: from a classifier that never saw its issuer."""
    classifiers = [ConjunctionClassifier.load(str(fold_folder(work, n))) for n in range(FOLDS)]
    folds = {key: issuer_fold(key, text) for key, text in texts.items()}
    plain, with_register = Gazetteers.load(), Gazetteers.load(organisations=names.listed)

    def enrich(example: Example, analysis: Analysis) -> Analysis:
        random = Random(example.text)
        gazetteers = with_register if random.random() < _WITH_REGISTER else plain
        kit = Toolkit(gazetteers=gazetteers, classifier=classifiers[folds.get(example.id, 0)])
        analysis = add_evidence(analysis, config, kit)
        # Some are withheld, so that the model can do without the classifier, and overrule it.
        kept = tuple(found for found in analysis.conjunctions if random.random() > _WITHHELD)
        return replace(analysis, conjunctions=kept)

    return enrich


def train_fold_taggers(
    data: Path, work: Path, texts: Mapping[str, str], gold: Sequence[Example]
) -> None:
    dev = str(data / "announcements/dev.jsonl.gz")
    folds = {key: issuer_fold(key, texts.get(key, "")) for key in {each.id for each in gold}}
    for fold in range(FOLDS):
        taught = [example for example in gold if folds[example.id] != fold]
        names = Names(data / "registers", taught)
        examples = {
            "labelled": taught,
            "varied": [vary(example, names) for example in taught],
            "written": [write_form(names) for _ in range(1500)],
        }
        enrich, report = out_of_fold(work, texts, names, FOLD[0]), partial(print, flush=True)
        output = fold_folder(work, fold) / "model"
        train_tagger(examples, dev, output, FOLD, enrich=enrich, report=report)


def read_labelled(document: LabelledDocument, kit: Toolkit) -> Analysis:
    """The document before its conjunctions are settled. Only the labelled parts are read."""
    parts = [*document.stretches, *((each.start, each.end) for each in document.candidates)]
    analysis = segment(Analysis(Document(document.key, text=document.text)))
    analysis = tag_candidates(analysis, kit.gazetteers)
    tokens = analysis.tokens
    tagged = TaggedText(document.text, tokens, analysis.tags)
    stretches = [own for own in tagged.stretches() if _meets(own[0].start, own[-1].end, parts)]
    analysis = replace(analysis, conjunctions=tuple(kit.classifier.read(tagged, stretches)))
    passages = [
        passage
        for passage in passages_of(analysis, kit.tagger.network.config)
        if _meets(tokens.starts[passage.positions[0]], tokens.ends[passage.positions[-1]], parts)
    ]
    [entities] = find_entities([analysis], [passages], kit.tagger)
    return spread_names(replace(analysis, entities=nested(entities)))


def _meets(start: int, end: int, parts: Iterable[Offsets]) -> bool:
    return any(first < end and start < last for first, last in parts)
