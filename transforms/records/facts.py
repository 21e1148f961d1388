"""What an announcement says about itself, its officers and other companies."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

Event = Literal["appointed", "resigned"]
EVENTS: dict[str, Event] = {"joins": "appointed", "leaves": "resigned"}  # by status


@dataclass(frozen=True, slots=True)
class Facts:
    """Who issued a document, when and under what title; None where unsure."""

    issuer: str | None = None
    ticker: str | None = None
    date: datetime.date | None = None
    title: str | None = None
    metadata: Mapping[str, str] = field(default_factory=dict)  # the user's, and an 8-K's items
    kind: str | None = None
    issuer_key: str | None = None
    identifiers: Mapping[str, str] = field(default_factory=dict)  # the issuer's, by scheme


@dataclass(frozen=True, slots=True)
class Position:
    """A row of the officers table. `entity_id` is that of the person's mention."""

    entity_id: int
    person: str
    role: str
    organisation: str | None
    organisation_from_issuer: bool
    event: Event | None
    status: str = "holds"
    role_class: str = "other"
    effective_date: datetime.date | None = None
    confidence: float = 1.0
    start: int = 0  # of the sentence that states it
    end: int = 0
    person_key: str | None = None
    organisation_key: str | None = None


@dataclass(frozen=True, slots=True)
class Relation:
    """A row of the relations table."""

    relation: str
    subject: str
    object: str
    subject_key: str | None
    object_key: str | None
    value: str | None  # as written
    amount: float | None
    currency: str | None
    percent: float | None
    confidence: float
    start: int  # of the sentence that states it
    end: int
