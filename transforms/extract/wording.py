"""What a piece of text looks like.

Geometry cannot tell a table of people from signatures set side by side.
"""

import re
from enum import Enum, auto
from functools import lru_cache

from gazetteers.wordlists import LEGAL_FORMS, word_set


def _label_pattern(label: str) -> str:
    pieces = re.findall(r"\w+|\S", label)
    return r"[\s+]*".join("['’]" if piece == "'" else re.escape(piece) for piece in pieces)


_ROLE_WORDS = word_set("rules/role_words")
_NAME_ENDINGS = word_set("rules/name_endings") | word_set(LEGAL_FORMS, "wraps")
_JOINING_WORDS = word_set("rules/joining_words")
_LONGEST_LABEL_FIRST = sorted(word_set("rules/form_labels"), key=lambda label: (-len(label), label))
_LABELS = "|".join(map(_label_pattern, _LONGEST_LABEL_FIRST))
_ITEM_NUMBER = r"(?:\d[\dA-Za-z.]{0,5}\s)"
_NOTE_NUMBER = r"(?:\s?\(\d\))"
_LABEL = re.compile(
    rf"{_ITEM_NUMBER}?[*+]?(?P<label>(?>{_LABELS})){_NOTE_NUMBER}?(?P<colon>\s?:)?(?=\s|$)",
    re.IGNORECASE,
)
_FORM_TITLE = re.compile(
    r"Appendix\s?[23][A-Z]\b|Form\s?60[345]\b|\b60[345]\s+page\b", re.IGNORECASE
)
_WORD = re.compile(r"[a-z]+")
_WORDY = re.compile(r"[^\W\d_]{2}")
_PHONE = re.compile(r"(?:\+|\(0|\b0)\d[\d ()-]{7,14}\d")
_MAIL = re.compile(r"\w@\w")
_BULLET = r"[^\w\s]|o"
_LIST_NUMBER = r"\d{1,2}(?:\.\d{1,2}){0,3}|[a-zA-Z]|[ivx]{1,4}"
_MARKER = re.compile(rf"{_BULLET}|\(?(?:{_LIST_NUMBER})[.)]")
_NAME_WORD = r"\(?[A-Z][\w.'’-]*"
_PARTICLES = r"(?:(?:de|van|von|der|da|di|la|le) )*"
_PERSON = re.compile(rf"(?:{_NAME_WORD}[,)]? {_PARTICLES}){{1,5}}{_NAME_WORD}[),]?")
_SET_IN_LOWER_CASE = ("print name", "capacity", "sign here", "date")
_MAY_OPEN_A_NAME = ("address", "class", "date", "signature")
_TELLING = 11  # characters in a label that is seldom anything else
_HEADINGS = frozenset(("name", "position", "role", "title", "office"))


class Look(Enum):
    ROLE = auto()
    PERSON = auto()
    PHONE = auto()
    MAIL = auto()
    OTHER = auto()


@lru_cache(maxsize=16384)
def look(text: str) -> Look:
    if len(text) > 80 or len(text) < 2:
        return Look.OTHER
    if _MAIL.search(text):
        return Look.MAIL
    if _PHONE.search(text):
        return Look.PHONE
    words = _WORD.findall(text.lower())
    if len(words) <= 9 and not _ROLE_WORDS.isdisjoint(words) and label_length(text) < len(text):
        return Look.ROLE
    if _PERSON.fullmatch(text) and _NAME_ENDINGS.isdisjoint(words) and _HEADINGS.isdisjoint(words):
        return Look.PERSON
    return Look.OTHER


def is_signed(first: str, second: str) -> bool:
    """A person, and then a position."""
    return look(first) is Look.PERSON and look(second) is Look.ROLE


def is_officer(one: str, other: str) -> bool:
    """A person and a position, in either order."""
    first = look(one)
    if first is Look.PERSON:
        return look(other) is Look.ROLE
    return first is Look.ROLE and look(other) is Look.PERSON


@lru_cache(maxsize=16384)
def label_length(text: str) -> int:
    """The length of the form label that opens the text; 0 if none, or if a sentence goes on."""
    found = _LABEL.match(text)
    if not found:
        return 0
    label, rest = found["label"], text[found.end() :].lstrip()
    if label[0].islower() and label not in _SET_IN_LOWER_CASE:
        return 0
    if rest and not found["colon"] and (rest[0].islower() or label.lower() in _MAY_OPEN_A_NAME):
        return 0
    return found.end()


def find_labels(texts: list[str]) -> tuple[list[int], bool]:
    """The length of the label that opens each piece of a page, and whether the page is a form.

    A short label, such as "Name", counts only on a form.
    """
    lengths = list(map(label_length, texts))
    telling = {
        text[:length] for text, length in zip(texts, lengths, strict=True) if length >= _TELLING
    }
    if len(telling) > 1 or (any(lengths) and any(map(_FORM_TITLE.match, texts))):
        return lengths, True
    return [length if length >= _TELLING else 0 for length in lengths], False


def is_wordy(text: str) -> bool:
    return bool(_WORDY.search(text))


def is_marker(text: str) -> bool:
    """A bullet, or the number of an item in a list."""
    return len(text) < 12 and bool(_MARKER.fullmatch(text))


@lru_cache(maxsize=1024)
def is_prose(text: str) -> bool:
    words = text.split()
    return len(words) >= 4 and 3 * sum(word[0].islower() for word in words) >= len(words)


def ends_name(text: str) -> bool:
    return text.rsplit(" ", 1)[-1].lower().strip(".,()<>") in _NAME_ENDINGS


def runs_on(line: str, next_line: str) -> bool:
    """Whether the wording shows that the second line goes on from the first."""
    last, first = line.rsplit(" ", 1)[-1].lower(), next_line.split(" ", 1)[0]
    if last in _JOINING_WORDS or first.lower().strip(".,") in _NAME_ENDINGS or first == "&":
        return True
    is_lower_case_word = first[0].islower() and first.rstrip(",.").isalpha()
    return is_lower_case_word and line[-1] not in ".:;" and is_wordy(line)
