"""Score what users see of a conjunction: the names of the entities that hold it or stand by it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from benchmarks.matching import letters, score_counts
from benchmarks.output import Output
from benchmarks.table import Cells
from models.conjunctions.lessons import labels_by_offset
from models.conjunctions.loan_lessons import Names
from models.conjunctions.tagged_text import TaggedText
from models.crf.labels import Span
from recipe.documents import FOLDS, LabelledDocument
from recipe.files import Record
from recipe.folds import fold_toolkit, read_labelled
from recipe.joined import CONJUNCTION
from transforms.reconcile.step import reconcile

KINDS = ("Inside one name", "Between whole names", "Between names that share words")
_LEADS_UP = re.compile(r"[\s,.™®]*")
_LEADS_ON = re.compile(r"(?i)(?:and|&)\s*(?:the\s+|(?:dr|mr|mrs|ms)\.?\s*)?")


@dataclass(slots=True)
class Tally:
    right: defaultdict[str, list[bool]] = field(default_factory=lambda: defaultdict(list))
    # The completed names that are labelled, and those found.
    wanted: Counter[tuple[str, int, str]] = field(default_factory=Counter)
    found: Counter[tuple[str, int, str]] = field(default_factory=Counter)

    def add(self, key: str, text: str, offsets: Iterable[int], wanted: Names, found: Names) -> None:
        """One stretch of text whose names are all labelled, and the conjunctions to judge in it."""
        labelled, given = _spelled(text, wanted), _spelled(text, found)
        completed = _completed(text, labelled)
        self.wanted.update((key, span.start, labelled[span]) for span in completed)
        self.found.update((key, span.start, given[span]) for span in _completed(text, given))
        for at in offsets:
            if truth := names_at(text, at, labelled):
                is_inside = any(span.start < at < span.end for span in truth)
                kind = KINDS[2] if completed.intersection(truth) else KINDS[not is_inside]
                answer = {given[span] for span in names_at(text, at, given)}
                self.right[kind].append(answer == {labelled[span] for span in truth})

    def rows(self) -> Iterator[Cells]:
        every = [hit for hits in self.right.values() for hit in hits]
        for kind, hits in (*((kind, self.right[kind]) for kind in KINDS), ("All", every)):
            yield kind, f"{len(hits):,}", f"{sum(hits) / (len(hits) or 1):.1%}"
        score = score_counts(self.wanted, self.found)
        yield "Completed names: precision", self.found.total(), f"{score.precision:.1f}%"
        yield "Completed names: recall", self.wanted.total(), f"{score.recall:.1f}%"


def names_at(text: str, at: int, spans: Iterable[Span]) -> list[Span]:
    """The name that holds a conjunction, or else those on either side; and any person beside it."""
    names = [span for span in spans if span.type not in ("ROLE", "OFFICER")]
    across = [span for span in names if span.start <= at < span.end]
    left = [span for span in names if span.end <= at and _LEADS_UP.fullmatch(text, span.end, at)]
    right = [
        span for span in names if at < span.start and _LEADS_ON.fullmatch(text, at, span.start)
    ]
    groups = [across] if across else [left, right]
    longest = [max(group, key=lambda span: span.end - span.start) for group in groups if group]
    return [*longest, *(span for span in left + right if span.type == "PER")]


def tally_run(records: Sequence[Record], output: Output) -> Tally:
    """Of a run that read these records."""
    tally = Tally()
    for record in records:
        rows = output[record["id"]].entities
        found = {Span(row["start_char"], row["end_char"], row["type"]): row["name"] for row in rows}
        wanted = {Span(e["start"], e["end"], e["type"]): e.get("name") for e in record["entities"]}
        found_there = _within(found, *record["labelled"])
        tally.add(record["id"], record["text"], [record["at"]], wanted, found_there)
    return tally


def tally_folds(documents: Sequence[LabelledDocument], work: Path) -> tuple[Tally, list[bool]]:
    """Each fold as read by models that never saw it; and whether each labelled class is right."""
    tally, classes = Tally(), []
    for fold in range(FOLDS):
        kit = fold_toolkit(work, fold)
        for document in (each for each in documents if each.fold == fold):
            text, analysis = document.text, reconcile(read_labelled(document, kit), kit.reconciler)
            found = {Span(e.start, e.end, e.type): e.name for e in analysis.entities}
            for stretch in document.stretches:
                offsets = [match.start() for match in CONJUNCTION.finditer(text, *stretch)]
                wanted = _within(document.names, *stretch)
                tally.add(document.key, text, offsets, wanted, _within(found, *stretch))
            if document.candidates:
                stretches = TaggedText(text, analysis.tokens, analysis.tags).stretches()
                given = {j.offset: j.label for row in analysis.conjunctions for j in row.joins}
                labels = labels_by_offset(document.candidates, stretches)
                classes += [given.get(at) == label for at, label in labels.items()]
    return tally, classes


def _within(names: Names, start: int, end: int) -> Names:
    return {span: name for span, name in names.items() if start <= span.start and span.end <= end}


def _spelled(text: str, names: Names) -> dict[Span, str]:
    return {span: _plain(name or text[span.start : span.end]) for span, name in names.items()}


def _completed(text: str, names: Mapping[Span, str]) -> set[Span]:
    return {span for span, name in names.items() if name != _plain(text[span.start : span.end])}


def _plain(name: str) -> str:
    return letters(re.sub("[™®]", "", name)).lower()
