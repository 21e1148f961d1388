"""Complete the names that borrow words across a conjunction: "John" in "John and Mary Smith".

An entity borrows only words that lie inside a sibling of its own type, so in "ASX and NZX Release"
the ORG stays "ASX".
"""

from collections.abc import Sequence
from dataclasses import replace

from gazetteers.tokens import tidy
from models.conjunctions.names import Offsets, items_of, make_singular
from models.conjunctions.records import Conjunction, Copy
from transforms.reconcile.mentions import Mentions
from transforms.records.entity import Entity


def complete_names(text: str, row: Conjunction, mentions: Mentions) -> None:
    """Rename the entities on either side of each of a candidate's copying conjunctions."""
    if not row.label.endswith("copy"):
        return
    splitting = [join for join in row.joins if join.label != "internal"]
    items, groups = items_of(text, (row.start, row.end), splitting, row.commas)
    for join, group in zip(splitting, groups, strict=True):
        if join.copy and join.label != "external":
            spans = [_without_comma(text, *items[index]) for index in group]
            _lend_start(text, join.copy, spans, mentions)
            _lend_end(text, join.copy, spans, mentions)


def _without_comma(text: str, start: int, end: int) -> Offsets:
    return start, start + len(text[start:end].rstrip().removesuffix(","))


def _lend_start(text: str, copy: Copy, items: Sequence[Offsets], mentions: Mentions) -> None:
    if (cut := copy.start_ends) is None:
        return
    for lender in _named(mentions, cut):
        borrowers = []
        for start, _ in items[1:]:
            sibling = _sibling(mentions, start, lender)
            if sibling and sibling.start == start:
                borrowers.append(sibling)
        if lender.start < cut < lender.end <= items[0][1] and borrowers:
            shared, own = tidy(text[lender.start : cut]), tidy(text[cut : lender.end])
            if copy.singular and copy.end_starts is None:
                shared = make_singular(shared)
            _rename(mentions, lender, f"{shared} {own}")
            for borrower in borrowers:
                _rename(mentions, borrower, f"{shared} {borrower.name}")
            return


def _lend_end(text: str, copy: Copy, items: Sequence[Offsets], mentions: Mentions) -> None:
    if (cut := copy.end_starts) is None:
        return
    for lender in _named(mentions, cut):
        borrowers = []
        for _, end in items[:-1]:
            sibling = _sibling(mentions, end - 1, lender)
            if sibling and end - 1 <= sibling.end <= end:
                borrowers.append(sibling)
        if items[-1][0] <= lender.start < cut < lender.end and borrowers:
            written = tidy(text[cut : lender.end])
            shared = make_singular(written) if copy.singular else written
            _rename(mentions, lender, lender.name.removesuffix(written) + shared)
            for borrower in borrowers:
                _rename(mentions, borrower, f"{borrower.name} {shared}")
            return


def _named(mentions: Mentions, offset: int) -> list[Entity]:
    """The names at an offset, but no ROLE."""
    return [entity for entity in mentions.names_near(offset, offset) if entity.type != "ROLE"]


def _sibling(mentions: Mentions, offset: int, lender: Entity) -> Entity | None:
    """The outermost name of the lender's type at an offset."""
    return next((entity for entity in _named(mentions, offset) if entity.type == lender.type), None)


def _rename(mentions: Mentions, entity: Entity, name: str) -> None:
    mentions.replace(entity, replace(entity, name=name))
