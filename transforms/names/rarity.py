"""How common a word is as a given name, and as a family name."""

from functools import cache

from gazetteers.wordlists import read_list

_UNLISTED, _COMMON_ABROAD, _KNOWN_ABROAD = 0.5e-5, 5e-3, 1e-3


def given_share(word: str) -> float:
    """The share of people who bear this given name."""
    return _given_shares().get(word, _UNLISTED)


def family_share(word: str) -> float:
    return _family_shares().get(word, _UNLISTED)


def is_given_name(word: str) -> bool:
    return word in _given_shares()


def is_family_name(word: str) -> bool:
    return word in _family_shares()


@cache
def _given_shares() -> dict[str, float]:
    return _census("rules/given_shares.census")


@cache
def _family_shares() -> dict[str, float]:
    shares = _census("rules/family_shares.census")
    for line in read_list("rules/family_names"):
        shares[line.entry] = _COMMON_ABROAD if "common" in line.marks else _KNOWN_ABROAD
    return shares


def _census(name: str) -> dict[str, float]:
    return {line.entry: int(line.spelling) / 100_000 for line in read_list(name)}
