"""English plurals, as far as the head nouns of names need them."""

import re

from gazetteers.tagger import Memo, lookup_key

_NOT_PLURAL = re.compile(r"(?:ss|us|[^p]is|ics|\bseries|\bspecies|\bnews|\bgas|'s|’s|works)$")
_TAKES_ES = r"(?:(?<=ss)|(?<=[sc]h)|(?<=x)|(?<=campus)|(?<=\bgas))"
_NOT_SILENT_E = r"(?<!tranch)(?<!nich)(?<!cach)"
_ENDINGS = (
    (re.compile(r"(?<=[^aeiou])(?<!\bmov)(?<!\b[lpt])ies$"), "y"),
    (re.compile(f"{_TAKES_ES}{_NOT_SILENT_E}es$"), ""),
    (re.compile(r"(?<=chair)men$"), "man"),
    (re.compile(r"(?<=append)ices$"), "ix"),
    (re.compile(r"(?<=\w\w)s$"), ""),
)


def singular(word: str) -> str:
    """The word without any plural ending, in its own case: "Basins", "FACILITIES", "MREs"."""
    lower = word.lower()
    if lower[-1:] not in ("s", "n") or len(lower) != len(word):
        return word
    if word[-1] == "s" and len(word) > 2 and word[:-1].isupper():
        return word[:-1]
    if _NOT_PLURAL.search(lower) or (word.isupper() and len(word) <= 4):
        return word
    for ending, replacement in _ENDINGS:
        if match := ending.search(lower):
            return word[: match.start()] + (replacement.upper() if word.isupper() else replacement)
    return word


stem = Memo(lambda word: lookup_key(singular(word))).__getitem__
"""A word as it is counted: its look-up key, in the singular."""
