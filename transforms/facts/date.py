"""The day on which a document was issued, as against the many other dates in it."""

import datetime
import re
from collections.abc import Sequence
from enum import IntEnum
from itertools import islice

from transforms.dates import WEEKDAY, dates_in, shown_order
from transforms.records.document import Document
from transforms.records.notices import Notice

_WEEKDAY = re.compile(rf"{WEEKDAY}$", re.IGNORECASE)
_LABELS = (
    r"\bdate\s+of\s+(?:this\s+)?(?:announcement|notice|release|report|submission)"
    r"(?:\s*\([^()]*\))?"
    r"|\b(?:announcement|release|lodgement)\s+date"
    r"|\bdate\s+(?:this\s+disclosure\s+made|submitted)"
)
_LABEL = re.compile(rf"(?:{_LABELS})[\s:–-]*$", re.IGNORECASE)
# A row of a timetable: "Distribution announcement date"
_QUALIFIED_LABEL = re.compile(
    r"[a-z][ –-]{1,3}(?:announcement|release)\s+date[\s:–-]*$", re.IGNORECASE
)
_FIELD_START = r"(?:^[\W\d]*|[|\t]\s*|\s{2})"
_PLAIN_LABEL = re.compile(
    rf"{_FIELD_START}(?:dated?(?:\s+this|\s+the)?|released?|issued)[\s:.…_–-]*\Z",
    re.IGNORECASE | re.MULTILINE,
)
_LEADS_TO_ANOTHER_DATE = (
    r"end(?:ed|ing|s)?|at|to|on|by|of|since|from|until|due|for|and|between|effective|before|after"
    r"|the|in|dated|date|expiring|expiry|closes?|opens?|period|quarter|refer|see|change|notice"
    r"|appointment|director"
)
_RANGE_START = r"\d\s?[–-]\s?"
_OF_SOMETHING_ELSE = re.compile(
    rf"(?:\b(?!(?-i:ON|IN)\s[–-])(?:{_LEADS_TO_ANOTHER_DATE})[\s:–-]*|\(|{_RANGE_START})\Z",
    re.IGNORECASE,
)
_ENDS_AS_A_LABEL = re.compile(r"(?:\b[a-z]{2,9}|\b(?i:date\b.*|ended|ending|as at))$")
_RELEASE = re.compile(r"\b(?:announcement|release|asx|media|news|update)\b", re.IGNORECASE)
_PERIOD = r"(?:annual|quarter(?:ly)?|half[\s-]year(?:ly)?|financial|final|interim|monthly|year)"
_PERIODIC = re.compile(
    rf"\b{_PERIOD}\s+(?:\w+\s+){{0,2}}(?:report|ended|statements)", re.IGNORECASE
)
_PERIOD_BEFORE = re.compile(r"\b(?:end(?:ed|ing)|at|to)\s+$", re.IGNORECASE)
_PLACE = r",?\s[A-Z][a-z]+(?:,\s\w+)?"
_DATELINE_END = re.compile(rf"\s?(?:[:–—)/(|]|-\s|-{{2}}|{_PLACE}\s?[:–—-]|at\s\d\d?[:.]\d\d)")
_PLACE_BEFORE = re.compile(r"(?:[A-Z][^\W\d]*\.?,?\s){0,5}[A-Z][^\W\d]+,?")  # "Oslo, 3 May 2025. "
_REVISION_BEFORE = re.compile(
    r"(?i:introduced|amended|origin|version|defined\sterms|Appendix\s3[XYZ]\s+Page\s\d)\W{0,4}\Z"
)
_FORM_FOOTER = re.compile(r"\s{1,40}Appendix\s\d[A-Z]\s{1,40}Page")
_TIME_BELOW = re.compile(r"\s{1,4}time:", re.IGNORECASE)  # of a meeting or a call
_CITED_IN_BRACKETS = re.compile(r"\([^()]{0,40}(?:announce|release)[^()]{0,40}\Z", re.IGNORECASE)
_CITED_BEFORE = re.compile(
    r"(?i:\b(?:refer\w*|see|previous\w*|earlier|per)\b|[\d¹²³]\W{0,2}\s(?:\w+\s){0,2}(?:announ|releas))"
)
_BRACKETED_DATELINE_END = re.compile(r"\)\s?[:–—-]")
# These two pass over the parts of a web or mail address.
_PROSE_WORD_BEFORE = re.compile(r"\b[a-z]{2,}\b(?![.@])")
_PROSE_WORD_AFTER = re.compile(r"(?<![.@])\b[a-z]{2,} ")

