"""Whole documents, each with all that is labelled in it, and its issuer's fold."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from models.conjunctions.examples import (
    LabelledCandidate,
    place_in_documents,
    read_candidates,
    source_key,
)
from models.conjunctions.names import Offsets
from models.crf.labels import Span
from pipeline.training.conjunctions import fold_of
from recipe.files import read_records
from recipe.labelled import document_of

FOLDS = 3
_ISSUER_IN_NAME = re.compile(r"(?:\d{4}_)?([a-z\d]+)_(?:\d{9}|8K|asx)")
_TICKER = re.compile(r"\b(?:ASX|AIM|CSE|NASDAQ|Nasdaq|NYSE|OTC\w*|TSX[-V]*) ?: ?([A-Z\d]{2,5})\b")


@dataclass(frozen=True, slots=True)
class LabelledDocument:
    key: str
    text: str
    fold: int
    stretches: list[Offsets] = field(default_factory=list)  # where every name is labelled
    names: dict[Span, str | None] = field(default_factory=dict)
    candidates: list[LabelledCandidate] = field(default_factory=list)


def issuer_fold(key: str, text: str) -> int:
    """The issuer is told by the file's name, or else by the commonest ticker."""
    name = source_key(key)
    if named := _ISSUER_IN_NAME.match(name):
        return fold_of(named[1], FOLDS)
    tickers = Counter(_TICKER.findall(text)).most_common(1)
    return fold_of(tickers[0][0].lower() if tickers else name, FOLDS)


def labelled_documents(data: Path, texts: Mapping[str, str]) -> list[LabelledDocument]:
    """The documents of the training passages and candidates. `texts` are all the whole ones."""
    keys = {text: key for key, text in texts.items()}
    found: dict[str, LabelledDocument] = {}

    def document(text: str, name: str) -> LabelledDocument:
        if text not in found:
            key = keys.get(text, name)
            found[text] = LabelledDocument(key, text, issuer_fold(key, texts.get(key, text)))
        return found[text]

    for passage in read_records(data / "announcements/train_passages.jsonl.gz"):
        own, start = document(texts[document_of(passage)], ""), passage["offset"]
        own.stretches.append((start, start + len(passage["text"])))
        for entity in passage["entities"]:
            span = Span(start + entity["start"], start + entity["end"], entity["type"])
            own.names[span] = entity.get("name")
    candidates = read_candidates(str(data / "conjunctions/train.jsonl.gz"))
    whole = ((source_key(key), text) for key, text in texts.items())
    for candidate in place_in_documents(candidates, whole):
        document(candidate.text, candidate.source).candidates.append(candidate)
    return list(found.values())
