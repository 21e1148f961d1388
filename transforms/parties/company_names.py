"""What an organisation's name alone says: its stem, its legal form, its short forms, its kind."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import pyarrow as pa

from gazetteers.wordlists import Listed, any_of, is_english, is_plain_word, read_list, word_set
from transforms.names.keys import bare_key, is_private, name_key
from transforms.names.rarity import is_family_name, is_given_name

_GROUP_WORDS = word_set("rules/offshoot_words", "group")
_OFFSHOOT_WORDS = word_set("rules/offshoot_words", "offshoot")
_BRANCH_WORDS = word_set("rules/offshoot_words", "subsidiary", "branch")
_LEFT_OUT = _GROUP_WORDS | word_set("rules/industry_words")
_SMALL_WORDS = word_set("rules/small_words")
_EXCHANGES = word_set("rules/exchanges")
_CATEGORIES = {
    category: re.compile(rf"\b{any_of(word_set('rules/categories', category))}\b")
    for category in ("exchange", "government", "institution")
}
_FUND = re.compile(rf"\b{any_of(word_set('rules/categories', 'fund'))}(?: no)?(?: \d+| [ivx]+)?$")
_AND_COMPANY = re.compile(r" and co$")
_POSSESSIVE = re.compile("['’]s$")
_OWN_COUNTRY = re.compile(r"^(?:us|united states) ")
_ABBREVIATED = {"intl": "international", "grp": "group", "hldgs": "holdings", "dept": "department"}
_SPELLED_ALIKE = {"unitedstates": "us", "isation": "ization", "centre": "center"}
_ENDINGS = re.compile(r"(?<=\w{5})(?:i[sz]ations?|ions?|ory|s)\b")
_NO_PART = ("and", "the")

# How surely a short form stands for a name, the surest first. The last two hold only among
# one issuer's documents.
WITHOUT_FORM, WITHOUT_GROUP, WITHOUT_INDUSTRY, BY_INITIALS, WITHOUT_PLACE = range(1, 6)


class CompanyName(NamedTuple):
    key: str
    stem: str  # without legal form, spaces, "and" and a plural's "s"
    form: str  # "ltd", "pty ltd", or "" if it has none
    is_full: bool  # it names one body wherever it stands; otherwise it may be short for a name
    is_private: bool
    is_known: bool  # it is in the list of exchanges and regulators
    is_vague: bool  # a word or a few letters that many bodies could go by
    is_branded: bool  # its first word is its own, or its group's
    is_offshoot: bool  # nobody calls it by its group's name
    is_branch: bool  # its name has a place, or a word that is usual in a subsidiary's
    first_word: str
    category: str
    short_forms: list[tuple[str, int]]  # each one's stem, and how sure it is


COLUMNS = {
    **dict.fromkeys(("key", "stem", "form"), pa.string()),
    **dict.fromkeys(("is_full", "is_private", "is_known", "is_vague"), pa.bool_()),
    **dict.fromkeys(("is_branded", "is_offshoot", "is_branch"), pa.bool_()),
    **dict.fromkeys(("first_word", "category"), pa.string()),
    "short_forms": pa.list_(pa.struct([("stem", pa.string()), ("rank", pa.int8())])),
}


def read_company(name: str) -> CompanyName:
    key = name_key(_POSSESSIVE.sub("", name) if name.count(" ") > 2 else name)
    body = _bodies().get(_loosely(_OWN_COUNTRY.sub("", key)))
    bare = bare_key(body.spelling or body.entry) if body else bare_key(key)
    forms = [] if body else key[len(bare) :].split()
    words = _AND_COMPANY.sub("", bare).split() or [name]
    words = [_ABBREVIATED.get(word, word) for word in words]
    private = not body and is_private(key)
    category = body.marks[0] if body else _category(bare, forms, private)
    is_branch = any(word in _BRANCH_WORDS or word in _places() for word in words[1:])
    is_offshoot = "(" in name or not _OFFSHOOT_WORDS.isdisjoint(words[1:])
    shorts = list(_short_forms(words, bool(forms), private))
    if category not in ("company", "fund"):
        shorts += _initials(words)
    return CompanyName(
        key=key,
        stem=_stem(words),
        form=" ".join(form for form in forms if form != "co") or " ".join(forms),
        is_full=bool(body or forms),
        is_private=private,
        is_known=bool(body),
        is_vague=len(words) == 1 and (len(words[0]) <= 3 or _is_anyones(words[0])),
        is_branded=len(words[0]) > 2 and not _is_anyones(words[0]),
        is_offshoot=is_offshoot or (private and is_branch),
        is_branch=is_branch,
        first_word=words[0],
        category=category,
        short_forms=[] if body else shorts,
    )


@cache
def _bodies() -> dict[str, Listed]:
    return {_loosely(line.entry): line for line in read_list("rules/bodies")}


def _loosely(key: str) -> str:
    """Writers are careless of the endings in a regulator's long name."""
    return _ENDINGS.sub("", key) if key.count(" ") > 1 else key


def _initials(words: list[str]) -> list[tuple[str, int]]:
    initials = "".join(word[0] for word in words if word not in _SMALL_WORDS)
    return [(initials, BY_INITIALS)] if len(initials) > 2 else []


def _stem(words: list[str]) -> str:
    stem = "".join(word for word in words if word not in _NO_PART) or "".join(words)
    for long, short in _SPELLED_ALIKE.items():
        stem = stem.replace(long, short)
    return stem.removesuffix("s") if len(words) > 1 and is_plain_word(words[-1]) else stem


def _short_forms(words: list[str], has_form: bool, private: bool) -> Iterator[tuple[str, int]]:
    if private:  # by one word, its group's listed parent is as likely to be meant
        yield _stem(words), WITHOUT_INDUSTRY if len(words) == 1 else WITHOUT_FORM
        return
    if has_form:
        yield _stem(words), WITHOUT_FORM
    if has_form and words[-1] not in _GROUP_WORDS:
        yield _stem([*words, "group"]), WITHOUT_GROUP
    if words[1:] in (["stock", "exchange"], ["stock", "market"]) and not _is_anyones(words[0]):
        yield words[0], WITHOUT_GROUP
    before, _, place = " ".join(words).rpartition(" of ")
    if " " in before and place in _places():
        yield _stem(before.split()), WITHOUT_PLACE
    rank = WITHOUT_GROUP
    while len(words) > 1 and words[-1] in _LEFT_OUT and words[-2] not in _SMALL_WORDS:
        *words, last = words
        rank = rank if last in _GROUP_WORDS else WITHOUT_INDUSTRY
        yield _stem(words), rank
        if has_form and last != "group":
            yield _stem([*words, "group"]), rank
        if last == "banking":
            yield _stem([*words, "bank"]), rank


def _is_anyones(word: str) -> bool:
    is_personal = is_family_name(word) or is_given_name(word)
    return is_english(word) or is_personal or word in _places()


@cache
def _places() -> frozenset[str]:
    return word_set("loc.geonames") | word_set("region.geonames") | word_set("region")


def _category(bare: str, forms: list[str], private: bool) -> str:
    if _FUND.search(bare) and not private and {"co", "corp"}.isdisjoint(forms):
        return "fund"
    if not private and (bare in _EXCHANGES or _CATEGORIES["exchange"].search(bare)):
        return "exchange"
    if forms:
        return "company"
    found = (name for name in ("government", "institution") if _CATEGORIES[name].search(bare))
    return next(found, "company")
