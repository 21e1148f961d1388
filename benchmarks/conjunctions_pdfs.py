"""Score the conjunctions table of a run over whole PDFs against labelled candidates."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from benchmarks.matching import letters, score_counts
from benchmarks.output import Output
from benchmarks.table import Cells, print_table
from models.conjunctions.records import LABELS
from recipe.files import Record

_CONJUNCTIONS = ("and", "AND", "&")
_COPIES = ("right_copy", "left_copy")
_ARTICLE = re.compile(r"^the\s")
_TITLE = re.compile(r"\b(?:dr|messrs|mr|mrs|ms)\b")


class Answer(NamedTuple):
    """What the run says of a candidate. Without a row, it has no class and no right names."""

    candidate: Record
    label: str | None
    names_are_right: bool


def print_pdf_table(candidates: Sequence[Record], output: Output) -> None:
    print_table(["Measure", "Candidates", "Result"], pdf_rows(candidates, output))


def pdf_rows(candidates: Sequence[Record], output: Output) -> Iterator[Cells]:
    answers = [_answer(candidate, output) for candidate in candidates]
    lists = [answer for answer in answers if answer.candidate["kind"] == "list"]
    pairs = [answer for answer in answers if answer.candidate["kind"] != "list"]
    copies = [answer for answer in pairs if answer.candidate["label"] in _COPIES]

    classed_right = [answer.label == answer.candidate["label"] for answer in pairs]
    yield _share("Class accuracy, without lists", classed_right)
    for label in LABELS:
        wanted = Counter(n for n, answer in enumerate(pairs) if answer.candidate["label"] == label)
        found = Counter(n for n, answer in enumerate(pairs) if answer.label == label)
        score = score_counts(wanted, found)
        yield f"F1, `{label}`", score.mentions, f"{score.f1:.1f}"
    yield _share("Every name right, copies", [answer.names_are_right for answer in copies])
    yield _share("Every name right, lists", [answer.names_are_right for answer in lists])


def row_for(candidate: Record, rows: Sequence[Record]) -> Record | None:
    """The row on its page that holds its last conjunction and the word on either side.

    The run's offsets are into another text. Of several such rows, the nearest in length is taken.
    """
    words = candidate["text"][candidate["start"] : candidate["end"]].split()
    last = max(at for at in range(1, len(words) - 1) if words[at] in _CONJUNCTIONS)
    joint, length = letters("".join(words[last - 1 : last + 2])), len(letters("".join(words)))
    on_page = [row for row in rows if row["page"] == candidate["page"]]
    holders = [row for row in on_page if joint in letters(row["text"])]
    return min(holders, key=lambda row: abs(len(letters(row["text"])) - length), default=None)


def _answer(candidate: Record, output: Output) -> Answer:
    row = row_for(candidate, output[candidate["file"]].conjunctions)
    if row is None:
        return Answer(candidate, None, False)
    wanted, found = set(map(_plain, candidate["names"])), set(map(_plain, row["names"]))
    return Answer(candidate, row["label"], found == wanted)


def _plain(name: str) -> str:
    """On purpose not the classifier's own spelling, which is under test."""
    return letters(_TITLE.sub("", _ARTICLE.sub("", name.lower())))


def _share(measure: str, right: Sequence[bool]) -> Cells:
    return measure, len(right), f"{sum(right) / (len(right) or 1):.1%}"
