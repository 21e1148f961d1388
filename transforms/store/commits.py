"""A unit's commit record: it makes the unit a part, and counts what the unit holds."""

import json
from collections import Counter
from dataclasses import dataclass, field, fields
from typing import Self

from gazetteers import files
from transforms.records.unit import Unit
from transforms.store.folder import OutputFolder
from transforms.store.state import State


@dataclass(slots=True)
class Tally:
    """What one unit holds, or all of a run's."""

    # Of units, documents read, pages, unread_pages, warnings and conjunctions
    counts: Counter[str] = field(default_factory=Counter)
    failures: Counter[str] = field(default_factory=Counter)  # by code
    entities: Counter[str] = field(default_factory=Counter)  # by type
    seconds: Counter[str] = field(default_factory=Counter)  # by stage
    devices: Counter[str] = field(default_factory=Counter)  # documents, by the device's name
    # For each code of failure, for "unread_pages" and for "warnings", one of the messages
    examples: dict[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, unit: Unit) -> Self:
        tally = cls(counts=Counter(units=1), seconds=Counter(unit.seconds))
        if unit.device:
            tally.devices[unit.device] = len(unit)
        for analysis in unit.analyses:
            document = analysis.document
            if failure := document.failure:
                tally.failures[failure.code] += 1
                tally.examples.setdefault(failure.code, f"{document.uri}: {failure.message}")
                continue
            tally.counts.update(
                read=1,
                pages=len(document.page_offsets or ()),
                unread_pages=len(document.unread_pages),
                conjunctions=len(analysis.conjunctions),
            )
            tally.entities.update(entity.type for entity in analysis.entities)
            if document.unread_pages and document.warning:
                tally.examples.setdefault("unread_pages", document.warning)
            if analysis.warning or (document.warning and not document.unread_pages):
                tally.counts["warnings"] += 1
                tally.examples.setdefault("warnings", f"{document.uri}: {analysis.warnings}")
        return tally


def write_commit(folder: OutputFolder, unit: str, tally: Tally) -> None:
    record = {part.name: getattr(tally, part.name) for part in fields(tally)}
    folder.write_json(folder.commit_path(unit), record)


def read_tally(folder: OutputFolder, state: State) -> Tally:
    """The sum of the latest run's records."""
    tally, paths = Tally(), [folder.commit_path(unit) for unit in folder.committed(state)]
    for record in map(json.loads, files.read_all(paths)):
        for name, values in record.items():
            getattr(tally, name).update(values)
    return tally
