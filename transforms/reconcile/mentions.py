"""A document's entities while they are reconciled: found by position, and never crossing."""

from collections.abc import Iterable

from transforms.records.entity import Entity, reading_order

_CELL = 64  # characters


class Mentions:
    """Each entity is filed under every cell of text that it touches, so a look-up reads few."""

    def __init__(self, entities: Iterable[Entity]) -> None:
        self._cells: dict[int, list[Entity]] = {}
        for entity in entities:
            self._file(entity)

    def names_near(self, start: int, end: int) -> list[Entity]:
        """The names that overlap or touch these characters, in reading order. No OFFICER is one."""
        return [entity for entity in self._near(start, end) if entity.type != "OFFICER"]

    def across(self, offset: int) -> list[Entity]:
        near = self.names_near(offset, offset)
        return [entity for entity in near if entity.start <= offset < entity.end]

    def ending_at(self, offset: int) -> list[Entity]:
        """An entity may hold the dot after `offset`, as "U.S." does."""
        near = self.names_near(offset, offset)
        return [entity for entity in near if 0 <= entity.end - offset <= 1]

    def starting_at(self, offset: int) -> list[Entity]:
        return [entity for entity in self.names_near(offset, offset) if entity.start == offset]

    def add(self, entity: Entity) -> bool:
        """Add an entity unless it is empty, or would cross or repeat another."""
        if entity.start >= entity.end:
            return False
        if any(_clash(entity, other) for other in self._near(entity.start, entity.end)):
            return False
        self._file(entity)
        return True

    def remove(self, entity: Entity) -> None:
        for cell in _cells(entity.start, entity.end):
            self._cells[cell].remove(entity)

    def replace(self, old: Entity, new: Entity) -> None:
        self.remove(old)
        self._file(new)

    def in_order(self) -> tuple[Entity, ...]:
        return reading_order(
            entity
            for cell, filed in self._cells.items()
            for entity in filed
            if entity.start // _CELL == cell
        )

    def _file(self, entity: Entity) -> None:
        for cell in _cells(entity.start, entity.end):
            self._cells.setdefault(cell, []).append(entity)

    def _near(self, start: int, end: int) -> tuple[Entity, ...]:
        cells = _cells(start, end)
        filed = {id(entity): entity for cell in cells for entity in self._cells.get(cell, ())}
        return reading_order(
            entity for entity in filed.values() if entity.start <= end and start <= entity.end
        )


def _clash(one: Entity, other: Entity) -> bool:
    """Whether two entities have the same span, or cross."""
    return (
        (one.start, one.end) == (other.start, other.end)
        or other.start < one.start < other.end < one.end
        or one.start < other.start < one.end < other.end
    )


def _cells(start: int, end: int) -> range:
    return range(start // _CELL, end // _CELL + 1)