# Without their first letters, which may be in either case.
_BLOCK_OPENINGS = r"igned in accordance|n behalf of the (?:[Bb]oard|[Dd]irectors)"
_SIGNING = re.compile(rf"(?:Date|DATE|Dated|DATED|ign here|{_BLOCK_OPENINGS})\b")
_SIGNED_FIELD_START = r"(?:^[ \t]*|sign here\s+|[;,.\s]\s|\t)"
_SIGNED_LABEL = re.compile(
    rf"{_SIGNED_FIELD_START}(?:date|dated(?:\s+at\s+\w+)?(?:\s+this|\s+the)?)[\s:.…_]*\Z",
    re.IGNORECASE | re.MULTILINE,
)
_SIGNATURE = re.compile(
    r"\bsign|/s/|authori[sz]ed|\bdated\b|secretary|director\b|sincerely|faithfully", re.IGNORECASE
)
_LABEL_CUE = re.compile(r"Date of this announcement")
_MOST_WEIGHED = 40

_NOTICE_LABEL = re.compile(r"date\s+of\s+(?:this\s+)?notice[\s:]*", re.IGNORECASE)
_LATEST_NOTICE = 370  # days after its change
_SEC_COVER = re.compile(r"securities\s+and\s+exchange\s+commission\W+washington", re.IGNORECASE)
_COVER_WITHIN = 1500  # characters
_IN_DIGITS = re.compile(r"\d\d?[/.-]\d\d?[/.-]\d\d(?:\d\d)?\b")
_AMERICAN = re.compile(
    r"NYSE|NASDAQ|Nasdaq|OTC|, Inc\b|LLC|, [A-Z]{2} \d{5}\b|\(\d{3}\) \d{3}-\d{4}"
)
_NOT_AMERICAN = re.compile(r"ASX|NZX|A[BC]N|AIM|LSE|BSE|Pty|plc|PLC|Limited|LIMITED")


class _Rank(IntEnum):
    """How surely a date is the document's own."""

    UNLIKELY = 0
    POSSIBLE = 1
    LIKELY = 2
    LABELLED = 3


def find_date(document: Document) -> datetime.date | None:
    """A date that the first page labels or sets apart; else that of signing, or a running header's.

    The cover of an SEC filing gives the day of its event, so there the day of signing comes first.
    """
    text, month_first = document.text, is_month_first(document)
    return (
        (_signing_date(text, month_first) if has_sec_cover(document) else None)
        or _first_page_date(text, document.head, month_first)
        or _signing_date(text, month_first)
        or _running_date(text, document.running_spans, month_first)
    )


def find_notice_date(document: Document, notice: Notice) -> datetime.date | None:
    """That of a form's label, its covering letter or its signing, if it is soon after the change.

    The form's other dates are of its template, of earlier notices, and of options' expiry.
    """
    text, changed = document.text, notice.changed_on
    label = _NOTICE_LABEL.search(text)
    found = [
        *(
            [date for _, date in dates_in(text, label.end(), label.end() + 30, False)][:1]
            if label
            else []
        ),
        _first_page_date(text, min(document.head, notice.start), False),
        _signing_date(text, False),
    ]
    soon = (
        date for date in found if date and changed and 0 <= (date - changed).days <= _LATEST_NOTICE
    )
    return next(soon, None) or (found[0] if label and not changed else None)


def has_sec_cover(document: Document) -> bool:
    return bool(_SEC_COVER.search(document.text, 0, min(document.head, _COVER_WITHIN)))


def is_month_first(document: Document) -> bool:
    """Whether its 3/4/2025 is in March: as its other dates show, or else if it is American."""
    if document.metadata.get("source_format") == "edgar" or has_sec_cover(document):
        return True
    opening = document.text[: document.head]
    if not (in_digits := _IN_DIGITS.findall(document.text)):
        return False
    order = shown_order(in_digits[:_MOST_WEIGHED])
    if order is not None:
        return bool(order)
    return bool(_AMERICAN.search(opening)) and not _NOT_AMERICAN.search(opening)


def _first_page_date(text: str, head: int, month_first: bool) -> datetime.date | None:
    is_periodic = bool(_PERIODIC.search(text, 0, head))
    dates = list(islice(dates_in(text, 0, head, month_first), _MOST_WEIGHED))
    period_ends = {date for match, date in dates if _follows_period(text, match)}
    best, best_rank = None, _Rank.UNLIKELY
    for match, date in dates:
        may_end_period = date in period_ends or (is_periodic and date.month % 3 == 0)
        rank = _rank(text, match, ends_period=may_end_period and _ends_month(date))
        if rank > best_rank:
            best, best_rank = date, rank
    return best


