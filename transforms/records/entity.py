"""Mentions, and how they nest."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Entity:
    """One mention.

    Its id is its index among its document's entities, which are kept in `reading_order`.
    """

    start: int
    end: int
    type: str
    text: str
    name: str
    confidence: float
    canonical_name: str | None = None
    name_key: str | None = None
    register_code: str | None = None


def reading_order(entities: Iterable[Entity]) -> tuple[Entity, ...]:
    """Sort entities by their start, each before those inside it."""
    return tuple(sorted(entities, key=lambda entity: (entity.start, -entity.end)))


def parents(entities: Sequence[Entity]) -> list[int | None]:
    """For entities in reading order, the id of the smallest one around each."""
    around: list[int] = []
    found: list[int | None] = []
    for index, entity in enumerate(entities):
        while around and entities[around[-1]].end < entity.end:
            around.pop()
        found.append(around[-1] if around else None)
        around.append(index)
    return found


def is_whole_officer(officer: Entity, parts: Sequence[Entity]) -> bool:
    """Whether the entities directly inside an OFFICER are one person and positions, end to end."""
    types = [part.type for part in parts]
    fits = bool(parts) and parts[0].start == officer.start and parts[-1].end == officer.end
    return fits and types.count("PER") == 1 and "ROLE" in types
