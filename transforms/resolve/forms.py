"""The distinct names of a document. Resolving works on these, so a repeated mention costs next to nothing."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from transforms.records.entity import Entity
from transforms.resolve.keys import name_key

# A name that the tagger doubts at every mention is likely cut in the wrong place, so no other is resolved to it.
_TRUSTED = 0.5
# No short form is compared with more names than this, which keeps the work linear.
MAX_RIVALS = 40
MAX_WORDS = 20


@dataclass(slots=True, eq=False)
class Form:
    """The mentions of one type that share a key."""

    key: str
    name: str = ""  # the best spelling among them
    ids: list[int] = field(default_factory=list)
    trusted: bool = False


# For each key, the form that it stands for: its own if there is no fuller one, and None if it is ambiguous.
Links = dict[str, Form | None]


def collect_forms(entities: Sequence[Entity]) -> dict[str, dict[str, Form]]:
    """The forms of each type by their key, in the order of their first mention."""
    forms: dict[str, dict[str, Form]] = defaultdict(dict)
    for index, entity in enumerate(entities):
        key = name_key(entity.name, entity.type)
        form = forms[entity.type].get(key)
        if form is None:
            form = forms[entity.type][key] = Form(key, entity.name)
        elif entity.name != form.name:
            form.name = ""
        form.ids.append(index)
        form.trusted = form.trusted or entity.confidence >= _TRUSTED
    for of_type in forms.values():
        for form in of_type.values():
            form.name = form.name or _best_spelling(Counter(entities[index].name for index in form.ids))
    return forms


def _best_spelling(counts: Counter[str]) -> str:
    """Mixed case before capitals, "Limited" before "Ltd", then the commonest."""

    def merit(name: str) -> tuple[bool, bool, int, int]:
        one_case = name.islower() or (name.isupper() and (" " in name or len(name) > 5))
        return not one_case, not name.lower().startswith("the "), sum(map(str.isalnum, name)), counts[name]

    return max(counts, key=merit)
