"""Full names that the tagger missed or cut short, but the text gives away.

They become variants with no mention.
"""

import re
from collections.abc import Container, Iterable, Iterator

from gazetteers.tokens import tidy
from gazetteers.wordlists import LEGAL_FORMS, any_of, entries, word_set
from transforms.names.keys import KEY_FORMS, bare_key, has_legal_form, name_key
from transforms.names.variants import Variant

_SMALL_WORDS = word_set("rules/small_words") | {"&"}
_USUAL_FORMS = entries(LEGAL_FORMS, "usual")
_LEGAL_SPELLINGS = {"plc", *_USUAL_FORMS, *map(str.upper, _USUAL_FORMS)}
_LEGAL_END = re.compile(rf"{any_of(_LEGAL_SPELLINGS)}\b")
_BRACKETED_ACRONYM = re.compile(r"\((?:the )?[“\"'‘]?([A-Z][A-Z&]{1,7})[”\"'’]?(?:\)| or )")
_QUOTED_TERM = re.compile(r"\([“\"‘']([A-Z][^”\"’'()\n]{1,40})[”\"’']")
_EXPLAINED = re.compile(r"(?: [–—=-] |: | means |\t)(?:the )?([A-Z][^.;:()\n]{5,100})")
_WORD = re.compile(r"[^\s“”\"]+")
_LOOK_BACK, _MOST_WORDS = 110, 7


def add_legal_names(text: str, variants: dict[str, Variant]) -> None:
    """Add each name in capitalised words from a tagged name's start up to "Limited" or the like."""
    short = {key for key in variants if not has_legal_form(key)}
    if not short:
        return
    for match in _LEGAL_END.finditer(text):
        if text[match.start() - 1 : match.start()].isalpha():  # "ZINC"
            continue
        words = _capitalised_before(text, match.end())
        names = [" ".join(words[first:]) for first in range(len(words) - 1)]
        keys = [name_key(name) for name in names]
        if any(key in variants for key in keys):
            continue
        # The shortest, since the words before a name may be a heading's.
        for name, key in zip(reversed(names), reversed(keys), strict=True):
            if _starts_with_any(key, short):
                variants[key] = Variant(key, name, trusted=True)
                break


def _starts_with_any(key: str, short: Container[str]) -> bool:
    words = bare_key(key).split()
    return any(" ".join(words[:count]) in short for count in range(1, len(words) + 1))


def add_defined_names(text: str, variants: dict[str, Variant], ends: Container[int]) -> None:
    """Add the name before a quoted short form that starts it, unless a mention `ends` there."""
    for match in _QUOTED_TERM.finditer(text):
        short = name_key(match[1])
        if short in variants and match.start() - 1 not in ends:
            words = _capitalised_before(text, match.start())
            for name in map(" ".join, _endings(words)):
                if (key := name_key(name)).startswith(f"{short} "):
                    variants.setdefault(key, Variant(key, name, trusted=True))
                    break


def bracketed_acronyms(text: str) -> dict[str, str]:
    """Each acronym that follows, in brackets, the words whose capitals spell it."""
    found: dict[str, str] = {}
    for match in _BRACKETED_ACRONYM.finditer(text):
        if match[1] not in found:
            words = _capitalised_before(text, match.start())
            found[match[1]] = _first_to_spell(_endings(words), match[1])
    return {acronym: name for acronym, name in found.items() if name}


def explained(text: str, end: int, acronym: str) -> str | None:
    """The name that a glossary gives for an acronym that ends at `end`.

    For example: "FIRB means the Foreign Investment Review Board".
    """
    match = _EXPLAINED.match(text, end)
    if not match:
        return None
    words = match[1].split()
    beginnings = (words[:count] for count in range(2, len(words) + 1))
    return _first_to_spell(beginnings, acronym).rstrip(",") or None


def _endings(words: list[str]) -> Iterator[list[str]]:
    """The shortest first."""
    return (words[first:] for first in reversed(range(len(words))))


def _capitalised_before(text: str, end: int) -> list[str]:
    words: list[str] = []
    for word in _words_backwards(text, end):
        if words and _closes_clause(word, following=words[-1]):
            break
        is_capitalised = word.lstrip("(")[:1].isupper()
        if not (is_capitalised or word in _SMALL_WORDS or word == "plc"):
            break
        words.append(word)
    return [tidy(word) for word in reversed(words[:_MOST_WORDS])]


def _closes_clause(word: str, following: str) -> bool:
    """The comma of "Kestrel, Inc" does not."""
    return word[-1] in ";:" or (word[-1] in ".," and name_key(following) not in KEY_FORMS)


def _words_backwards(text: str, end: int) -> Iterator[str]:
    start = max(0, end - _LOOK_BACK)
    block = re.split(r"\n\s*\n|[\f\t]", text[start:end])[-1]
    return reversed(_WORD.findall(block))


def _first_to_spell(phrases: Iterable[list[str]], acronym: str) -> str:
    return next((" ".join(words) for words in phrases if _spells(words, acronym)), "")


def _spells(words: list[str], acronym: str) -> bool:
    if len(words) < 2 or words[0] in _SMALL_WORDS:
        return False
    without_form = words[: len(bare_key(name_key(" ".join(words))).split())]
    letters = acronym.replace("&", "")
    for name in (words, without_form):
        initials = "".join(word[0] for word in name)
        if letters in (_capitals("".join(name)), _capitals(initials)):
            return True
    return False


def _capitals(text: str) -> str:
    return "".join(filter(str.isupper, text))
