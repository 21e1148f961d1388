"""A document's headline, found between its letterhead and its first sentence."""

import re
from collections.abc import Sequence
from itertools import takewhile

from gazetteers.tokens import tidy
from gazetteers.wordlists import any_of, word_set
from transforms.dates import DATE_WITH_WEEKDAY
from transforms.records.entity import Entity


def _either(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.IGNORECASE)


_FORM = _either(r"appendix\s\d[A-Z](?:\.\d)?", r"form\s(?:60[345]|\d{1,2}-[KQF](?:/A)?)")
_FORM_REFERENCE = re.compile(r"Corporations|Section|Rule|[\W_]")  # between its number and its name
_ONLINE_FORM = _either("announcement summary", "update summary")  # ASX's

_RELEASE_WORD = rf"(?:{any_of(word_set('rules/release_words'))}\W{{0,3}})"
_HEADING = _either(
    rf"\b{_RELEASE_WORD}{{1,4}}(?:announcement|release)s?\b(?:\sto\sthe\smarket)?",
    r"^announcement$",
    r"^investor\supdate\s?\|",
)
_LETTERHEAD = _either(
    r"@|www\.|https?:|\.(?:com|docx?)\b",  # a mail or web address, or a file's name
    r"\+\s?\d\d\s|\(0\d\)|\d{4}\s\d{4}",  # a phone number
    r"\bpage\W{0,3}\d",
    r"\\",  # a file's path
    r"\b(?:A\.?[BC]\.?N|AR[BS]N|AFSL|CIN|G?PO\sBox|Locked\sBag)\b",
    r"\b(?:Level|Suite|Unit)\s\d|\dth\sFloor",
    r"\b(?:NSW|VIC|QLD|WA|SA|TAS|ACT|NT),?\s\d{4}",
    r"^\W*(?:asx|security|otc\w*|nasdaq)(?:\scode)?\s?:",
    r"^[a-z]\s?[:|]",  # "T:" or "E |"
    r"^[\w ]{2,20}:\s?A?\$?\d[\d,.]*\s?[mbk]?\b(?!\s[a-z])",  # "Market cap: A$12m"
    rf"^{any_of(word_set('rules/letterhead', 'opening'))}\b",
    rf"\b{any_of(word_set('rules/letterhead', 'phrase'))}\b",
    rf"^{any_of(word_set('rules/letterhead', 'line'))}\W*$",
)
_DISCLAIMERS = word_set("rules/letterhead", "disclaimer")
_BODY = _either(
    r"^(?:\w+\s){0,2}(?:highlights|key\spoints)\b.{0,20}$",
    r"^(?:summary|description|overview):?$",
    r"^\d\.\d?\s\w",  # a numbered item
    r"^[•▪●■◦➢►»\ue000-\uf8ff]",
    r"\b(?:is|are)\spleased\b",
    r'\bthe\s[“"‘]?company\b.?\)',
    r"\(ASX:\s?\w+\),?\s(?-i:[a-z(])",  # a ticker that a sentence goes on from
    r"\b(?:today\sannounce|wishes\sto|advises\sthat|refers\sto|announces\sthat)",
)
_SUBJECT = re.compile(r"(?:re|sub|subject)\s?(?::|\.|\s-)[\s:-]*", re.IGNORECASE)
_ABOUT = re.compile(r".{3,80}\(ASX: ?\w{3,6}\) ?[–-] ?(?=\w)")  # as ASX heads its own notices
_TICKERS = re.compile(r"\([^()]{0,80}(?:[:“\"‘])[^()]{0,80}\)")
_SMALL_WORD = any_of(word_set("rules/small_words"))
_UNFINISHED = re.compile(rf"(?:\b{_SMALL_WORD}|\bto|\bwith|\bat|[,&–-])$", re.IGNORECASE)
_FULL_STOP = re.compile(r"(?:[a-z)]{3}|\d\d)(?<!Inc)\.(?: |$)")
_NAME_TYPES = ("ORG", "PER", "LOC", "ROLE", "LAW")
_LONGEST, _MOST_LINES, _LINES_READ = 200, 3, 120
_FULL_LINE = 60  # characters


def find_title(text: str, head: int, entities: Sequence[Entity]) -> str | None:
    """The name of a form, or else the first headline below the last line of letterhead."""
    raw = text[:head].split("\n")[:_LINES_READ]
    lines = [tidy(line) for line in raw]
    if title := _form_title([line for line in lines[:40] if line]):
        return title
    lines = _without_disclaimers(lines)
    unnamed = _without_names("\n".join(raw), entities).split("\n")
    first, below_letterhead, in_prose = None, True, False
    for index, line in enumerate(lines):
        if not line:
            in_prose = False
        elif _SUBJECT.match(line) or _ABOUT.match(line):
            return _headline(lines, index)
        elif _is_prose(lines, index) or _BODY.search(line):
            if first is not None:
                break
            in_prose = True  # a footnote, or a slogan, may come before the headline
        elif in_prose:
            in_prose = line[-1] != "."
        elif _LETTERHEAD.search(line):
            below_letterhead = True
        elif "\t" not in raw[index].strip():  # a table's row
            rest = _without_boilerplate(tidy(unnamed[index]))
            is_heading = bool(_HEADING.search(line))
            below_letterhead = below_letterhead or is_heading
            if below_letterhead and _is_headline(lines, index, rest, is_heading):
                first, below_letterhead = index, False
    return None if first is None else _headline(lines, first)


