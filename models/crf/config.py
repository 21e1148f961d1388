"""The shape of a chunk CRF."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True, kw_only=True)
class CrfConfig:
    """Training fills in the types, and the levels if they are 0, from the data."""

    types: tuple[str, ...] = ()
    bridging_types: tuple[str, ...] = ()  # those that may cross a blank line
    levels: int = 0
    order: Literal["innermost", "outermost"] = "innermost"
    potential: Literal["naive", "max", "logsumexp"] = "logsumexp"
    nesting: bool = True
    algorithm: Literal["auto", "scan", "tree"] = "auto"
    chunk_units: int = 0  # in each direction; 0 shares 128 units among the levels
