"""Carry labels from one reading of a page to another, whose spacing and order of blocks differ."""

from dataclasses import replace
from difflib import SequenceMatcher

from gazetteers.tokens import Gap, tokenize
from models.crf.labels import Span
from models.entities.training.data import Example

_PASSES = 3  # each finds the blocks that had moved past those of the one before


def projected(example: Example, text: str) -> Example | None:
    """The example's labels on `text`. None if a name is lost, since it would teach that it is none.

    An OFFICER whose parts no longer stand together is dropped.
    """
    old, new = tokenize(example.text), tokenize(text)
    moved = _matches(old.words, new.words)
    spans = []
    for span in example.spans:
        places = [moved.get(index, -1) for index in range(*old.covering(span.start, span.end))]
        first, last = places[0], places[-1]
        is_whole = first >= 0 and places == list(range(first, last + 1))
        is_parted = Gap.BLOCK in new.gaps[first + 1 : last + 1].tolist()
        if is_whole and (span.type == "OFFICER" or not is_parted):
            spans.append(Span(new.starts.item(first), new.ends.item(last), span.type))
        elif span.type != "OFFICER":
            return None
    return replace(example, text=text, spans=tuple(spans))


def _matches(old: list[str], new: list[str]) -> dict[int, int]:
    """For each old token that is found again, its new index."""
    moved: dict[int, int] = {}
    for _ in range(_PASSES):
        taken = set(moved.values())
        olds = [index for index in range(len(old)) if index not in moved]
        news = [index for index in range(len(new)) if index not in taken]
        left = SequenceMatcher(None, [old[i] for i in olds], [new[i] for i in news], autojunk=False)
        for at_old, at_new, size in left.get_matching_blocks():
            moved.update(zip(olds[at_old : at_old + size], news[at_new:], strict=False))
    return moved
