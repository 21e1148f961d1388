"""The state of an output, as `_ampersand/state.json` holds it in this format and earlier ones."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

from transforms.tables.table import FORMAT_VERSION

RULES_VERSION = 6  # of the steps around the models. An output of other rules offers --reprocess
# Format 1 did not say whether its models were the shipped ones, but it shipped only these.
_SHIPPED_WITH_FORMAT_1 = {"model": "284c5be80cf45492", "conjunction_model": "033064099ef783b2"}
_CHOSEN = ("model", "conjunction_model", "facts_model", "min_confidence")


@dataclass(frozen=True, slots=True)
class Signature:
    """What rows are tagged with. Word lists, registers and limits may differ, and are not in it."""

    model: str  # the checksums of the three models
    conjunction_model: str
    facts_model: str
    min_confidence: float
    rules: int
    shipped: list[str]  # those of the models that the user left to Ampersand

    def conflicts(self, new: Self) -> list[str]:
        """The user's own choices that differ. A shipped model that differs is an upgrade."""
        upgraded = set(self.shipped) & set(new.shipped)
        return [
            f"{name} {getattr(self, name)}, not {getattr(new, name)}"
            for name in _CHOSEN
            if getattr(self, name) != getattr(new, name) and name not in upgraded
        ]

    def tags_like(self, new: Self) -> bool:
        return all(getattr(self, name) == getattr(new, name) for name in (*_CHOSEN, "rules"))


@dataclass(frozen=True, slots=True)
class RowFile:
    """What was last seen of an input that holds a document a row."""

    version: str
    documents: int  # that the output holds of it, once the run that saw it has finished
    nameless: int | None = None  # rows whose id could not be read, when no row was last in doubt


@dataclass(frozen=True, slots=True)
class State:
    """Written by the launcher alone, and always whole, so that each change is a transaction."""

    output_id: str  # begins the name of every file that we write here
    signature: Signature | None  # None if the documents are only extracted
    settings: Mapping[str, Any] = field(default_factory=dict)  # the flags given so far, by name
    format: int = FORMAT_VERSION
    parts: Sequence[str] = field(default_factory=list)
    # Parts that have stored text but no tables: their documents are to be done again.
    backlog: Sequence[str] = field(default_factory=list)
    row_files: Mapping[str, RowFile] = field(default_factory=dict)  # by uri
    outdated: bool = False  # some rows were tagged by an earlier Ampersand
    reprocessing: bool = False  # --reprocess has begun and not finished
    # The latest run that had work to do, and those that it resumed: their documents are "new".
    new_runs: Sequence[str] = field(default_factory=list)
    run_id: str | None = None
    units: int | None = None  # planned by that run; None while there is work that has no plan


def parse_state(stored: dict[str, Any]) -> State:
    """From its JSON. Raises KeyError, TypeError, ValueError or AttributeError if it is damaged."""
    stored = _from_format_1(stored) if "recipe" in stored else dict(stored)
    signature, row_files = stored.pop("signature"), stored.pop("row_files")
    if not all(isinstance(part, str) for part in stored["parts"] + stored["backlog"]):
        raise ValueError("its parts are not names")
    return State(
        signature=Signature(**signature) if signature else None,
        row_files={uri: RowFile(**seen) for uri, seen in row_files.items()},
        **stored,
    )


def _from_format_1(stored: dict[str, Any]) -> dict[str, Any]:
    stored, settings = dict(stored), {}
    if signature := stored.pop("recipe"):
        shipped = [name for name, id in _SHIPPED_WITH_FORMAT_1.items() if signature[name] == id]
        shipped.append("facts_model")  # its rules stood for one
        signature = {**signature, "facts_model": "none", "rules": 1, "shipped": shipped}
        if signature["min_confidence"]:
            settings["min_confidence"] = signature["min_confidence"]
    row_files = {
        uri: {"version": seen[0], "documents": seen[1]}
        for uri, seen in stored["row_files"].items()
        if seen
    }
    return {**stored, "signature": signature, "settings": settings, "row_files": row_files}
