"""Rules that keep the model's claims about posts from saying what their words cannot."""

import re
from collections.abc import Iterator

from gazetteers.wordlists import any_of, word_set
from models.facts.questions import CHANGES, STATUSES, Claim
from models.facts.reading import Kind
from transforms.facts.roles import singular
from transforms.facts.stated import Stated

_CHANGE_WORD = re.compile(rf"\b{any_of(word_set('rules/change_words'))}", re.IGNORECASE)
_LIST_WITHIN = 400  # characters before a sentence, where the words that open its list may be
_OPENS_A_LIST = re.compile(r":\s")
_BARE_CHAIR = re.compile(r"chair(?:man|woman|person)?", re.IGNORECASE)
_TAKEN_AS = re.compile(r"\b(?:as|its|becomes?|became|appointed|is|was)\s(?:the\s|its\s)?\Z")
_COMMITTEE = re.compile(r"(?:.*\bof the )?(.*committee)\b", re.IGNORECASE)
_MOST_MENTIONS_BACK = 12
_ONE_PERSONS = re.compile(r"\b(?:was|is|has\sbeen|his|her)\s+appoint\w+\s+(?:as\s+)?(?:an?\s+)?\Z")


def credible(stated: Stated) -> list[Claim]:
    """The claims about posts, likeliest first. A change needs some word of coming or going."""
    claims = [
        claim
        for claim in stated.claims
        if claim.label in STATUSES
        and (claim.label not in CHANGES or _tells_of_change(stated, claim))
    ]
    return list(_one_to_a_post(stated, sorted(claims, key=lambda claim: -claim.chance)))


def role_of(stated: Stated, claim: Claim) -> str:
    """In the singular. A chair that is taken in a sentence about a committee is the committee's."""
    role, text = stated.mentions[claim.second], stated.analysis.document.text
    is_bare = _BARE_CHAIR.fullmatch(text, role.start, role.end)
    if is_bare and _TAKEN_AS.search(text, max(role.start - 20, 0), role.start):
        opening, _ = stated.sentence(claim)
        earlier = stated.mentions[max(claim.second - _MOST_MENTIONS_BACK, 0) : claim.second]
        for other in reversed(earlier):
            if other.start < opening or other.name.lower().startswith("board"):
                break
            if other.kind is Kind.ROLE and (committee := _COMMITTEE.match(other.name)):
                return f"{role.name} of the {committee[1]}"
    return singular(role.name)


def _one_to_a_post(stated: Stated, claims: list[Claim]) -> Iterator[Claim]:
    """After "was appointed" or "his appointment as", a post is taken only by the likeliest."""
    takers: dict[int, str] = {}
    for claim in claims:
        role, person = stated.mentions[claim.second], stated.mentions[claim.first].party
        text, before = stated.analysis.document.text, max(role.start - 40, 0)
        is_one = claim.label == "joins" and _ONE_PERSONS.search(text, before, role.start)
        if not is_one or takers.setdefault(claim.second, person) == person:
            yield claim


def _tells_of_change(stated: Stated, claim: Claim) -> bool:
    text, (start, end) = stated.analysis.document.text, stated.sentence(claim)
    earlier = max(start - _LIST_WITHIN, 0)
    is_listed = _OPENS_A_LIST.search(text, earlier, start)
    return bool(_CHANGE_WORD.search(text, earlier if is_listed else start, end))
