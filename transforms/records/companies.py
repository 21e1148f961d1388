"""What resolving a document's names learns of its companies, for the facts to build on."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple


class Identifier(NamedTuple):
    """A number or a ticker that the text writes straight after a company's name."""

    name_key: str
    scheme: str  # "ABN", "ACN", "CIK", "ISIN", "LEI" or "ticker"
    value: str  # a ticker's is such as "ASX:ZGX"


@dataclass(frozen=True, slots=True)
class Companies:
    issuer: str | None = None  # as the text has it, whatever the user gives
    ticker: str | None = None
    fullest: Mapping[str, str] = field(default_factory=dict)  # by name key, where that is sure
    identifiers: tuple[Identifier, ...] = ()
