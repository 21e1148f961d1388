"""What the words between a person and a role say: that they hold it, take it or leave it."""

import re
from dataclasses import dataclass

from gazetteers.wordlists import HONORIFICS, any_of, entries, word_set
from transforms.names.keys import TITLES
from transforms.records.facts import Event

_APPOINTING = any_of(word_set("rules/event_words", "appointing"))
_RESIGNING = any_of(word_set("rules/event_words", "resigning"))
_STEPPING_DOWN = r"(?:step(?:s|ped|ping)?|stands?|stood|standing)\s+(?:down|aside)"
_TAKING_OVER = (
    r"(?:takes?|taken|took)\s+(?:up|on|over)"
    r"|transition(?:s|ed)?\s+(?:in)?to"
    r"|replaces|succeeds|(?<=will\s)(?:replace|succeed)"
)
_VERB = re.compile(
    rf"\b(?:(?P<resigned>{_RESIGNING}|{_STEPPING_DOWN})|{_APPOINTING}|{_TAKING_OVER})\b",
    re.IGNORECASE,
)
_UNMISTAKABLE_VERB = re.compile(r"appoint|resign|retire", re.IGNORECASE)

HONORIFICS_BEFORE = rf"(?:{any_of(TITLES)}\.?\s+)*"
_ARTICLE = r"(?:(?:an?|the|its|our|their|his|her|new|next|[\w-]+['’]s)\s+){0,3}"
_ABBREVIATION = r"(?:\([^()]{1,12}\)\s*)"  # "Chief Executive Officer (CEO)"
_AND = r"(?:[,/&]|,?\s*and(?:\s+as)?)"
# Between two roles that share their verb.
CONNECTOR = re.compile(rf"\)?\s*{_ABBREVIATION}?{_AND}\s*{_ARTICLE}", re.IGNORECASE)

# From a person to their role.
_HONOUR = r"(?:,? [A-Z]{2,5})"
_PUNCTUATION = r"[,:]?[ \t]*[\n(–-]?[ \t]*"
_APPOSITION = r",\s+(?:the|our|its)\s+(?:company['’]s\s+)?"
_ADJACENT = re.compile(rf"{_HONOUR}?(?:{_PUNCTUATION}|{_APPOSITION})")
_ROLE_LABEL = r"(?:[a-z2]\)\s*)?(?:title|position(?:/status)?|designation|role)"
_LABELLED = re.compile(rf"[^\n]{{0,45}}\s+{_ROLE_LABEL}\s*:?\s*", re.IGNORECASE)
_ROLE_OF = r"(?:role|position|post|office|duties)s?\s+(?:of|as)"
_LEADS_TO_ROLE = re.compile(
    rf"(?:\b(?:as|to|be)|\b{_ROLE_OF}|\b{_APPOINTING}|\binto)\s+{_ARTICLE}$", re.IGNORECASE
)
_IS = r"(?:is|are|remains?)(?:\s+(?:also|currently))?"
_SERVES_AS = (
    r"(?:(?:also|currently|will|continues?|to)\s+)*"
    r"(?:serves?|acts?|continues?|remains?)\s+as"
)
_HOLDS = re.compile(rf",?\s*(?:who\s+)?(?:{_IS}|{_SERVES_AS})\s+{_ARTICLE}", re.IGNORECASE)
_STILL_HOLDS = re.compile(r"\b(?:serves|continues?|remains?)\s+as\s+(?:\w+\s+)?$")
_HELD = re.compile(r"\b(?:was|were|previously|served)\b")

_DOUBT = r"not|never|no|nor|if|unless|whether|should|may|might|could|proposed?|seeks?|nominat\w+"
_NO_NUMBER = r"(?!\s+\d)"  # "May 2025"
_NOT_SO = re.compile(rf"\b(?:{_DOUBT})\b{_NO_NUMBER}|\bfor\s+(?:re-?)?election", re.IGNORECASE)
_MOVES_ON = r"(?:and|while|but|when)\s+(?:the\s+(?:company|board|group)\s+(?!as\b)|we\b|it\b)"
_DOES_THE_APPOINTING = (
    r"(?:appoint|elect|hire)s?\s+(?:an?|the|new|its)\b"
    r"|(?:has|have|had)\s+appointed"
    r"|welcomed?s?\s+the"
)
_ANOTHER_SUBJECT = re.compile(rf"\b(?:{_MOVES_ON}|{_DOES_THE_APPOINTING})", re.IGNORECASE)
_NO_INITIAL_OR_TITLE = "".join(
    rf"(?<!\b{word})" for word in ("[A-Z]", *entries(HONORIFICS, "dotted"))
)
_SENTENCE_END = rf"{_NO_INITIAL_OR_TITLE}[.;]\s+(?![a-z\d(])"
_BULLET = r"[•\uf0b7]"
_BREAK = re.compile(rf"{_SENTENCE_END}|\n\s*\n|\f|{_BULLET}")

