"""Labelled facts, and the JSON Lines that hold them. docs/facts.md has the format."""

import datetime
import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from gazetteers import files
from models.facts.questions import RELATIONS, STATUSES
from transforms.dates import problem, readings

UNKNOWN = "?"  # an organisation, or the role of a change


class LabelledPosition(NamedTuple):
    status: str
    person: str
    role: str
    organisation: str
    date: str | None  # as written, or "now"
    day: datetime.date | None


class LabelledRelation(NamedTuple):
    relation: str
    subject: str
    object: str
    value: str | None


@dataclass(frozen=True, slots=True)
class Labels:
    """All the facts in these characters of a text."""

    start: int
    end: int
    positions: Sequence[LabelledPosition]
    relations: Sequence[LabelledRelation]


@dataclass(frozen=True, slots=True)
class LabelledText:
    id: str
    text: str
    issuer: str | None
    parts: Sequence[Labels]


def read_labelled(path: str) -> list[LabelledText]:
    """Raises ValueError, naming the line, for a malformed file."""
    found = []
    with files.open_text(path) as lines:
        for number, line in enumerate(lines, 1):
            try:
                found += [labelled_text(json.loads(line))] if line.strip() else []
            except ValueError as error:
                raise ValueError(f"{path}, line {number}: {error}") from error
    if not any(part.positions or part.relations for own in found for part in own.parts):
        raise ValueError(f'{path} has no facts: its lines need "positions" or "relations"')
    return found


def labelled_text(record: Any) -> LabelledText:
    """A record is labelled throughout, unless it lists its labelled `passages`."""
    if not isinstance(record, dict):
        raise ValueError("expected an object")
    text = _text(record, "text")
    parts = _objects(record, "passages") if "passages" in record else [record]
    labels = [_labels(part, len(text)) for part in parts]
    return LabelledText(str(record.get("id", "")), text, _optional(record, "issuer"), labels)


def _labels(part: Mapping[str, Any], length: int) -> Labels:
    start, end = part.get("start", 0), part.get("end", length)
    if not (type(start) is type(end) is int and 0 <= start <= end <= length):
        raise ValueError(f'"start" and "end" must be offsets in the text, not {start} and {end}')
    return Labels(start, end, list(_positions(part)), list(_relations(part)))


def _positions(part: Mapping[str, Any]) -> Iterator[LabelledPosition]:
    for own in _objects(part, "positions"):
        yield LabelledPosition(
            _one_of(own, "status", STATUSES),
            _text(own, "person"),
            _text(own, "role"),
            _optional(own, "organisation") or UNKNOWN,
            _optional(own, "date"),
            _day(own),
        )


def _relations(part: Mapping[str, Any]) -> Iterator[LabelledRelation]:
    for own in _objects(part, "relations"):
        ends = _text(own, "subject"), _text(own, "object")
        yield LabelledRelation(_one_of(own, "relation", RELATIONS), *ends, _optional(own, "value"))


def _day(position: Mapping[str, Any]) -> datetime.date | None:
    written = _optional(position, "day")
    days = readings(written.strip()) if written else []
    if written and len(days) != 1:
        raise ValueError(problem(written, days))
    return days[0] if days else None


def _objects(record: Mapping[str, Any], name: str) -> list[dict[str, Any]]:
    value = record.get(name) or []
    if not isinstance(value, list) or not all(isinstance(item, dict) for item in value):
        raise ValueError(f'"{name}" must be a list of objects')
    return value


def _one_of(record: Mapping[str, Any], name: str, allowed: Sequence[str]) -> str:
    value = _text(record, name).strip().lower()
    if value not in allowed:
        raise ValueError(f'"{name}" is {value[:40]!r}, but must be one of {", ".join(allowed)}')
    return value


def _text(record: Mapping[str, Any], name: str) -> str:
    if not (value := _optional(record, name)):
        raise ValueError(f'"{name}" is missing or empty')
    return value


def _optional(record: Mapping[str, Any], name: str) -> str | None:
    value = record.get(name)
    if not isinstance(value, str | None):
        raise ValueError(f'"{name}" must be text, not {str(value)[:40]}')
    return value if value and value.strip() else None
