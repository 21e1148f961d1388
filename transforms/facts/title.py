"""A document's headline, found between its letterhead and its first sentence."""

import re
from collections.abc import Sequence
from itertools import takewhile

from gazetteers.tokens import tidy
from gazetteers.wordlists import any_of, word_set
from transforms.dates import DATE_WITH_WEEKDAY
from transforms.records.entity import Entity

_FLAGS = re.IGNORECASE | re.VERBOSE
_LETTERHEAD_OPENINGS = any_of(word_set("rules/letterhead", "opening"))
_LETTERHEAD_PHRASES = any_of(word_set("rules/letterhead", "phrase"))
_LETTERHEAD_LINES = any_of(word_set("rules/letterhead", "line"))
_FORM = re.compile(r"appendix\s\d[A-Z](?:\.\d)? | form\s(?:60[345]|\d{1,2}-[KQF](?:/A)?)", _FLAGS)
_HEADING = re.compile(
    rf"""\b(?:{any_of(word_set("rules/release_words"))}\W{{0,3}}){{1,4}}(?:announcement|release)s?\b(?:\sto\sthe\smarket)?
    | ^announcement$ | ^investor\supdate\s?\|""",
    _FLAGS,
)
_LETTERHEAD = re.compile(
    rf"""@ | www\. | https?: | \.(?:com|docx?)\b | \+\s?\d\d\s | \(0\d\) | \d{{4}}\s\d{{4}} | \bpage\W{{0,3}}\d | \\
    | \b(?:A\.?[BC]\.?N|AR[BS]N|AFSL|CIN|G?PO\sBox|Locked\sBag)\b | \b(?:Level|Suite|Unit)\s\d | \dth\sFloor
    | \b(?:NSW|VIC|QLD|WA|SA|TAS|ACT|NT),?\s\d{{4}} | ^\W*(?:asx|security|otc\w*|nasdaq)(?:\scode)?\s?:
    | ^[a-z]\s?[:|] | ^[\w ]{{2,20}}:\s?A?\$?\d[\d,.]*\s?[mbk]?\b(?!\s[a-z]) | ^{_LETTERHEAD_OPENINGS}\b
    | \b{_LETTERHEAD_PHRASES}\b | ^{_LETTERHEAD_LINES}\W*$""",
    _FLAGS,
)
_BODY = re.compile(
    r"""^(?:\w+\s){0,2}(?:highlights|key\spoints)\b.{0,20}$ | ^(?:summary|description|overview):?$
    | ^\d\.\d?\s\w | ^[•▪●■◦➢►»\ue000-\uf8ff] | \b(?:is|are)\spleased\b | \bthe\s[“"‘]?company\b.?\)
    | \(ASX:\s?\w+\),?\s(?-i:[a-z(])
    | \b(?:today\sannounce|wishes\sto|advises\sthat|refers\sto|announces\sthat)""",
    _FLAGS,
)
_SUBJECT = re.compile(r"(?:re|sub|subject)\s?(?::|\.|\s-)[\s:-]*", re.IGNORECASE)
_ABOUT = re.compile(r".{3,80}\(ASX: ?\w{3,6}\) ?[–-] ?(?=\w)")  # as ASX heads its own notices
_TICKERS = re.compile(r"\([^()]{0,80}(?:[:“\"‘])[^()]{0,80}\)")
_UNFINISHED = re.compile(
    rf"(?:\b{any_of(word_set('rules/small_words'))}|\bto|\bwith|\bat|[,&–-])$", re.IGNORECASE
)
_LONGEST, _MOST_LINES, _LINES_READ = 200, 3, 120


def find_title(text: str, head: int, entities: Sequence[Entity]) -> str | None:
    """The name of a form, or the first headline below the last line of letterhead; None if there is none."""
    raw = text[:head].split("\n")[:_LINES_READ]
    lines = [tidy(line) for line in raw]
    if title := _form_title([line for line in lines[:40] if line]):
        return title
    unnamed = _without_names("\n".join(raw), entities).split("\n")
    first, below_letterhead, in_prose = None, True, False
    for index, line in enumerate(lines):
        if not line:
            in_prose = False
        elif _SUBJECT.match(line) or _ABOUT.match(line):
            return _headline(lines, index)
        elif _BODY.search(line) or _is_prose(lines, index):
            if first is not None:
                break
            in_prose = True  # a footnote, or a slogan, may come before the headline
        elif in_prose:
            in_prose = line[-1] != "."
        elif _LETTERHEAD.search(line):
            below_letterhead = True
        elif "\t" not in raw[index].strip():  # a table's row
            rest = _TICKERS.sub(
                "", DATE_WITH_WEEKDAY.sub("", _HEADING.sub("", tidy(unnamed[index])))
            )
            is_heading = bool(_HEADING.search(line))
            below_letterhead = below_letterhead or is_heading
            if below_letterhead and _is_headline(lines, index, rest, is_heading):
                first, below_letterhead = index, False
    return None if first is None else _headline(lines, first)


def _without_names(text: str, entities: Sequence[Entity]) -> str:
    """An address, or a list of directors, is next to nothing without its names."""
    chars = list(text)
    for entity in takewhile(lambda entity: entity.end <= len(text), entities):
        if entity.type in ("ORG", "PER", "LOC", "ROLE", "LAW") and entity.text not in (
            "ASX",
            "NZX",
        ):
            chars[entity.start : entity.end] = re.sub(r"[^\n]", " ", entity.text)
    return "".join(chars)


def _form_title(lines: list[str]) -> str | None:
    for index, line in enumerate(lines):
        if (
            re.match(r"(?i)announcement summary|update summary", line) and 0 < index < 6
        ):  # ASX's online forms
            wrapped = (
                index > 1
                and len(lines[0]) > 50
                and not re.search(r"\d", lines[1])
                and lines[1] not in lines[0]
            )
            return " ".join(lines[: 1 + wrapped])[:_LONGEST]
        if _FORM.fullmatch(line):
            below = [
                line
                for line in lines[index + 1 : index + 5]
                if not re.match(r"Corporations|Section|Rule|[\W_]", line)
            ]
            name = below[:1] + list(takewhile(lambda line: line[0].islower(), below[1:]))
            return (
                " ".join([line, *name])[:_LONGEST].removesuffix(",")
                if not name or name[0][-1] != "."
                else line
            )
    return None


def _is_prose(lines: list[str], index: int) -> bool:
    """Whether a sentence starts here: a long line that runs on in lower case to a full stop, or ends in one."""
    line = lines[index]
    if len(line) < 60 or len(re.findall(r"\b[a-z]+\b", line)) < 4:
        return False
    paragraph = takewhile(bool, lines[index : index + 6])
    return len(line) > _LONGEST or any(
        re.search(r"(?:[a-z)]{3}|\d\d)(?<!Inc)\.(?: |$)", line) for line in paragraph
    )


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
        wraps = (
            len(parts[-1]) > 20
            and len(line) < len(parts[0]) + 15
            and line.isupper() <= parts[0].isupper()
        )
        wraps = wraps or bool(_UNFINISHED.search(parts[-1]))
        if (
            _is_prose(lines, index)
            or DATE_WITH_WEEKDAY.fullmatch(line)
            or not (wraps or line[0].islower())
            or _is_sentence(line)
        ):
            break
        parts.append(line)
    title = " ".join(parts)
    for lead in (_SUBJECT, _HEADING, _ABOUT):
        title = title[match.end() :] if (match := lead.match(title)) else title
    return title.strip(" :|–-") or None
