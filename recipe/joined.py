"""Labelled candidates from labelled names: spans and completed names give a conjunction's class."""

import re
from collections.abc import Iterator

from models.conjunctions.examples import LabelledCandidate
from models.conjunctions.loan_lessons import Names
from models.conjunctions.records import Label
from models.crf.labels import Span
from recipe.documents import LabelledDocument

CONJUNCTION = re.compile(r"(?i)(?<=\s)(?:and|&)(?=\s)")
_BETWEEN = re.compile(r"(?i)\.?,?\s+(?:and|&)\s+(?:the\s+)?")
_COMMA = re.compile(r",\s+")
_CAPITALISED_BEFORE = re.compile(r"[A-Z][\w’']*(?: of)?[ \n]\Z")
_CAPITALISED_AFTER = re.compile(r"(?:[’']s)?(?: of)?[ \n][A-Z]")


def all_candidates(document: LabelledDocument) -> list[LabelledCandidate]:
    """Those that were labelled as candidates, and elsewhere those that the names give."""
    labelled = document.candidates
    return labelled + [
        found
        for found in candidates_among(document.text, document.names, document.key)
        if not any(own.start < found.end and found.start < own.end for own in labelled)
    ]


def candidates_among(text: str, names: Names, source: str) -> Iterator[LabelledCandidate]:
    """Each name or list of names with a conjunction, unless words beside it might be shared."""
    for chain in _chains(text, _outermost(names)):
        start, end = chain[0].start, chain[-1].end
        while len(chain) > 1 and not CONJUNCTION.search(text, chain[-2].end - 1, end):
            chain.pop()
            end = chain[-1].end
        if not CONJUNCTION.search(text, start, end):
            continue
        written = [" ".join(text[span.start : span.end].split()) for span in chain]
        whole = [names[span] or own for span, own in zip(chain, written, strict=True)]
        label = _label(written, whole)
        if label != "external" or chain[0].type == "ROLE" or _stands_alone(text, start, end):
            yield LabelledCandidate(text, start, end, label, tuple(whole), source)


def _outermost(names: Names) -> Iterator[Span]:
    """Without a ROLE around a name, whose parts a candidate's class would complete."""
    spans = sorted((span for span in names if span.type != "OFFICER"), key=_reading_order)
    end = 0
    for span, following in zip(spans, [*spans[1:], None], strict=False):
        holds_one = following is not None and following.start < span.end
        if span.start >= end and not (span.type == "ROLE" and holds_one):
            end = span.end
            yield span


def _reading_order(span: Span) -> tuple[int, int]:
    return span.start, -span.end


def _chains(text: str, spans: Iterator[Span]) -> Iterator[list[Span]]:
    chain: list[Span] = []
    for span in spans:
        if chain and not _goes_on(text, chain[-1], span):
            yield chain
            chain = []
        chain.append(span)
    if chain:
        yield chain


def _goes_on(text: str, before: Span, span: Span) -> bool:
    if before.type == span.type and _COMMA.fullmatch(text, before.end, span.start):
        return True
    are_alike = (before.type == "ROLE") == (span.type == "ROLE")
    return are_alike and bool(_BETWEEN.fullmatch(text, before.end, span.start))


def _label(written: list[str], whole: list[str]) -> Label:
    if len(written) == 1:
        return "internal"
    if whole == written:
        return "external"
    pairs = zip(written[:-1], whole, strict=False)
    gains_an_end = any(name.startswith(f"{own} ") for own, name in pairs)
    return "right_copy" if gains_an_end else "left_copy"


def _stands_alone(text: str, start: int, end: int) -> bool:
    before = _CAPITALISED_BEFORE.search(text, max(0, start - 30), start)
    return not before and not _CAPITALISED_AFTER.match(text, end)