# From a verb to its person, and from a person to their verb.
_DESCRIBING_WORD = r"(?:(?!(?:by|with|from|and|as|that)\b)[\w’'-]+,?\s+)"
_LEADS_TO_PERSON = re.compile(
    rf"\s+(?:of\s+)?{_DESCRIBING_WORD}{{0,7}}?{HONORIFICS_BEFORE}", re.IGNORECASE
)
_LEADS_STRAIGHT_TO_PERSON = re.compile(rf" (?:of )?{_ARTICLE}{HONORIFICS_BEFORE}", re.IGNORECASE)
_REPLACING = re.compile(r"\b(?:replac|succeed)")
_FOLLOWS_OFFICER = re.compile(
    r"\)?,?\s+(?:(?:who|has|have|had|will|is|to|today|also|formally|tendered|his|her|decided)\s+)*",
    re.IGNORECASE,
)

_FORM = re.compile(r"(initial|final|change\s+of)\s+director|appendix\s+3([XYZ])", re.IGNORECASE)
_FORM_EVENTS: dict[str, Event] = {
    "initial": "appointed",
    "x": "appointed",
    "final": "resigned",
    "z": "resigned",
}
_LONGEST_CLAUSE = 160


@dataclass(frozen=True, slots=True)
class Clause:
    """How a role is tied to the person before it."""

    event: Event | None
    adjacent: bool = False  # by punctuation alone


def read_clause(
    text: str, start: int, end: int, role_start: int, *, continued: bool
) -> Clause | None:
    """Read the words from `end` up to a role, for the person at `start`.

    None if the role is not said to be theirs. `continued` means that `end` is the end of an earlier
    role of theirs, which has used any verb before the person.
    """
    if role_start - end > _LONGEST_CLAUSE:
        return None
    between = text[end:role_start]
    if not continued and _ADJACENT.fullmatch(between):
        return Clause(None, adjacent=True)
    if _HOLDS.fullmatch(between) or (not continued and _LABELLED.fullmatch(between)):
        return Clause(None)
    if _BREAK.search(between) or not _LEADS_TO_ROLE.search(between[-60:]):
        return None
    if _ANOTHER_SUBJECT.search(between):
        return None
    if _STILL_HOLDS.search(between):
        return Clause(None)
    if verbs := list(_VERB.finditer(between)):
        if _NOT_SO.search(f"{_sentence_before(text, start)[-12:]} {between}"):
            return None
        return Clause(_event(verbs[-1]))
    if continued:  # "promoted from CFO to CEO" is not read
        return None
    event = _event_before(text, start)
    if not event or _NOT_SO.search(between) or _HELD.search(between):
        return None
    return Clause(event)


def event_around(text: str, start: int, end: int) -> Event | None:
    """The event of a person named with their role: "the resignation of the Chair, Li Wei"."""
    follows = _FOLLOWS_OFFICER.match(text, end)
    if follows and "\n\n" not in follows[0]:
        verb = _VERB.match(text, follows.end())
        if verb and verb["resigned"] and verb[0].islower():
            return "resigned"
    return _event_before(text, start, strict=True)


def director_form_event(text: str, start: int) -> Event | None:
    """A director's initial notice follows an appointment, and the final one a departure."""
    titles = _FORM.findall(text, max(0, start - 3000), start)
    return _FORM_EVENTS.get("".join(titles[-1]).lower()) if titles else None


def _event_before(text: str, start: int, *, strict: bool = False) -> Event | None:
    before = _sentence_before(text, start)
    verbs = list(_VERB.finditer(before))
    if not verbs:
        return None
    verb = verbs[-1]
    if _NOT_SO.search(before[max(0, verb.start() - 20) :]):
        return None
    lead = before[verb.end() :]
    if _REPLACING.search(lead + verb[0]):  # the person is the one replaced
        return None
    if strict:  # a headline above a quotation, or "the Chair welcomed the CEO, Li Wei", is no event
        is_theirs = _LEADS_STRAIGHT_TO_PERSON.fullmatch(lead) and _UNMISTAKABLE_VERB.match(verb[0])
    else:
        is_theirs = _LEADS_TO_PERSON.fullmatch(lead)
    return _event(verb) if is_theirs else None


def _sentence_before(text: str, start: int) -> str:
    return _BREAK.split(text[max(0, start - 100) : start])[-1]


def _event(verb: re.Match[str]) -> Event:
    return "resigned" if verb["resigned"] else "appointed"
