"""Find the Appendices 3X, 3Y and 3Z in a document, and cut each into its fields."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from transforms.facts.forms.fields import Field, label, labelled, labels
from transforms.facts.forms.interests import Filing, changes, holdings
from transforms.facts.forms.names import Names
from transforms.facts.forms.printed import without_print
from transforms.records.notices import DirectorInterest, Notice

_TITLE = re.compile(
    label(r"appendix 3([XYZ])\b|(initial|change of|final) director\W?s\W? interest"), re.I
)
_FORMS = {"x": "3X", "i": "3X", "y": "3Y", "c": "3Y", "z": "3Z", "f": "3Z"}
_ENTITY = re.compile(label(r"name of (?:the )?(?:entity|company)\b"), re.IGNORECASE)
_DIRECTOR = re.compile(label(r"name of (?:the )?(?:alternate )?director\b(?![’'])"), re.IGNORECASE)
_NUMBER_AND_CLASS = r"(?:number|no\.?) (?:&|and) class of (?:securities)?"
_OPENING = labels(
    {
        "appointed": "date of appointment",
        "ceased": r"date (?:that )?(?:the )?director ceased(?: to)?(?: be)?(?: a\b)?(?: director)?",
        "other": r"date of (?:last|this) notice|part 1\b|direct or indirect",
    }
)
_HELD = r"(?: (?:to )?which)?(?: (?:the )?interest)?(?: relate[ds])?(?: held)?"
_WHEN = r"(?:prior to|before|after) (?:the )?change"
_CHANGE = labels(
    {
        "interest": "direct or indirect(?: interest)?",
        "contract": "details? of contract",
        "holders": "nature of indirect(?: interest)?|name of registered(?: holder)?",
        "day": r"dates? of change\b",
        "held": rf"(?:no\.?|number) (?:and class )?of (?:\+?securities|shares held)"
        rf"(?! (?:acquired|disposed))(?: to\b)?{_HELD}(?: {_WHEN}| prior(?: to)?| after)?"
        r"|interest after change",
        "security": r"^[ \t]*class(?: of securities)?(?=[ \t]*(?:[:\t\r\n]|\s\s)|\s(?![A-Z\d]\b))",
        "acquired": r"(?:number|no\.?|interest)(?: of \w+)? acquired",
        "disposed": r"(?:number|no\.?|interest)(?: of \w+)? disposed(?: of\b)?",
        "consideration": r"value / consideration|^[ \t]*consideration(?=[ \t]*[:\t\r\n])",
        "nature": "nature of change|nature of interest",
        "heading": r"part [234]\b|were the interests in",
    }
)
_HOLDING = labels(
    {
        "direct": r"part 1\b",
        "indirect": r"part 2\b",
        "contracts": r"part 3\b",
        "relates": rf"{_NUMBER_AND_CLASS} to(?: which)?(?: interest)?(?: relates)?",
        "end": r"part 4\b",
    }
)
_COLUMNS = re.compile(
    label(rf"{_NUMBER_AND_CLASS}|name of holder (?:&|and) nature of(?: interest)?"), re.I
)
_WRAPPED_LABEL = re.compile(
    rf"^[ \t]*(?:held\s+)?(?:{label(_WHEN)}|(?:to\s+)?change\b(?!\s+(?:of|in)))", re.I | re.M
)
_TITLE_WITHIN, _ENTITY_WITHIN = 4000, 2500  # characters before the director's name
_LONGEST_NOTICE, _LAST_FIELD = 40_000, 600


def directors_notices(text: str, names: Names) -> Iterator[Notice]:
    anchors = {
        match: form
        for match in _DIRECTOR.finditer(text)
        if _OPENING.search(text, match.end(), match.end() + 300)
        and (form := _form_of(text, match.start()))
    }
    if not anchors:
        return
    blanked = without_print(text)
    starts, companies, company = [], [], None
    for anchor, earlier in zip(anchors, [0, *(own.end() for own in anchors)], strict=False):
        earliest = max(earlier, anchor.start() - _ENTITY_WITHIN)
        *_, entity = None, *_ENTITY.finditer(text, earliest, anchor.start())
        if entity:  # a later notice may leave it out
            company = names.first(Field(blanked, entity.end(), anchor.start()))
        starts.append((entity or anchor).start())
        companies.append(company)
    ends = [*starts[1:], len(text)]
    for anchor, company, start, end in zip(anchors, companies, starts, ends, strict=True):
        body = Field(blanked, anchor.end(), min(end, start + _LONGEST_NOTICE))
        yield _notice(anchors[anchor], start, body, Filing("", None, company, None, names))


def _form_of(text: str, director: int) -> str:
    """By the last title before the director's name. "" if there is none."""
    titles = _TITLE.findall(text, max(director - _TITLE_WITHIN, 0), director)
    return _FORMS["".join(titles[-1])[0].lower()] if titles else ""