def _without_disclaimers(lines: list[str]) -> list[str]:
    """Blank the lines of one: those with its phrases, and the rest of their sentences."""
    kept = list(lines)

    def runs_on(index: int) -> bool:
        return len(lines[index]) >= _FULL_LINE and not lines[index].endswith(".")

    for index, line in enumerate(lines):
        if len(line) <= _LONGEST and _is_disclaimer(line.lower()):
            first = last = index
            while first and runs_on(first - 1) and lines[first - 1].isupper() == line.isupper():
                first -= 1
            while (
                last + 1 < len(lines)
                and runs_on(last)
                and lines[last + 1].isupper() == line.isupper()
            ):
                last += 1
            kept[first : last + 1] = [""] * (last + 1 - first)
    return kept


def _is_disclaimer(line: str) -> bool:
    return any(phrase in line for phrase in _DISCLAIMERS)


def _without_names(text: str, entities: Sequence[Entity]) -> str:
    """An address, or a list of directors, is next to nothing without its names."""
    chars = list(text)
    for entity in takewhile(lambda entity: entity.end <= len(text), entities):
        if entity.type in _NAME_TYPES and entity.text not in ("ASX", "NZX"):
            chars[entity.start : entity.end] = re.sub(r"[^\n]", " ", entity.text)
    return "".join(chars)


def _without_boilerplate(line: str) -> str:
    for pattern in (_HEADING, DATE_WITH_WEEKDAY, _TICKERS):
        line = pattern.sub("", line)
    return line


def _form_title(lines: list[str]) -> str | None:
    for index, line in enumerate(lines):
        if _ONLINE_FORM.match(line) and 0 < index < 6:
            return _online_form_title(lines[:index])
        if _FORM.fullmatch(line):
            return _numbered_form_title(line, lines[index + 1 : index + 5])
    return None


def _online_form_title(above: list[str]) -> str:
    """The first of the lines above its summary, with the second if it wraps onto that."""
    title = above[0]
    if len(above) > 1 and len(title) > 50:
        second = above[1]
        if not re.search(r"\d", second) and second not in title:
            title = f"{title} {second}"
    return title[:_LONGEST]


def _numbered_form_title(number: str, below: list[str]) -> str:
    """Such as "Appendix 3Y", with the form's name unless a sentence stands in its place."""
    below = [line for line in below if not _FORM_REFERENCE.match(line)]
    if below and below[0].endswith("."):
        return number
    wrapped = takewhile(lambda line: line[0].islower(), below[1:])
    return " ".join([number, *below[:1], *wrapped])[:_LONGEST].removesuffix(",")


def _is_prose(lines: list[str], index: int) -> bool:
    """Whether a sentence starts here: a long line in lower case, and a full stop in it or below."""
    line = lines[index]
    if len(line) < _FULL_LINE or len(re.findall(r"\b[a-z]+\b", line)) < 4:
        return False
    paragraph = takewhile(bool, lines[index : index + 6])
    return len(line) > _LONGEST or any(map(_FULL_STOP.search, paragraph))


def _is_sentence(line: str) -> bool:
    return line[-1] == "." and line.count(" ") > 6


def _is_headline(lines: list[str], index: int, rest: str, is_heading: bool) -> bool:
    """`rest` is the line without names, dates and "ASX announcement"."""
    line = lines[index]
    if len(line) > _LONGEST or line[-1] in ".:" or line.split()[0].islower() or " " not in line:
        return False
    if line[-1] == "," and len(line) < 30:
        return False
    return len(re.findall(r"[^\W\d]{4,}", rest)) > (2 if is_heading else 0)


def _headline(lines: list[str], first: int) -> str | None:
    """A headline with the lines that it wraps onto."""
    parts = [lines[first]]
    for index, line in enumerate(lines[first + 1 : first + _MOST_LINES], first + 1):
        if not line or _BODY.search(line) or _LETTERHEAD.search(line) or _HEADING.search(line):
            break
        if _is_prose(lines, index) or _is_sentence(line) or DATE_WITH_WEEKDAY.fullmatch(line):
            break
        if not _wraps_onto(parts, line):
            break
        parts.append(line)
    title = " ".join(parts)
    for lead in (_SUBJECT, _HEADING, _ABOUT):
        if match := lead.match(title):
            title = title[match.end() :]
    return title.strip(" :|–-") or None


def _wraps_onto(parts: list[str], line: str) -> bool:
    if line[0].islower() or _UNFINISHED.search(parts[-1]):
        return True
    turns_to_capitals = line.isupper() and not parts[0].isupper()
    return len(parts[-1]) > 20 and len(line) < len(parts[0]) + 15 and not turns_to_capitals
