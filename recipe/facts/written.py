"""Write short labelled announcements by the grammar in `written.toml`."""

import re
from pathlib import Path

from models.facts.questions import STATUSES
from recipe.files import Record
from recipe.grammar import Grammar
from recipe.names import Names

_GRAMMAR = Grammar(Path(__file__).with_suffix(".toml"))
_FACT = re.compile(r"<<(.*?)>>")
_POSITION = ("status", "person", "role", "organisation", "date")
_RELATION = ("relation", "subject", "object", "value")


def write_announcement(names: Names) -> Record:
    issuer, _, marked = _GRAMMAR.expand("{co#1}\0{document}", names).partition("\0")
    facts = [[cell.strip(", ") for cell in fact.split("|")] for fact in _FACT.findall(marked)]
    return {
        "id": "written",
        "text": _FACT.sub("", marked),
        "issuer": issuer,
        "positions": [
            dict(zip(_POSITION, own, strict=False)) for own in facts if own[0] in STATUSES
        ],
        "relations": [
            dict(zip(_RELATION, own, strict=False)) for own in facts if own[0] not in STATUSES
        ],
    }