def _follows_period(text: str, match: re.Match[str]) -> bool:
    return bool(_PERIOD_BEFORE.search(text, max(0, match.start() - 12), match.start()))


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
        if not _ends_month(date) and _rank(text, match, ends_period=False) > _Rank.UNLIKELY
    }
    return found.pop() if len(found) == 1 else None


def _rank(text: str, match: re.Match[str], *, ends_period: bool) -> _Rank:
    before = _text_before(text, match, 120)
    after = text[match.end() : match.end() + 120]
    lead = before.rpartition("\n")[2].strip()  # on the date's own line, as is `rest`
    rest = after.partition("\n")[0].strip()
    if _LABEL.search(before) and not _QUALIFIED_LABEL.search(before):
        return _Rank.LABELLED
    if _is_the_templates(text, match) or _TIME_BELOW.match(after):
        return _Rank.UNLIKELY
    if _CITED_BEFORE.search(lead) or _CITED_IN_BRACKETS.search(before):
        return _Rank.UNLIKELY
    if _PLAIN_LABEL.search(before) and not ends_period:
        return _Rank.LIKELY
    if not re.search(r"\d{4}", match[0]) and (lead or rest):  # such as a form's own revisions
        return _Rank.UNLIKELY
    if lead.endswith("(") and len(lead) < 50 and _BRACKETED_DATELINE_END.match(rest):
        return _Rank.LIKELY
    if (lead or _has_label_above(before)) and _OF_SOMETHING_ELSE.search(before[-40:]):
        return _Rank.UNLIKELY
    beside_heading = _RELEASE.search(f"{before.rstrip()[-30:]} {after[:30]}")
    if (ends_period or before.rstrip().endswith(":")) and not beside_heading:
        return _Rank.UNLIKELY
    if _PLACE_BEFORE.fullmatch(lead) and rest[:1] == "." and not ends_period:
        return _Rank.LIKELY
    if len(_PROSE_WORD_BEFORE.findall(lead)) > 2:
        return _Rank.UNLIKELY

    is_set_apart = len(lead) < 80 and len(rest) < 60 and not _PROSE_WORD_AFTER.search(rest)
    if is_set_apart:
        if ends_period:
            return _Rank.POSSIBLE
        is_alone = not lead and not rest
        return _Rank.LIKELY if beside_heading or is_alone else _Rank.POSSIBLE
    is_dateline = len(lead) < 60 and _DATELINE_END.match(text, match.end())
    return _Rank.LIKELY if is_dateline else _Rank.UNLIKELY


def _is_the_templates(text: str, match: re.Match[str]) -> bool:
    """A form says when it was last revised, and repeats that in its footer."""
    before = text[max(0, match.start() - 26) : match.start()]
    return bool(_REVISION_BEFORE.search(before) or _FORM_FOOTER.match(text, match.end()))


def _text_before(text: str, match: re.Match[str], length: int) -> str:
    """Without the date's weekday."""
    return _WEEKDAY.sub("", text[max(0, match.start() - length) : match.start()])


def _has_label_above(before: str) -> bool:
    """A heading that happens to end as a label does is none: "Appointment of Director"."""
    above = before.rstrip().rpartition("\n")[2]
    return above.endswith(":") or bool(_ENDS_AS_A_LABEL.search(above))


def _signing_date(text: str, month_first: bool) -> datetime.date | None:
    """The latest date under a signature or on a form's own date line, wherever in the document."""
    found = []
    for cue in islice(_SIGNING.finditer(text), 10 * _MOST_WEIGHED):
        in_block = cue[0].startswith(("igned", "n behalf"))
        reach = 300 if in_block else 60
        for match, date in dates_in(text, cue.start(), cue.end() + reach, month_first):
            before = _text_before(text, match, 60)
            if _LABEL_CUE.match(text, cue.start()) and _LABEL.search(before):
                return date
            is_labelled = _SIGNED_LABEL.search(before) and _is_near_signature(text, match)
            is_alone = before.endswith("\n") and _ends_line(text, match)
            if (is_labelled or (in_block and is_alone)) and not _is_the_templates(text, match):
                found.append(date)
    return max(found, default=None)


def _ends_line(text: str, match: re.Match[str]) -> bool:
    following = text[match.end() : match.end() + 2].strip(" .")
    return following[:1] in ("", "\n", "\f")


def _is_near_signature(text: str, match: re.Match[str]) -> bool:
    """A table may have a column headed "Date" too."""
    around = text[max(0, match.start() - 300) : match.end() + 300]
    return bool(_SIGNATURE.search(around))
