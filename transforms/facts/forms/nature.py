"""How a director came by some securities, or parted with them."""

import re
from collections.abc import Sequence

from transforms.facts.forms.quantities import DERIVATIVES

_SAYINGS = {
    "on_market": r"\bon[\s-]*(?:the\s)?market|open market"
    r"|\bon\s(?:the\s)?(?:ASX|NZX|NYSE|TSX|LSE)\b",
    "off_market": r"\boff[\s-]*market|\btransfer|\bsold\sto\b|\bgift|\bestate\b"
    r"|private\s(?:sale|treaty)",
    "exercise": r"\bexercis(?:ed|ing|e(?!\sprice))|\bconver(?:sion|ted)"
    r"|\bvest(?:ed|ing(?!\s(?:on|cond|date|crit|and\sperf)))",
    "lapse": r"\blaps|\bforfeit|\bcancel|\bexpir(?:ed|ation|y(?!\s(?:date|\d)))",
    "issue": r"\bissu(?:e|ed|ance)\b|\bgrant|placement|\ballo[tc]|entitlement|purchase\splan"
    r"|\b(?:SPP|DRP)\b|reinvest|\baward|\bsubscri|participation\sin(?!.{0,20}buy)"
    r"|in\slieu|sacrifice|\boffer\b",
}
_PATTERNS = {nature: re.compile(pattern, re.IGNORECASE) for nature, pattern in _SAYINGS.items()}
_UNDONE = re.compile(
    r"\bun(?:vested|exercised)|\bnot\s(?:been\s)?(?:vest|exercis)\w*|\bissue\sprice", re.I
)
_TAKEOVER = re.compile(
    r"takeover|scheme\sof\sarrangement|buy[\s-]?back|consolidation", re.IGNORECASE
)
_DERIVATIVE = re.compile(rf"\b(?:{DERIVATIVES}|performance\sshares?)\b", re.IGNORECASE)
_CLAUSE_END = re.compile(r"[.;]\s|\sand\s(?=\D)|•")
# What each can be, likeliest first, by whether it is acquired and whether it is an option or right
_POSSIBLE = {
    (True, False): ("exercise", "on_market", "off_market", "issue"),
    (True, True): ("issue", "on_market", "off_market"),
    (False, False): ("on_market", "off_market", "lapse", "exercise"),
    (False, True): ("lapse", "exercise", "on_market", "off_market"),
}


def is_derivative(security: str) -> bool:
    """By the words before any that say where it came from."""
    own = re.split(r"(?i)\b(?:on|upon|as|following|from|under|issued|pursuant)\b", security)[0]
    return bool(_DERIVATIVE.search(own))


def nature_of(
    number: int, security: str, wordings: Sequence[str], *, is_acquired: bool, is_swapped: bool
) -> str | None:
    """`wordings` go from those nearest to the quantity to the whole "Nature of change".

    It `is_swapped` if as many rights go as shares come.
    """
    possible = _POSSIBLE[is_acquired, is_derivative(security)]
    if is_swapped and "exercise" in possible:
        return "exercise"
    own = [part for part in _CLAUSE_END.split(wordings[-1]) if f"{number:,}" in part]
    for words in (*wordings[:-1], *own, wordings[-1]):
        words = _UNDONE.sub("", words)
        said = [nature for nature in possible if _PATTERNS[nature].search(words)]
        if _TAKEOVER.search(words) and not is_acquired and "on_market" not in said:
            return "other"
        if said:
            return said[0]
    return "other" if wordings[-1] else None
