"""What kind of post a role is, and which spellings are the same post."""

import re
from functools import lru_cache

from gazetteers.wordlists import read_list
from transforms.names.keys import plain_words

_SPELLINGS = {line.entry: line.spelling for line in read_list("rules/post_spellings")}
_IDLE = frozenset("the of and for a an its officer member members s".split())
_ON_A_BOARD = frozenset(
    "board director directors non executive independent lead senior alternate additional class "
    "i ii iii nominee outside supervisory management trustee trustees governors".split()
)
# What a post may be called with or without
_QUALITIES = frozenset(
    "board director directors independent non executive group company corporate joint co".split()
)
_CLASSES = (  # the first that fits the post's words
    ("committee", r"\bcommittee"),
    ("other", r"\b(?:advis|founder|consultant|assistant|emeritus|observer)"),
    ("director", r"\b(?:deputy|vice) (?:\w+ )*chair\b"),
    ("executive", r"\b(?:deputy|vice|regional|division\w*)\b"),
    ("chair", r"\bchair\b"),
    ("ceo", r"\b(?:chief executive|managing director)$"),
    ("cfo", r"\b(?:chief financial|financial director)\b"),
    ("secretary", r"\bsecretary$"),
    ("executive", r"\b(?:chief|president|head|manag\w+|director|executive|counsel|treasurer)\b"),
    ("executive", r"\bcontroller\b"),
)


@lru_cache(maxsize=4096)
def _words(role: str) -> tuple[str, ...]:
    plain = plain_words(re.sub(r"\([^()]*\)?", "", role)).split()
    spelled = " ".join(_SPELLINGS.get(word, word) for word in plain).split()
    return tuple(word for word in spelled if word not in _IDLE) or tuple(plain)


@lru_cache(maxsize=4096)
def role_class(role: str) -> str:
    words = _words(role)
    if _ON_A_BOARD.issuperset(words) and {"board", "director", "directors"} & set(words):
        return "director"
    spelled = " ".join(words)
    return next((name for name, pattern in _CLASSES if re.search(pattern, spelled)), "other")


def post_key(role: str) -> str:
    """The same for "CEO" and "Group Chief Executive Officer", or "Board" and "Director"."""
    kind = role_class(role)
    if kind == "director" and "chair" not in _words(role):
        return kind
    idle = _QUALITIES if kind in ("chair", "ceo", "cfo", "secretary") else {"co"}
    return " ".join(sorted(set(_words(role)) - idle))


def is_executive(role: str) -> bool | None:
    """What a director's or a chair's role says of that. None if it says nothing."""
    words = _words(role)
    if role_class(role) in ("director", "chair") and "executive" in words:
        return "non" not in words
    return None