def _notice(form: str, start: int, body: Field, filing: Filing) -> Notice:
    first = next(body.matches(_OPENING), None)
    director = filing.names.first(body.cut(body.start, first.start() if first else body.end), "PER")
    opening = dict(labelled(body.cut(body.start, min(body.start + 1200, body.end)), _OPENING))
    # A form's own labels are surer than a title, which a covering letter may have too.
    form = "3X" if "appointed" in opening else "3Z" if "ceased" in opening else form
    tables = _tables(body) if form == "3Y" else []
    dated = opening.get("appointed") or opening.get("ceased")
    days = [own.first_day() for own in ([dated] if dated else [table["day"] for table in tables])]
    day = next(filter(None, days), None)

    interests: Sequence[DirectorInterest] | None = None
    if director:
        filing = filing._replace(form=form, director=director, changed_on=day)
        interests = changes(filing, tables) if form == "3Y" else holdings(filing, _parts(body))
    notice = Notice(form, start, body.end, filing.company, director, day, tuple(interests or ()))
    if interests is None:
        return replace(notice, problem="its numbers of securities" if director else "its director")
    return notice


def _tables(body: Field) -> list[dict[str, Field]]:
    """A 3Y's tables of changes: those of securities, and of contracts."""
    body = _blanked(body, _WRAPPED_LABEL, keep=_CHANGE)
    tables: list[dict[str, Field]] = [{}]
    for name, value in labelled(body, _CHANGE):
        if name == "held":
            has_moved = tables[-1].keys() & {"acquired", "disposed", "consideration"}
            name = "after" if has_moved else "before"
        is_again = name in tables[-1] and name in ("interest", "day", "before", "acquired")
        if name == "contract" or (is_again and "acquired" in tables[-1]):
            tables.append({})
        if value.end == body.end:
            value = value.cut(value.start, min(value.end, value.start + _LAST_FIELD))
        earlier = tables[-1].get(name)
        if earlier is None or earlier.is_nil:
            tables[-1][name] = value
    empty = Field(body.text)
    return [
        defaultdict(lambda: empty, own) for own in tables if own.keys() & {"acquired", "disposed"}
    ]


def _parts(body: Field) -> dict[str, Field]:
    """The parts of a 3X or a 3Z, without their columns' headings."""
    return dict(reversed(list(labelled(_blanked(body, _COLUMNS, keep=_HOLDING), _HOLDING))))


def _blanked(body: Field, pattern: re.Pattern[str], *, keep: re.Pattern[str]) -> Field:
    """Without this pattern's matches, but for those that are in a label."""
    kept = {offset for match in body.matches(keep) for offset in range(*match.span())}

    def blank(match: re.Match[str]) -> str:
        is_kept = body.start + match.end() - 1 in kept
        return match[0] if is_kept else re.sub(r"[^\n]", " ", match[0])

    own = pattern.sub(blank, body.text[body.start : body.end])
    return Field(body.text[: body.start] + own, body.start, body.end)
