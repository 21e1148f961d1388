"""Complete the names of entities that borrow words across a conjunction: "John" in "John and Mary Smith".

An entity borrows only words that lie inside a sibling of its own type, so in "ASX and NZX Release" the ORG stays "ASX".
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
            spans = [
                (start, start + len(text[start:end].rstrip().removesuffix(",")))
                for start, end in items[group[0] : group[-1] + 1]
            ]
            _lend_start(text, join.copy, spans, mentions)
            _lend_end(text, join.copy, spans, mentions)


def _lend_start(text: str, copy: Copy, items: Sequence[Offsets], mentions: Mentions) -> None:
    if (cut := copy.start_ends) is None:
        return
    for lender in _named(mentions, cut):
        borrowers = [
            e for start, _ in items[1:] for e in _named(mentions, start, lender) if e.start == start
        ]
        if lender.start < cut < lender.end <= items[0][1] and borrowers:
            shared = tidy(text[lender.start : cut])
            shared = make_singular(shared) if copy.singular and copy.end_starts is None else shared
            mentions.replace(
                lender, replace(lender, name=f"{shared} {tidy(text[cut : lender.end])}")
            )
            for borrower in borrowers:
                mentions.replace(borrower, replace(borrower, name=f"{shared} {borrower.name}"))
            return


def _lend_end(text: str, copy: Copy, items: Sequence[Offsets], mentions: Mentions) -> None:
    if (cut := copy.end_starts) is None:
        return
    for lender in _named(mentions, cut):
        borrowers = [
            e
            for _, end in items[:-1]
            for e in _named(mentions, end - 1, lender)
            if end - 1 <= e.end <= end
        ]
        if items[-1][0] <= lender.start < cut < lender.end and borrowers:
            written = tidy(text[cut : lender.end])
            shared = make_singular(written) if copy.singular else written
            mentions.replace(
                lender, replace(lender, name=lender.name.removesuffix(written) + shared)
            )
            for borrower in borrowers:
                mentions.replace(borrower, replace(borrower, name=f"{borrower.name} {shared}"))
            return


def _named(mentions: Mentions, offset: int, sibling: Entity | None = None) -> list[Entity]:
    """The names at an offset, but no ROLE; or the outermost one there of a sibling's type."""
    found = [entity for entity in mentions.names_near(offset, offset) if entity.type != "ROLE"]
    return (
        found
        if sibling is None
        else [entity for entity in found if entity.type == sibling.type][:1]
    )
