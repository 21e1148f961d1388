"""A document's entities while they are reconciled: found by position, and never crossing."""

from collections.abc import Iterable

from transforms.records.entity import Entity, reading_order

_CELL = 64  # characters


class Mentions:
    """Each entity is filed under every stretch of 64 characters that it touches, so a look-up reads only a few."""

    def __init__(self, entities: Iterable[Entity]) -> None:
        self._cells: dict[int, list[Entity]] = {}
        for entity in entities:
            self._file(entity)

    def names_near(self, start: int, end: int) -> list[Entity]:
        """The names that overlap or touch these characters, in reading order. An OFFICER is not a name."""
        return [entity for entity in self._near(start, end) if entity.type != "OFFICER"]

    def across(self, offset: int) -> list[Entity]:
        return [
            entity
            for entity in self.names_near(offset, offset)
            if entity.start <= offset < entity.end
        ]

    def ending_at(self, offset: int) -> list[Entity]:
        """An entity may hold the dot after `offset`, as "U.S." does."""
        return [
            entity for entity in self.names_near(offset, offset) if 0 <= entity.end - offset <= 1
        ]

    def starting_at(self, offset: int) -> list[Entity]:
        return [entity for entity in self.names_near(offset, offset) if entity.start == offset]

    def add(self, entity: Entity) -> bool:
        """Add an entity unless it is empty, or would cross or repeat another."""
        fits = entity.start < entity.end and not any(
            (other.start, other.end) == (entity.start, entity.end)
            or other.start < entity.start < other.end < entity.end
            or entity.start < other.start < entity.end < other.end
            for other in self._near(entity.start, entity.end)
        )
        if fits:
            self._file(entity)
        return fits

    def remove(self, entity: Entity) -> None:
        for cell in _cells(entity.start, entity.end):
            self._cells[cell].remove(entity)

    def replace(self, old: Entity, new: Entity) -> None:
        self.remove(old)
        self._file(new)

    def in_order(self) -> tuple[Entity, ...]:
        return reading_order(
            e for cell, filed in self._cells.items() for e in filed if e.start // _CELL == cell
        )

    def _file(self, entity: Entity) -> None:
        for cell in _cells(entity.start, entity.end):
            self._cells.setdefault(cell, []).append(entity)

    def _near(self, start: int, end: int) -> tuple[Entity, ...]:
        filed = {
            id(entity): entity
            for cell in _cells(start, end)
            for entity in self._cells.get(cell, ())
        }
        return reading_order(
            entity for entity in filed.values() if entity.start <= end and start <= entity.end
        )


def _cells(start: int, end: int) -> range:
    return range(start // _CELL, end // _CELL + 1)
