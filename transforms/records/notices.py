"""What the directors' and holders' notices in a document say."""

import datetime
from dataclasses import dataclass
from typing import NamedTuple


@dataclass(frozen=True, slots=True)
class DirectorInterest:
    """A row of the director_interests table."""

    form: str
    director: str
    director_key: str | None
    company: str | None
    company_key: str | None
    changed_on: datetime.date | None
    direction: str
    quantity: int
    security: str | None
    nature: str | None
    consideration: str | None  # as written
    price: float | None
    amount: float | None
    currency: str | None
    registered_holders: tuple[str, ...]
    registered_holder_keys: tuple[str | None, ...]
    registered_holder_ids: tuple[int | None, ...]  # of their entities
    confidence: float
    start: int  # of the words that give the quantity
    end: int


@dataclass(frozen=True, slots=True)
class SubstantialHolding:
    """A row of the substantial_holdings table."""

    form: str
    holder: str
    holder_key: str | None
    company: str | None
    company_key: str | None
    changed_on: datetime.date | None
    votes_before: int | None
    percent_before: float | None
    votes_after: int | None
    percent_after: float | None
    confidence: float
    start: int  # from the holder's name to the last figure
    end: int


class Named(NamedTuple):
    """A person or company in a form's field. It has an entity if the tagger found it there."""

    name: str
    key: str | None
    entity_id: int | None
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Notice:
    form: str  # such as "3Y" or "604"
    start: int
    end: int
    company: Named | None
    party: Named | None  # the director or the holder
    changed_on: datetime.date | None
    interests: tuple[DirectorInterest, ...] = ()
    holding: SubstantialHolding | None = None
    problem: str | None = None  # what of it could not be read

    @property
    def is_directors(self) -> bool:
        return self.form.startswith("3")
