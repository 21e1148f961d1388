"""What an announcement says about itself and its officers."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

Event = Literal["appointed", "resigned"]


@dataclass(frozen=True, slots=True)
class Facts:
    """Who issued a document, when and under what title; None where unsure."""

    issuer: str | None = None
    ticker: str | None = None
    date: datetime.date | None = None
    title: str | None = None
    metadata: Mapping[str, str] = field(
        default_factory=dict
    )  # the user's other fields, passed through


@dataclass(frozen=True, slots=True)
class Position:
    """A row of the officers table. `entity_id` is that of the person's mention."""

    entity_id: int
    person: str
    role: str
    organisation: str | None
    organisation_from_issuer: bool
    event: Event | None
