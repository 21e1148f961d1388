"""The distinct names of a document. Resolving works on these, so a repeated mention costs next to nothing."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from transforms.records.entity import Entity
from transforms.resolve.keys import name_key, stem

# A name that the tagger doubts at every mention is likely cut in the wrong place, so no other is resolved to it.
_TRUSTED, _TRUSTED_ONCE = 0.5, 0.7
# Two names run together: over a full stop, a dash or a heading's end, as in "About Kestrel⏎Kestrel is".
_RUN_TOGETHER = re.compile(r"\w{3}(?<!Pty|PTY|Pte|Pvt|ros|Inc|orp|Ltd|Sdn)\. [A-Z]| [–—] |^(\w{3,}) \1$")
# No short form is compared with more names than this, which keeps the work linear.
MAX_RIVALS = 40
MAX_WORDS = 20


@dataclass(slots=True, eq=False)
class Form:
    """The mentions of one type that share a key."""

    key: str
    name: str = ""  # the best spelling among them
    ids: list[int] = field(default_factory=list)
    confidence: float = 0.0  # of the surest of them
    trusted: bool = False  # whether a shorter name may be resolved to it without a definition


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
        form.confidence = max(form.confidence, entity.confidence)
    for of_type in forms.values():
        for form in of_type.values():
            form.name = form.name or _best_spelling(Counter(entities[index].name for index in form.ids))
            is_borne_out = len(form.ids) > 1 or stem(form.key) != form.key
            form.trusted = form.confidence >= (_TRUSTED if is_borne_out else _TRUSTED_ONCE)
            form.trusted |= stem(form.key) != form.key and stem(form.key) in of_type
            form.trusted &= not _RUN_TOGETHER.search(form.name)
    return forms


def _best_spelling(counts: Counter[str]) -> str:
    """Mixed case before capitals, "Limited" before "Ltd", then the commonest."""

    def merit(name: str) -> tuple[bool, bool, int, int]:
        one_case = name.islower() or (name.isupper() and (" " in name or len(name) > 5))
        return not one_case, not name.lower().startswith("the "), sum(map(str.isalnum, name)), counts[name]

    return max(counts, key=merit)
