"""What the words between a person and a role say: that they hold it, take it or leave it."""

import re
from dataclasses import dataclass

from gazetteers.wordlists import any_of, word_set
from transforms.names.keys import TITLES
from transforms.records.facts import Event

_FLAGS = re.IGNORECASE | re.VERBOSE
_APPOINTING = any_of(word_set("rules/event_words", "appointing"))
_RESIGNING = any_of(word_set("rules/event_words", "resigning"))
_VERB = re.compile(
    rf"""\b(?: (?P<resigned>{_RESIGNING}
    | (?:step(?:s|ped|ping)?|stands?|stood|standing)\s+(?:down|aside))
    | {_APPOINTING} | (?:takes?|taken|took)\s+(?:up|on|over) | transition(?:s|ed)?\s+(?:in)?to
    | replaces | succeeds | (?<=will\s)(?:replace|succeed) )\b""",
    _FLAGS,
)
HONORIFICS_BEFORE = rf"(?:{any_of(TITLES)}\.?\s+)*"
_ARTICLE = r"(?:(?:an?|the|its|our|their|his|her|new|next|[\w-]+['’]s)\s+){0,3}"
# Between two roles that share their verb.
CONNECTOR = re.compile(
    rf"\)?\s*(?:\([^()]{{1,12}}\)\s*)?(?:[,/&]|,?\s*and(?:\s+as)?)\s*{_ARTICLE}", _FLAGS
)
_ADJACENT = re.compile(
    r"(?:,?\ [A-Z]{2,5})?(?:[,:]?[ \t]*[\n(–-]?[ \t]*|,\s+(?:the|our|its)\s+(?:company['’]s\s+)?)"
)
_LABELLED = re.compile(
    r"[^\n]{0,45}\s+(?:[a-z2]\)\s*)?(?:title|position(?:/status)?|designation|role)\s*:?\s*", _FLAGS
)
_LEADS_TO_ROLE = re.compile(
    rf"""(?: \b(?:as|to|be) | \b(?:role|position|post|office|duties)s?\s+(?:of|as) | \b{_APPOINTING}
    | \binto )\s+{_ARTICLE}$""",
    _FLAGS,
)
_HOLDS = re.compile(
    rf""",?\s*(?:who\s+)?(?:(?:is|are|remains?)(?:\s+(?:also|currently))?
    | (?:(?:also|currently|will|continues?|to)\s+)*(?:serves?|acts?|continues?|remains?)\s+as)\s+{_ARTICLE}""",
    _FLAGS,
)
_NOT_SO = re.compile(
    r"\b(?:not|never|no|nor|if|unless|whether|should|may|might|could|proposed?|seeks?|nominat\w+)\b(?!\s+\d)|\bfor\s+(?:re-?)?election",
    re.IGNORECASE,
)
# The person does the appointing, or the sentence has moved on.
_ANOTHER_SUBJECT = re.compile(
    r"""\b(?: (?:and|while|but|when)\s+(?:the\s+(?:company|board|group)\s+(?!as\b)|we\b|it\b)
    | (?:appoint|elect|hire)s?\s+(?:an?|the|new|its)\b | (?:has|have|had)\s+appointed | welcomed?s?\s+the )""",
    _FLAGS,
)
_BREAK = re.compile(
    r"(?<!\b[A-Z])(?<!\b[MD][rs])(?<!\bMrs)(?<!Prof)[.;]\s+(?![a-z\d(])|\n\s*\n|\f|[•\uf0b7]"
)
_LEADS_TO_PERSON = re.compile(
    rf"\s+(?:of\s+)?(?:(?!(?:by|with|from|and|as|that)\b)[\w’'-]+,?\s+){{0,7}}?{HONORIFICS_BEFORE}",
    _FLAGS,
)
_FOLLOWS_OFFICER = re.compile(
    r"\)?,?\s+(?:(?:who|has|have|had|will|is|to|today|also|formally|tendered|his|her|decided)\s+)*",
    _FLAGS,
)
_FORM = re.compile(r"(initial|final|change\s+of)\s+director|appendix\s+3([XYZ])", re.IGNORECASE)
_LONGEST_CLAUSE = 160


@dataclass(frozen=True, slots=True)
class Clause:
    """How a role is tied to the person before it."""

    event: Event | None
    adjacent: bool = False  # by punctuation alone


def read_clause(
    text: str, start: int, end: int, role_start: int, *, continued: bool
) -> Clause | None:
    """Read the words from `end` up to a role, for the person at `start`. None if the role is not said to be theirs.

    `continued` means that `end` is the end of an earlier role of theirs, which has used any verb before the person.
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
    if re.search(r"\b(?:serves|continues?|remains?)\s+as\s+(?:\w+\s+)?$", between):
        return Clause(None)
    if verbs := list(_VERB.finditer(between)):
        return (
            None
            if _NOT_SO.search(f"{_sentence_before(text, start)[-12:]} {between}")
            else Clause(_event(verbs[-1]))
        )
    if continued:  # "promoted from CFO to CEO" is not read
        return None
    event = _event_before(text, start)
    return (
        Clause(event)
        if event
        and not _NOT_SO.search(between)
        and not re.search(r"\b(?:was|were|previously|served)\b", between)
        else None
    )


def event_around(text: str, start: int, end: int) -> Event | None:
    """The event of a person who is named with their role: "the resignation of the Chair, Li Wei"."""
    follows = _FOLLOWS_OFFICER.match(text, end)
    verb = _VERB.match(text, follows.end()) if follows and "\n\n" not in follows[0] else None
    if verb and verb["resigned"] and verb[0].islower():
        return "resigned"
    return _event_before(text, start, strict=True)


def director_form_event(text: str, start: int) -> Event | None:
    """A director's initial notice follows an appointment, and the final one a departure."""
    titles = _FORM.findall(text, max(0, start - 3000), start)
    kind = "".join(titles[-1]).lower() if titles else ""
    return (
        "appointed" if kind in ("initial", "x") else "resigned" if kind in ("final", "z") else None
    )


def _event_before(text: str, start: int, *, strict: bool = False) -> Event | None:
    before = _sentence_before(text, start)
    verbs = list(_VERB.finditer(before))
    if not verbs or _NOT_SO.search(before[max(0, verbs[-1].start() - 20) :]):
        return None
    lead = before[verbs[-1].end() :]
    if re.search(r"\b(?:replac|succeed)", lead + verbs[-1][0]):  # the person is the one replaced
        return None
    if strict:  # a headline above a quotation, or "the Chair welcomed the CEO, Li Wei", is no event
        direct = re.fullmatch(
            rf" (?:of )?{_ARTICLE}{HONORIFICS_BEFORE}", lead, _FLAGS & ~re.VERBOSE
        )
        return (
            _event(verbs[-1])
            if direct and re.match(r"(?i)appoint|resign|retire", verbs[-1][0])
            else None
        )
    return _event(verbs[-1]) if _LEADS_TO_PERSON.fullmatch(lead) else None


def _sentence_before(text: str, start: int) -> str:
    return _BREAK.split(text[max(0, start - 100) : start])[-1]


def _event(verb: re.Match[str]) -> Event:
    return "resigned" if verb["resigned"] else "appointed"
