"""Full names that the tagger missed or cut short, but the text gives away. They become forms with no mention."""

import re
from collections.abc import Container, Iterator

from gazetteers.tokens import tidy
from transforms.resolve.forms import Form
from transforms.resolve.keys import LEGAL_FORMS, name_key, stem
from transforms.resolve.words import word_set

_SMALL_WORDS = word_set("small_words") | {"&"}
# Each starts with a literal, which makes searching a whole document for it cheap.
_LEGAL_ENDS = [re.compile(end) for end in (r"L(?:imited|td|IMITED|TD|LC)\b", r"Inc\b", r"plc\b", r"NL\b")]
_BRACKETED_ACRONYM = re.compile(r"\((?:the )?[“\"'‘]?([A-Z][A-Z&]{1,7})[”\"'’]?(?:\)| or )")
_QUOTED_TERM = re.compile(r"\([“\"‘']([A-Z][^”\"’'()\n]{1,40})[”\"’']")
_EXPLAINED = re.compile(r"(?: [–—=-] |: | means |\t)(?:the )?([A-Z][^.;:()\n]{5,100})")
_WORD = re.compile(r"[^\s“”\"]+")
_LOOK_BACK, _MOST_WORDS = 110, 7


def add_legal_names(text: str, forms: dict[str, Form]) -> None:
    """Add each name that runs in capitalised words from the start of a tagged name up to "Limited" or the like."""
    short = {key for key in forms if stem(key) == key}
    for end in (match.end() for pattern in _LEGAL_ENDS for match in pattern.finditer(text)) if short else ():
        words = _capitalised_before(text, end)
        names = [" ".join(words[first:]) for first in range(len(words) - 1)]
        keys = [name_key(name) for name in names]
        if any(key in forms for key in keys):
            continue
        # The shortest, since the words before a name may be a heading's.
        for name, key in zip(reversed(names), reversed(keys), strict=True):
            parts = key.split()
            if any(" ".join(parts[:count]) in short for count in range(1, len(stem(key).split()) + 1)):
                forms[key] = Form(key, name, trusted=True)
                break


def add_defined_names(text: str, forms: dict[str, Form], ends: Container[int]) -> None:
    """Add the name before a quoted short form that it starts with, unless some mention `ends` there."""
    for match in _QUOTED_TERM.finditer(text):
        short = name_key(match[1])
        if short in forms and match.start() - 1 not in ends:
            words = _capitalised_before(text, match.start())
            for name in (" ".join(words[first:]) for first in reversed(range(len(words)))):
                if (key := name_key(name)).startswith(f"{short} "):
                    forms.setdefault(key, Form(key, name, trusted=True))
                    break


def bracketed_acronyms(text: str) -> dict[str, str]:
    """Each acronym that follows, in brackets, the words whose capitals spell it."""
    found: dict[str, str] = {}
    for match in _BRACKETED_ACRONYM.finditer(text):
        if match[1] not in found:
            words = _capitalised_before(text, match.start())
            runs = (words[first:] for first in reversed(range(len(words))))
            found[match[1]] = next((" ".join(run) for run in runs if _spells(run, match[1])), "")
    return {acronym: name for acronym, name in found.items() if name}


def explained(text: str, end: int, acronym: str) -> str | None:
    """The name in a glossary's "FIRB means the Foreign Investment Review Board", for an acronym that ends at `end`."""
    match = _EXPLAINED.match(text, end)
    words = match[1].split() if match else []
    runs = (words[:count] for count in range(2, len(words) + 1))
    return next((" ".join(run).rstrip(",") for run in runs if _spells(run, acronym)), None)


def _capitalised_before(text: str, end: int) -> list[str]:
    words: list[str] = []
    for word in _words_backwards(text, end):
        closes_clause = words and (word[-1] in ";:" or (word[-1] in ".," and name_key(words[-1]) not in LEGAL_FORMS))
        if closes_clause or not (word.lstrip("(")[:1].isupper() or word in _SMALL_WORDS or word in ("plc", "Pty")):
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
    bare = words[: len(stem(name_key(" ".join(words))).replace(" and ", " x ").split())]
    letters = acronym.replace("&", "")
    capitals = ("".join(name) for name in (words, bare, [word[0] for word in words], [word[0] for word in bare]))
    return any(letters == "".join(filter(str.isupper, name)) for name in capitals)
