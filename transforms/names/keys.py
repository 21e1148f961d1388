"""Name keys: a name without its case, accents, punctuation and choice of abbreviation."""

import re
from functools import lru_cache
from unicodedata import combining, normalize

from anyascii import anyascii

from gazetteers.wordlists import HONORIFICS, LEGAL_FORMS, any_of, read_list, word_set

KEY_FORMS = word_set(LEGAL_FORMS, "key")
_PRIVATE_FORMS = word_set(LEGAL_FORMS, "private")
_SPELLINGS = {line.entry.lower(): line.spelling for line in read_list(LEGAL_FORMS) if line.spelling}
TITLES = word_set(HONORIFICS, "masculine", "feminine", "neutral")
_TITLE = re.compile(rf"{any_of(TITLES)} |{any_of(word_set(HONORIFICS, 'rank'))} (?=\S+ )")
_POST_NOMINALS = word_set("rules/post_nominals", "honour")
GENERATIONS = word_set("rules/post_nominals", "generation")

# Robert (Bob) Marsh, Thomas "T.J." Marsh
FAMILIAR_NAME = re.compile(r" [(“\"‘']+(\w[\w.-]*(?: \w[\w.]*)?)[)”\"’']+ ")
_LATIN_LETTER = re.compile("[\u00c0-\u024f\u1e00-\u1eff]")  # ø, ł and æ have no accent to drop
_APOSTROPHES = re.compile("['’‘`ʼ]")
_MARKS = re.compile(r"[^\w\u0300-\u0dff]+|_")  # the range keeps the vowel signs of Indic scripts
_INITIALS = re.compile(r"(?<=\b[^\W\d]) (?=[^\W\d]\b)")
_DOTTED_FORM = re.compile(r"(?<= )(?:n l|l l [cp]|l p|p l c)$")
_NOT_A_LONE_PRIVATE = r"(?<!private(?= (?!ltd|limited)))"  # as in "Private Equity"
_SPELLED_OUT = re.compile(rf"(?<= ){any_of(_SPELLINGS)}\b{_NOT_A_LONE_PRIVATE}")
_GENERATION_SPELLINGS = {
    line.entry: line.spelling for line in read_list("rules/post_nominals") if line.spelling
}


@lru_cache(maxsize=2**16)
def name_key(name: str, type: str = "ORG") -> str:
    """The key of a name of this entity type.

    "Harl & Pennifold Pty. Limited" gives "harl and pennifold pty ltd".
    """
    if type == "PER":
        return " ".join(person_words(name))
    # A legal form is closed up first, which keeps it apart from any initials before it.
    key = _DOTTED_FORM.sub(lambda match: match[0].replace(" ", ""), plain_words(name))
    key = _INITIALS.sub("", key)
    key = key.removeprefix("the ").removesuffix(" the")
    if type == "ORG":
        return _SPELLED_OUT.sub(lambda match: _SPELLINGS[match[0]], key)
    return re.sub(r"\bmt\b", "mount", key) if "mt" in key else key


def plain_words(text: str) -> str:
    """Lower-case words without accents, one space apart, with "and" for "&"."""
    if not text.isascii():
        text = _APOSTROPHES.sub("", re.sub("[™®©]", "", text))
        text = "".join(char for char in normalize("NFKD", text) if not combining(char))
        text = _LATIN_LETTER.sub(lambda letter: anyascii(letter[0]), text)
    return _MARKS.sub(" ", _APOSTROPHES.sub("", text).replace("&", " and ")).casefold().strip()


@lru_cache(maxsize=2**14)
def person_words(name: str) -> tuple[str, ...]:
    """Given names or initials, then the surname, then any "jr"; without titles and honours."""
    name = FAMILIAR_NAME.sub(" ", name)
    surname, comma, rest = name.partition(",")
    if comma and not _is_post_nominal(rest):  # "Marsh, Robert, Jr."
        given = rest.split()
        after = [given.pop()] if len(given) > 1 and _is_post_nominal(given[-1]) else []
        name = " ".join([*given, surname, *after])
    if not name.isupper():  # "RL Hanwright"
        name = re.sub(r"^([A-Z])([A-Z])([A-Z]?)(?= )", r"\1 \2 \3", name)
    plain = plain_words(name)
    while title := _TITLE.match(plain):
        plain = plain[title.end() :]
    words = plain.split()
    while len(words) > 2 and words[-1] in _POST_NOMINALS:
        if name.split()[-1] == words[-1].title():  # "Ao" is a surname, and "AO" an honour
            break
        del words[-1]
    return (*words[:-1], *(_GENERATION_SPELLINGS.get(word, word) for word in words[-1:]))


def _is_post_nominal(text: str) -> bool:
    plain = plain_words(text)
    words = plain.split()[:1] + _INITIALS.sub("", plain).split()[:1]  # "A.O." is "AO"
    return any(word in _POST_NOMINALS or word in GENERATIONS for word in words)


@lru_cache(maxsize=2**16)
def bare_key(key: str) -> str:
    """An organisation's key without its legal form."""
    words = key.split()
    # "Marsh and Co" keeps its "Co".
    while len(words) > 1 and words[-1] in KEY_FORMS and words[-2] != "and":
        del words[-1]
    return " ".join(words)


def has_legal_form(key: str) -> bool:
    return bare_key(key) != key


def is_private(key: str) -> bool:
    """Whether an organisation's legal form is one that cannot be listed."""
    return not _PRIVATE_FORMS.isdisjoint(key[len(bare_key(key)) :].split())
