"""What resolving a document's names learns of its companies, for the facts to build on."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Companies:
    issuer: str | None = None  # as the text has it, whatever the user gives
    ticker: str | None = None
    fullest: Mapping[str, str] = field(default_factory=dict)  # by name key, where that is sure
