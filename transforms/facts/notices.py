"""What a director's notice says of the director. It is a form, so its labels are read by rule."""

import re
from collections.abc import Sequence

from gazetteers.wordlists import any_of
from models.facts.questions import CHANGES, STATUSES, Claim
from models.facts.reading import NOTHING, UNDERSTOOD, Kind, Reading
from transforms.names.keys import TITLES

_NAME_LABEL = re.compile(
    rf"name\s+of\s+(director)[\s:]*(?:{any_of(TITLES)}\.?\s+)*\Z", re.IGNORECASE
)
_TITLE = re.compile(r"(initial|final|change\s+of)\s+director|appendix\s+3([XYZ])", re.IGNORECASE)
_STATUSES = {"initial": "joins", "x": "joins", "final": "leaves", "z": "leaves"}
_DAY_LABEL = re.compile(r"(?:of\s+appointment|ceased\s+to\s+be\s+(?:a\s+)?director)[\s:]*\Z", re.I)
_TITLE_WITHIN, _LABEL_WITHIN = 3000, 50  # characters
_MENTIONS_TO_THE_DAY = 6
_SURE = 0.999


def with_notices(reading: Reading, claims: Sequence[Claim]) -> Sequence[Claim]:
    """The claims, with a notice's own word for its director in place of the model's."""
    mentions = reading.mentions
    stated = [
        _claim(reading, index)
        for index, own in enumerate(mentions)
        if own.kind is Kind.PERSON
        and mentions[index - 1].name.lower() == "director"
        and _NAME_LABEL.search(reading.text, max(own.start - _LABEL_WITHIN, 0), own.start)
    ]
    directors = {mentions[claim.first].party for claim in stated}

    def is_overruled(claim: Claim) -> bool:
        return claim.label in STATUSES and mentions[claim.first].party in directors

    return [*stated, *(claim for claim in claims if not is_overruled(claim))] if stated else claims


def _claim(reading: Reading, person: int) -> Claim:
    """An initial notice follows an appointment, and the final one a departure."""
    text, start = reading.text, reading.mentions[person].start
    titles = _TITLE.findall(text, max(0, start - _TITLE_WITHIN), start)
    status = _STATUSES.get("".join(titles[-1]).lower(), "holds") if titles else "holds"
    following = enumerate(reading.mentions[person : person + _MENTIONS_TO_THE_DAY], person)
    days = (
        index
        for index, own in following
        if own.kind is Kind.DAY and _DAY_LABEL.search(text, own.start - _LABEL_WITHIN, own.start)
    )
    details = [{UNDERSTOOD: 1.0}, *([{next(days, NOTHING): 1.0}] if status in CHANGES else [])]
    return Claim(status, person, person - 1, _SURE, tuple(details))
