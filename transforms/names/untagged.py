"""Full names that the tagger missed or cut short, but the text gives away. They become variants with no mention."""

import re
from collections.abc import Container, Iterator

from gazetteers.tokens import tidy
from gazetteers.wordlists import LEGAL_FORMS, any_of, entries, word_set
from transforms.names.keys import KEY_FORMS, bare_key, name_key
from transforms.names.variants import Variant

_SMALL_WORDS = word_set("rules/small_words") | {"&"}
_USUAL_FORMS = entries(LEGAL_FORMS, "usual")
_LEGAL_END = re.compile(rf"{any_of({'plc', *_USUAL_FORMS, *map(str.upper, _USUAL_FORMS)})}\b")
_BRACKETED_ACRONYM = re.compile(r"\((?:the )?[“\"'‘]?([A-Z][A-Z&]{1,7})[”\"'’]?(?:\)| or )")
_QUOTED_TERM = re.compile(r"\([“\"‘']([A-Z][^”\"’'()\n]{1,40})[”\"’']")
_EXPLAINED = re.compile(r"(?: [–—=-] |: | means |\t)(?:the )?([A-Z][^.;:()\n]{5,100})")
_WORD = re.compile(r"[^\s“”\"]+")
_LOOK_BACK, _MOST_WORDS = 110, 7


def add_legal_names(text: str, variants: dict[str, Variant]) -> None:
    """Add each name that runs in capitalised words from the start of a tagged name up to "Limited" or the like."""
    short = {key for key in variants if bare_key(key) == key}
    for end in (match.end() for match in _LEGAL_END.finditer(text)) if short else ():
        words = _capitalised_before(text, end)
        names = [" ".join(words[first:]) for first in range(len(words) - 1)]
        keys = [name_key(name) for name in names]
        if any(key in variants for key in keys):
            continue
        # The shortest, since the words before a name may be a heading's.
        for name, key in zip(reversed(names), reversed(keys), strict=True):
            parts = key.split()
            if any(
                " ".join(parts[:count]) in short
                for count in range(1, len(bare_key(key).split()) + 1)
            ):
                variants[key] = Variant(key, name, trusted=True)
                break


def add_defined_names(text: str, variants: dict[str, Variant], ends: Container[int]) -> None:
    """Add the name before a quoted short form that it starts with, unless some mention `ends` there."""
    for match in _QUOTED_TERM.finditer(text):
        short = name_key(match[1])
        if short in variants and match.start() - 1 not in ends:
            words = _capitalised_before(text, match.start())
            for name in (" ".join(words[first:]) for first in reversed(range(len(words)))):
                if (key := name_key(name)).startswith(f"{short} "):
                    variants.setdefault(key, Variant(key, name, trusted=True))
                    break


def bracketed_acronyms(text: str) -> dict[str, str]:
    """Each acronym that follows, in brackets, the words whose capitals spell it."""
    found: dict[str, str] = {}
    for match in _BRACKETED_ACRONYM.finditer(text):
        if match[1] not in found:
            words = _capitalised_before(text, match.start())
            phrases = (words[first:] for first in reversed(range(len(words))))
            found[match[1]] = next(
                (" ".join(phrase) for phrase in phrases if _spells(phrase, match[1])), ""
            )
    return {acronym: name for acronym, name in found.items() if name}


def explained(text: str, end: int, acronym: str) -> str | None:
    """The name in a glossary's "FIRB means the Foreign Investment Review Board", for an acronym that ends at `end`."""
    match = _EXPLAINED.match(text, end)
    words = match[1].split() if match else []
    phrases = (words[:count] for count in range(2, len(words) + 1))
    return next(
        (" ".join(phrase).rstrip(",") for phrase in phrases if _spells(phrase, acronym)), None
    )


def _capitalised_before(text: str, end: int) -> list[str]:
    words: list[str] = []
    for word in _words_backwards(text, end):
        closes_clause = words and (
            word[-1] in ";:" or (word[-1] in ".," and name_key(words[-1]) not in KEY_FORMS)
        )
        if closes_clause or not (
            word.lstrip("(")[:1].isupper() or word in _SMALL_WORDS or word == "plc"
        ):
            break
        words.append(word)
    return [tidy(word) for word in reversed(words[:_MOST_WORDS])]


def _words_backwards(text: str, end: int) -> Iterator[str]:
    start = max(0, end - _LOOK_BACK)
    block = re.split(r"\n\s*\n|[\f\t]", text[start:end])[-1]
    return reversed(_WORD.findall(block))


def _spells(words: list[str], acronym: str) -> bool:
    if len(words) < 2 or words[0] in _SMALL_WORDS:
        return False
    bare = words[: len(bare_key(name_key(" ".join(words))).replace(" and ", " x ").split())]
    letters = acronym.replace("&", "")
    capitals = (
        "".join(name)
        for name in (words, bare, [word[0] for word in words], [word[0] for word in bare])
    )
    return any(letters == "".join(filter(str.isupper, name)) for name in capitals)
