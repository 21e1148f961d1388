"""Read the forms 603, 604 and 605 in a document."""

import datetime
import re
from collections.abc import Iterator
from itertools import pairwise

from transforms.dates import dates_in
from transforms.facts.forms.fields import Field, label, labelled, labels
from transforms.facts.forms.names import Names
from transforms.facts.forms.votes import Votes, scattered_votes, votes_in
from transforms.records.notices import Named, Notice, SubstantialHolding

_COMPANY_LABEL = (
    r"company (?:name )?/ (?:registered )?scheme(?: name)?"
    r"(?: / notified foreign passport fund(?: name)?)?"
)
_COMPANY = re.compile(label(_COMPANY_LABEL), re.IGNORECASE)
_TITLE = labels(
    {
        "f603": r"form 603|notice of initial substantial",
        "f604": r"form 604|notice of change of interests? of substantial",
        "f605": r"form 605|notice of ceasing to be",
    }
)
_FIELDS = labels(
    {
        "company": _COMPANY_LABEL,
        "number": r"A[CB]N / AR[SB]N(?: / \w{3,5})*(?: \(if applicable\))?|NFPFRN",
        "details": r"(?:\d\. )?details of (?:the )?substantial holders?(?: \(1\))?",
        "holder": r"names?\b(?! and A[CB]N)",
        "f603": r"holders? became a",
        "f604": r"there was a change in",
        "f605": r"holders? ceased to be",
        "previous": r"the previous notice",
        "votes": r"details of voting power|previous and present voting power",
        "rest": r"(?:details of|changes? in|present) relevant interests?|signature",
    }
)
_TITLE_WITHIN, _LONGEST_NOTICE, _FIRST_PAGE = 2500, 40_000, 3500  # characters
_PAGE_NUMBER = re.compile(r"(?i)page\s?\d\s?(?:/|of)\s?\d\s+\Z")  # the template's date follows it
# All its fields were found by their labels; or they were taken in their order on the page.
_LABELLED, _SCATTERED = 0.95, 0.6


def holders_notices(text: str, names: Names) -> Iterator[Notice]:
    """Each has a title, and near it the label of its company. An annexure has only the title."""
    starts: dict[int, str] = {}
    for anchor in _COMPANY.finditer(text):
        before = list(_TITLE.finditer(text, max(anchor.start() - _TITLE_WITHIN, 0), anchor.start()))
        title = before[-1] if before else _TITLE.search(text, anchor.end(), anchor.end() + 600)
        if title and title.lastgroup:
            starts[min(title.start(), anchor.start())] = title.lastgroup[1:]
    for start, end in pairwise([*sorted(starts), len(text)]):
        yield _notice(Field(text, start, min(end, start + _LONGEST_NOTICE)), starts[start], names)


def _notice(body: Field, form: str, names: Names) -> Notice:
    fields: dict[str, Field] = {}
    for name, value in labelled(body, _FIELDS):
        if name != "holder" or ("rest" not in fields and fields.keys() & {"company", "details"}):
            fields.setdefault(name, value)
    form = next((name[1:] for name in fields if name in ("f603", "f604", "f605")), form)
    empty = Field(body.text, body.start, body.start)
    company = names.first(fields.get("company", empty))
    holder = names.first(fields.get("holder", empty)) or names.first(fields.get("details", empty))
    dated, table = fields.get(f"f{form}"), _section(body, fields.get("votes"))
    day = (_first_date(dated) or _scattered_day(_section(body, dated))) if dated else None
    start, votes, confidence = body.start, votes_in(table, form), _LABELLED
    if not company:  # so a name under the holder's label may be the company's
        page = _page_of(body)
        if not holder:
            day, votes = _scattered_day(page), scattered_votes(page, form)
        company, holder = _scattered_names(page, names)
        start, confidence = page.start, _SCATTERED

    missing = {"holder": holder, "company": company, "date": day, "votes": votes or form == "605"}
    problem = " and ".join(f"its {name}" for name, value in missing.items() if not value) or None
    holding = holder and _holding(form, holder, company, day, votes or Votes(), confidence)
    return Notice(form, start, body.end, company, holder, day, holding=holding, problem=problem)


def _section(body: Field, field: Field | None) -> Field:
    """From a label to the section on relevant interests."""
    start = field.start if field else body.end
    ends = (
        own.start() for own in body.cut(start, body.end).matches(_FIELDS) if own.lastgroup == "rest"
    )
    return body.cut(start, min(next(ends, body.end), start + _FIRST_PAGE))


def _first_date(field: Field) -> datetime.date | None:
    return field.cut(field.start, min(field.end, field.start + 200)).first_day()


def _page_of(body: Field) -> Field:
    """Typed form fields may come before or after all of their page's labels."""
    text = body.text
    start = max(text.rfind("\f", 0, body.start) + 1, body.start - _FIRST_PAGE, 0)
    ends = re.compile(r"\f|[Pp]age\s2\b").search(text, body.start, body.start + _FIRST_PAGE)
    return body.cut(start, min(ends.start() if ends else body.start + _FIRST_PAGE, body.end))


def _scattered_names(page: Field, names: Names) -> tuple[Named | None, Named | None]:
    """The form asks for the company first, and then for the holder."""
    opening = [
        own
        for own in names.all(page)
        if own.key and " " in own.key and page.text[own.start - 1 : own.start] in "\n\f"
    ]
    distinct = list({own.key: own for own in reversed(opening)}.values())[::-1]
    distinct.sort(key=lambda own: own.start)
    if len(distinct) < 2:
        return None, None
    company, holder = (names.first(page.cut(own.start, page.end)) for own in distinct[:2])
    return company, holder


def _scattered_day(page: Field) -> datetime.date | None:
    """The latest, if there is one more than the form asks for of the previous notice."""
    days = [
        day
        for match, day in dates_in(page.text, page.start, page.end, month_first=False)
        if not _PAGE_NUMBER.search(page.text, max(match.start() - 40, 0), match.start())
    ]
    previous = sum(own.lastgroup == "previous" for own in page.matches(_FIELDS))
    return max(days) if len(days) == previous + 1 else None


def _holding(
    form: str,
    holder: Named,
    company: Named | None,
    day: datetime.date | None,
    votes: Votes,
    confidence: float,
) -> SubstantialHolding:
    return SubstantialHolding(
        form=form,
        holder=holder.name,
        holder_key=holder.key,
        company=company.name if company else None,
        company_key=company.key if company else None,
        changed_on=day,
        votes_before=votes.before,
        percent_before=votes.percent_before,
        votes_after=votes.after,
        percent_after=votes.percent_after,
        confidence=confidence if votes.is_plausible else min(confidence, _SCATTERED),
        start=holder.start,
        end=max(holder.end, votes.end),
    )
