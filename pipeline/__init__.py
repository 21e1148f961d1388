"""The whole public API: what is exported here, and the commands, keep working in every release.

Each name is imported when it is first asked for, so that the commands start without Beam or torch.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from models.entities.contextual import Contextual
    from models.entities.passages import Passage
    from pipeline.api import Ampersand, DocumentError, Result
    from pipeline.graph import FindEntities
    from transforms.beam.ends import ExtractText, FromText, ToRows
    from transforms.beam.inference import RecogniseEntities
    from transforms.beam.steps import (
        KeepConfident,
        Reconcile,
        ResolveNames,
        Segment,
        SplitConjunctions,
        TagCandidates,
    )
    from transforms.extract.settings import ExtractSettings
    from transforms.records.analysis import Analysis
    from transforms.records.conjunction import Conjunction
    from transforms.records.document import Document, Failure
    from transforms.records.entity import Entity
    from transforms.records.facts import Facts, Position, Relation
    from transforms.records.notices import DirectorInterest, SubstantialHolding
    from transforms.records.unit import Unit
    from transforms.resources import Resources
    from transforms.tables.schemas import SCHEMAS

__all__ = [
    "SCHEMAS",
    "Ampersand",
    "Analysis",
    "Conjunction",
    "Contextual",
    "DirectorInterest",
    "Document",
    "DocumentError",
    "Entity",
    "ExtractSettings",
    "ExtractText",
    "Facts",
    "Failure",
    "FindEntities",
    "FromText",
    "KeepConfident",
    "Passage",
    "Position",
    "RecogniseEntities",
    "Reconcile",
    "Relation",
    "ResolveNames",
    "Resources",
    "Result",
    "Segment",
    "SplitConjunctions",
    "SubstantialHolding",
    "TagCandidates",
    "ToRows",
    "Unit",
]
_HOMES = {
    "pipeline.api": ("Ampersand", "DocumentError", "Result"),
    "pipeline.graph": ("FindEntities",),
    "transforms.beam.ends": ("ExtractText", "FromText", "ToRows"),
    "transforms.beam.inference": ("RecogniseEntities",),
    "transforms.beam.steps": (
        "KeepConfident",
        "Reconcile",
        "ResolveNames",
        "Segment",
        "SplitConjunctions",
        "TagCandidates",
    ),
    "transforms.extract.settings": ("ExtractSettings",),
    "transforms.records.analysis": ("Analysis",),
    "transforms.records.conjunction": ("Conjunction",),
    "transforms.records.document": ("Document", "Failure"),
    "transforms.records.entity": ("Entity",),
    "transforms.records.facts": ("Facts", "Position", "Relation"),
    "transforms.records.notices": ("DirectorInterest", "SubstantialHolding"),
    "transforms.records.unit": ("Unit",),
    "transforms.resources": ("Resources",),
    "transforms.tables.schemas": ("SCHEMAS",),
    "models.entities.contextual": ("Contextual",),
    "models.entities.passages": ("Passage",),
}


def __getattr__(name: str) -> object:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(module), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
