"""The paper's view of a candidate: one tag for each word, and 33 binary attributes."""

from collections.abc import Sequence
from functools import cache

from gazetteers import tags
from gazetteers.candidates import Word

# Closed classes leave no doubt, so they win over the large lists of places and people.
_CERTAIN = (
    tags.INITIAL, tags.OF, tags.DET, tags.SON, tags.PERS_DESIG, tags.COMP_DESIG, tags.COMP_POS,
    tags.DIR, tags.MONTH, tags.ORG, tags.ALPHA_NUM,
)  # fmt: skip
_PERSON = tags.GIVEN_NAME | tags.FAMILY_NAME
TAGS = tags.NAMES[:16]


def pattern_of(words: Sequence[Word]) -> list[str]:
    """One tag for each word or multi-word entry. Commas and conjunctions stand for themselves."""
    pattern: list[str] = []
    entry = 0
    for at, word in enumerate(words):
        if word.kind in ("conjunction", "comma"):
            pattern.append(word.text.lower())
        elif _continues_entry(words, at) and entry & word.bits:
            entry &= word.bits
            pattern[-1] = _one_tag(entry & ~_PERSON or entry, "")
        else:
            entry = word.bits
            bits = entry & ~tags.LOC if _opens_full_name(words, at) else entry
            pattern.append(_one_tag(bits, pattern[-1] if pattern else ""))
    return pattern


def attributes(pattern: Sequence[str]) -> list[int]:
    """Whether each tag is left of the conjunction, then right of it, and ConjForm: 0 for "&"."""
    at = next(at for at, tag in enumerate(pattern) if tag in ("and", "&"))
    left = [int(tag in pattern[:at]) for tag in TAGS]
    right = [int(tag in pattern[at + 1 :]) for tag in TAGS]
    return [*left, *right, int(pattern[at] != "&")]


def _continues_entry(words: Sequence[Word], at: int) -> bool:
    if at == 0 or not words[at].bits & tags.CONTINUES:
        return False
    return words[at - 1].kind in ("word", "link")


def _opens_full_name(words: Sequence[Word], at: int) -> bool:
    if at + 1 == len(words):
        return False
    return bool(words[at].bits & tags.GIVEN_NAME and words[at + 1].bits & tags.FAMILY_NAME)


@cache
def _one_tag(bits: int, before: str) -> str:
    """As in the paper, a word whose tags leave doubt is InitCapped."""
    if bits & tags.REGION and not bits & tags.ORG:
        return "Loc"
    if certain := next((bit for bit in _CERTAIN if bits & bit), 0):
        return tags.names_of(certain)[0]
    if bits & tags.FAMILY_NAME and before in ("GivenName", "Initial"):
        return "FamilyName"
    if bits & _PERSON and (before == "PersDesig" or not bits & (tags.LOC | tags.COMMON)):
        return "GivenName" if bits & tags.GIVEN_NAME else "FamilyName"
    names = tags.names_of(bits & tags.PAPER_TAGS)
    return names[0] if len(names) == 1 and not bits & _PERSON else "InitCapped"
