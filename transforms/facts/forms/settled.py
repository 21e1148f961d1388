"""What a document's notices settle of its other facts, in place of what was read from prose."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from transforms.records.analysis import Analysis
from transforms.records.facts import EVENTS, Position, Relation
from transforms.records.notices import Named, Notice

_STATUSES = {"3X": "joins", "3Y": "holds", "3Z": "leaves"}
_SURE = 0.99
_LONGEST_LETTER = 6000  # characters before a notice, in a document that is mainly the notice


def company_of(notices: Sequence[Notice]) -> Named | None:
    """The one company that they are about."""
    companies = {own.company.key: own.company for own in notices if own.company}
    return next(iter(companies.values())) if len(companies) == 1 else None


def kind_of(notices: Sequence[Notice]) -> str | None:
    if not notices or notices[0].start > _LONGEST_LETTER:
        return None
    return "director_interest" if notices[0].is_directors else "substantial_holder"


def with_notices(analysis: Analysis) -> Analysis:
    """A director's notice gives its director a post, and a holder's makes a shareholder.

    Nobody else is the issuer's officer by being named in one, as its signatory is.
    """
    notices, issuer = analysis.notices, analysis.facts.issuer
    stated = {(own.person, own.status): own for own in _directors(analysis)}
    directors = {person for person, _ in stated}

    def notice_at(row: Position | Relation) -> Notice | None:
        return next((own for own in notices if own.start <= row.end and row.start < own.end), None)

    positions = list(stated.values())
    for own in analysis.positions:
        notice = notice_at(own)
        if notice is None:
            is_told = own.person in directors and own.role_class == "director"
            positions += [] if is_told and own.organisation == issuer else [own]
        elif not notice.is_directors and own.status == "holds":
            is_targets = own.organisation == issuer
            positions.append(_without_organisation(own) if is_targets else own)
    relations = [own for own in analysis.relations if not notice_at(own)]
    return replace(
        analysis,
        positions=tuple(sorted(positions, key=lambda own: own.start)),
        relations=tuple(sorted([*relations, *_shareholders(notices)], key=lambda own: own.start)),
    )


def _without_organisation(position: Position) -> Position:
    return replace(
        position, organisation=None, organisation_key=None, organisation_from_issuer=False
    )


def _directors(analysis: Analysis) -> Iterator[Position]:
    facts = analysis.facts
    for notice in analysis.notices:
        person, company = notice.party, notice.company
        if notice.is_directors and person and person.entity_id is not None:
            status = _STATUSES[notice.form]
            yield Position(
                entity_id=person.entity_id,
                person=person.name,
                role="Director",
                organisation=company.name if company else facts.issuer,
                organisation_from_issuer=bool(facts.issuer) and company is None,
                event=EVENTS.get(status),
                status=status,
                role_class="director",
                effective_date=notice.changed_on if status in EVENTS else None,
                confidence=_SURE,
                start=person.start,
                end=person.end,
                person_key=person.key,
                organisation_key=company.key if company else facts.issuer_key,
            )


def _shareholders(notices: Sequence[Notice]) -> Iterator[Relation]:
    for own in (notice.holding for notice in notices):
        if own and own.company and own.percent_after:
            yield Relation(
                relation="shareholder",
                subject=own.holder,
                object=own.company,
                subject_key=own.holder_key,
                object_key=own.company_key,
                value=f"{own.percent_after:g}%",
                amount=None,
                currency=None,
                percent=own.percent_after,
                confidence=own.confidence,
                start=own.start,
                end=own.end,
            )
