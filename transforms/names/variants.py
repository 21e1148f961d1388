"""A document's variants: its distinct names.

Resolving works on these, so a repeated mention costs next to nothing.
"""

from collections import Counter, defaultdict
from collections.abc import Container, Sequence
from dataclasses import dataclass, field

import regex

from gazetteers.wordlists import LEGAL_FORMS, any_of, word_set
from transforms.names.keys import bare_key, has_legal_form, name_key
from transforms.reconcile.people import may_be_stacked
from transforms.records.entity import Entity

# A name that the tagger doubts at every mention is likely cut in the wrong place, so no other is
# resolved to it.
_TRUSTED, _TRUSTED_ONCE = 0.5, 0.7
_DOTTED_FORMS = word_set(LEGAL_FORMS, "dotted", "short")
_DOTTED = any_of(_DOTTED_FORMS | word_set("rules/abbreviations", "in_names"))
_FULL_STOP = rf"\w{{3}}(?<!\b(?i:{_DOTTED}))\. [A-Z]"
_DASH = " [–—] "
_WORD_TWICE = r"^(\w{3,}) \1$"  # over a heading's end, as in "About Kestrel⏎Kestrel is"
_TWO_NAMES = regex.compile(f"{_FULL_STOP}|{_DASH}|{_WORD_TWICE}")
# No short form is compared with more names than this, which keeps the work linear.
MAX_RIVALS = 40
MAX_WORDS = 20


@dataclass(slots=True, eq=False)
class Variant:
    """The mentions of one type that share a key."""

    key: str
    name: str = ""  # the best spelling among them
    ids: list[int] = field(default_factory=list)
    confidence: float = 0.0  # of the surest of them
    trusted: bool = False  # whether a shorter name may be resolved to it without a definition


# For each key, the variant that it stands for: its own if there is no fuller one, and None if it is
# ambiguous.
Links = dict[str, Variant | None]


def collect_variants(entities: Sequence[Entity]) -> dict[str, dict[str, Variant]]:
    """The variants of each type by their key, in the order of their first mention."""
    variants: dict[str, dict[str, Variant]] = defaultdict(dict)
    for index, entity in enumerate(entities):
        key = name_key(entity.name, entity.type)
        variant = variants[entity.type].get(key)
        if variant is None:
            variant = variants[entity.type][key] = Variant(key, entity.name)
        elif entity.name != variant.name:
            variant.name = ""
        variant.ids.append(index)
        variant.confidence = max(variant.confidence, entity.confidence)
    for of_type in variants.values():
        for variant in of_type.values():
            if not variant.name:
                spellings = Counter(entities[index].name for index in variant.ids)
                variant.name = _best_spelling(spellings)
            variant.trusted = _is_trusted(variant, of_type)
    for person in variants.get("PER", {}).values():
        if all(may_be_stacked(entities[index].text) for index in person.ids):
            person.trusted = False
    return variants


def _is_trusted(variant: Variant, keys: Container[str]) -> bool:
    if not variant.key or _TWO_NAMES.search(variant.name):
        return False
    if has_legal_form(variant.key):
        return variant.confidence >= _TRUSTED or bare_key(variant.key) in keys
    return variant.confidence >= (_TRUSTED if len(variant.ids) > 1 else _TRUSTED_ONCE)


def _best_spelling(counts: Counter[str]) -> str:
    """Mixed case before capitals, "Limited" before "Ltd", then the commonest."""

    def merit(name: str) -> tuple[bool, bool, int, int]:
        one_case = name.islower() or (name.isupper() and (" " in name or len(name) > 5))
        has_article = name.lower().startswith("the ")
        return not one_case, not has_article, sum(map(str.isalnum, name)), counts[name]

    return max(counts, key=merit)
