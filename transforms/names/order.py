"""Which words of a person's name are the family's, in Western, Spanish and Chinese order."""

from functools import lru_cache
from typing import NamedTuple

from gazetteers.wordlists import is_plain_word, word_set
from transforms.names.keys import GENERATIONS
from transforms.names.rarity import family_share, given_share, is_family_name, is_given_name

_WRITTEN_FIRST = word_set("rules/family_names", "first")
_PARTICLES = word_set("rules/particles")
_OF_PARENT = word_set("rules/particles", "parent")


class Reading(NamedTuple):
    given: tuple[str, ...]  # with middle names and initials
    family: str
    second_family: str = ""  # a mother's or a spouse's, which is often left out


@lru_cache(maxsize=2**14)
def readings(words: tuple[str, ...]) -> tuple[Reading, ...]:
    """The ways to read the words of a key, without any "jr". The first is the Western one."""
    if len(words) > 2 and words[-1] in GENERATIONS:
        words = words[:-1]
    words = tuple(word for word in words if word not in _OF_PARENT) if len(words) > 2 else words
    if len(words) < 2:
        return ()
    found = [Reading(words[:-1], words[-1])]
    if len(words) <= 4 and all(len(word) > 1 for word in words):
        found += _chinese(words)
    if len(words) > 2 and all(map(_may_be_family, words[-2:])):
        found.append(Reading(words[:-2], words[-2], words[-1]))
    return tuple(dict.fromkeys(found))


def _chinese(words: tuple[str, ...]) -> list[Reading]:
    """A given name's two syllables are one word, however they are written."""
    found = []
    if words[0] in _WRITTEN_FIRST and len(words) <= 3 and not _is_western(words):
        found.append(Reading(("".join(words[1:]),), words[0]))
    if words[-1] in _WRITTEN_FIRST and len(words) == 3 and not is_given_name(words[0]):
        found.append(Reading(("".join(words[:-1]),), words[-1]))
    if len(words) == 4 and words[1] in _WRITTEN_FIRST:  # Peter Tan Wei Ming
        found += [Reading(words[:1], words[1]), Reading(("".join(words[2:]),), words[1])]
    return found


def _is_western(words: tuple[str, ...]) -> bool:
    """As "Kim Bacon" and "Lee Marsh" are."""
    return is_given_name(words[0]) and is_family_name(words[-1]) and words[-1] not in _WRITTEN_FIRST


def _may_be_family(word: str) -> bool:
    """Not a middle name, nor a word that the tagger took in by mistake."""
    if len(word) < 3 or word in _PARTICLES:
        return False
    if is_given_name(word):
        return family_share(word) > 10 * given_share(word)
    return is_family_name(word) or not is_plain_word(word)
