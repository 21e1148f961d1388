"""The day on which a document was issued, as against the many other dates in it."""

import datetime
import re
from collections.abc import Sequence
from itertools import islice

from transforms.dates import WEEKDAY, dates_in

_WEEKDAY = re.compile(rf"{WEEKDAY}$", re.IGNORECASE)
_LABEL = re.compile(
    r"(?:\bdate\s+of\s+(?:this\s+)?(?:announcement|notice|release|report|submission)(?:\s*\([^()]*\))?"
    r"|\b(?:announcement|release|lodgement)\s+date|\bdate\s+(?:this\s+disclosure\s+made|submitted))[\s:–-]*$",
    re.IGNORECASE,
)
_PLAIN_LABEL = re.compile(
    r"(?:^[\W\d]*|[|\t]\s*|\s{2})(?:dated?(?:\s+this|\s+the)?|released?|issued)[\s:.…_–-]*\Z",
    re.IGNORECASE | re.MULTILINE,
)
_OF_SOMETHING_ELSE = re.compile(
    r"(?:\b(?:end(?:ed|ing|s)?|at|to|on|by|of|since|from|until|due|for|and|between|effective|before|after|the|in|dated"
    r"|date|expiring|expiry|closes?|opens?|period|quarter|refer|see|change|notice|appointment|director)[\s:–-]*|\(|\d\s?[–-]\s?)\Z",
    re.IGNORECASE,
)
_RELEASE = re.compile(r"\b(?:announcement|release|asx|media|news|update)\b", re.IGNORECASE)
_PERIODIC = re.compile(
    r"\b(?:annual|quarter(?:ly)?|half[\s-]year(?:ly)?|financial|final|interim|monthly|year)\s+(?:\w+\s+){0,2}(?:report|ended|statements)",
    re.IGNORECASE,
)
_PERIOD_BEFORE = re.compile(r"\b(?:end(?:ed|ing)|at|to)\s+$", re.IGNORECASE)
_DATELINE_END = re.compile(r"\s?(?:[:–—)/(|]|-\s|-{2}|,?\s[A-Z][a-z]+(?:,\s\w+)?\s?[:–—-])")
_SIGNING = re.compile(
    r"(?:Date|DATE|Dated|DATED|ign here|igned in accordance|n behalf of the (?:[Bb]oard|[Dd]irectors))\b"
)
_SIGNED_LABEL = re.compile(
    r"(?:^[ \t]*|sign here\s+|[;,.\s]\s|\t)(?:date|dated(?:\s+at\s+\w+)?(?:\s+this|\s+the)?)[\s:.…_]*\Z",
    re.IGNORECASE | re.MULTILINE,
)
_LABEL_CUE = re.compile(r"Date of this announcement")
_MOST_WEIGHED = 40
_ENOUGH = 2


def find_date(
    text: str, head: int, running: Sequence[tuple[int, int]], *, month_first: bool
) -> datetime.date | None:
    """A date that the first page labels or sets apart, or else that of signing, or of the running header.

    The first page ends at `head`.
    """
    periodic = bool(_PERIODIC.search(text, 0, head))
    best, best_score = None, _ENOUGH - 1
    dates = list(islice(dates_in(text, 0, head, month_first), _MOST_WEIGHED))
    periods = {
        date
        for match, date in dates
        if _PERIOD_BEFORE.search(text, max(0, match.start() - 12), match.start())
    }
    for match, date in dates:
        score = _score(
            text,
            match,
            _ends_month(date) and (date in periods or (periodic and date.month % 3 == 0)),
        )
        if score > best_score:
            best, best_score = date, score
    return best or _signing_date(text, month_first) or _running_date(text, running, month_first)


def _ends_month(date: datetime.date) -> bool:
    return (date + datetime.timedelta(1)).day == 1


def _running_date(
    text: str, running: Sequence[tuple[int, int]], month_first: bool
) -> datetime.date | None:
    """A presentation may be dated only in the footer of its slides."""
    found = {
        date
        for start, end in running[:_MOST_WEIGHED]
        for match, date in dates_in(text, start, end, month_first)
        if not _ends_month(date) and _score(text, match, ends_period=False)
    }
    return found.pop() if len(found) == 1 else None


def _score(text: str, match: re.Match[str], ends_period: bool) -> int:
    before = _WEEKDAY.sub("", text[max(0, match.start() - 120) : match.start()])
    lead = before.rpartition("\n")[2].strip()
    rest = text[match.end() : match.end() + 120].partition("\n")[0].strip()
    if _LABEL.search(before):
        return 5
    if _PLAIN_LABEL.search(before) and not ends_period:
        return 3
    if not re.search(r"\d{4}", match[0]):  # such as the dates of a form's own revisions
        return 0
    if lead.endswith("(") and len(lead) < 50 and re.match(r"\)\s?[:–—-]", rest):
        return 3
    # A label on the line above counts, unless it is a heading that happens to end so: "Appointment of Director".
    above = before.rstrip().rpartition("\n")[2]
    is_label = (
        lead
        or above[-1:] == ":"
        or re.search(r"(?:\b[a-z]{2,9}|\b(?i:date\b.*|ended|ending|as at))$", above)
    )
    if is_label and _OF_SOMETHING_ELSE.search(before[-40:]):
        return 0
    beside_heading = bool(
        _RELEASE.search(f"{before.rstrip()[-30:]} {text[match.end() : match.end() + 30]}")
    )
    if ends_period and not beside_heading:
        return 0
    is_prose = len(re.findall(r"\b[a-z]{2,}\b(?![.@])", lead)) > 2
    if (
        not is_prose
        and len(lead) < 80
        and (not rest or (len(rest) < 60 and not re.search(r"(?<![.@])\b[a-z]{2,} ", rest)))
    ):
        return 2 if ends_period else 3 if beside_heading or not (lead or rest) else 2
    return 3 if not is_prose and len(lead) < 60 and _DATELINE_END.match(text, match.end()) else 0


def _signing_date(text: str, month_first: bool) -> datetime.date | None:
    """The latest date under a signature or on a form's own date line, wherever in the document."""
    found = []
    for cue in islice(_SIGNING.finditer(text), 10 * _MOST_WEIGHED):
        in_block = cue[0].startswith(("igned", "n behalf"))
        for match, date in dates_in(
            text, cue.start(), cue.end() + (300 if in_block else 60), month_first
        ):
            before = _WEEKDAY.sub("", text[max(0, match.start() - 60) : match.start()])
            if _LABEL_CUE.match(text, cue.start()) and _LABEL.search(before):
                return date
            alone = (
                before.endswith("\n")
                and text[match.end() : match.end() + 2].strip(" .")[:1] in "\n\f"
            )
            if (_SIGNED_LABEL.search(before) and _is_near_signature(text, match)) or (
                in_block and alone
            ):
                found.append(date)
    return max(found, default=None)


def _is_near_signature(text: str, match: re.Match[str]) -> bool:
    """A table may have a column headed "Date" too."""
    around = text[max(0, match.start() - 300) : match.end() + 300]
    return bool(
        re.search(
            r"\bsign|/s/|authori[sz]ed|\bdated\b|secretary|director\b|sincerely|faithfully",
            around,
            re.IGNORECASE,
        )
    )
