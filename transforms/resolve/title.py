"""A document's headline, found among the lines of its letterhead."""

import re
from collections.abc import Sequence
from itertools import takewhile

from gazetteers.tokens import tidy
from transforms.records.entity import Entity

_FORM = re.compile(r"(?:appendix\s\d[A-Z](?:\.\d)?|form\s(?:60[345]|\d{1,2}-[KQF](?:/A)?))", re.IGNORECASE)
_HEADING = re.compile(
    r"\W*(?:(?:asx|nzx|tsx|media|market|company|press|news|corporate|investor|stock exchange|for immediate|and)\W*)+"
    r"(?:announcement|release|statement)s?\b\W*|\W*announcement\W*$",
    re.IGNORECASE,
)
_DATE = re.compile(
    r"(?:\w+day,? )?(?:\d\d?(?:st|nd|rd|th)? [A-Za-z]{3,9},?|[A-Za-z]{3,9} \d\d?(?:st|nd|rd|th)? ?,) ?\d{4}|\d\d?/\d\d?/\d{2,4}",
    re.IGNORECASE,
)
_LETTERHEAD = re.compile(
    r"""@|www\.|https?:|\.com\b|\+\d\d|\b(?:A\.?[BC]\.?N|AR[BS]N|AFSL|CIN|G?PO\sBox|Locked\sBag)\b|\(0\d\)|\d{4}\s\d{4}
    | \b(?:Level|Suite|Unit|Floor)\s\d | \b(?:NSW|VIC|QLD|WA|SA|TAS|ACT|NT),?\s\d{4} | ^\W*\d+\W*$ | \bpage\W{0,3}\d
    | ^(?:(?:tel|phone|telephone|fax|facsimile|e-?mail|web|website|attention|attn|dear|via|rule|section|date)\b|[a-z]\s?[:|]|to\b\W*$|to:)
    | ^\W*(?:asx|security|otc\w*|nasdaq)(?:\scode)?\s?: | ^by\s(?:e-?|online|fax) | \bnot\sfor\s(?:release|distribution) | personal\suse
    | ^(?:the\s)?manager\b | announcements?\s(?:office|platform) | ^(?:asx\s)?(?:listings\s)?compliance$ | see\schapter\s19
    | ^(?:board\sof\s)?directors(?:\s(?:and|&)\s\w+)?$ | ^(?:capital|corporate)\s(?:structure|directory|information)$
    | ^(?:registered|head|principal|corporate)\soffice | ^contacts?\b.{0,10}$ | on\sissue | ^market\scap | ^(?:shares?|options)\b[^:]{0,10}:""",
    re.IGNORECASE | re.VERBOSE,
)
_BODY = re.compile(
    r"^(?:key\s)?(?:highlights|points)\b.{0,20}$|^[•▪●■◦➢►»\ue000-\uf8ff]|\b(?:is|are)\spleased\b|\bthe\s[“\"‘]?company\b.?\)"
    r"|\b(?:today\sannounce|wishes\sto|advises\sthat|refers\sto|announces\sthat)",
    re.IGNORECASE,
)
_SUBJECT = re.compile(r"(?:re|sub|subject)\s?[:.-]+\s*", re.IGNORECASE)
_ABOUT = re.compile(r".{3,80}\(ASX: ?\w{3,6}\) ?[–-] ?(?=\w)")
_LONGEST, _MOST_LINES = 200, 3


def find_title(text: str, head: int, entities: Sequence[Entity]) -> str | None:
    """The name of a form, or the first headline below the date or "ASX announcement"; None if there is none."""
    lines = _lines(text[:head], entities)
    if title := _form_title([line for line, _ in lines[:30] if line]):
        return title
    candidates: list[tuple[bool, int]] = []
    below_heading = False
    for index, (line, only_names) in enumerate(lines):
        if _SUBJECT.match(line):
            return _headline(lines, index)
        if _BODY.search(line) or _is_prose(lines, index):
            if candidates:
                break
        elif _HEADING.match(line) or (_DATE.search(line) and len(_DATE.sub("", line)) < 12):
            below_heading = True
            if _is_headline(_trim(line)) and len(_trim(line).split()) > 2 and not _DATE.search(_trim(line)):
                candidates.append((True, index))
        elif not only_names and _is_headline(line):
            candidates.append((below_heading, index))
    if not candidates:
        return None
    return _headline(lines, max(candidates, key=lambda candidate: candidate[0])[1])


def _lines(text: str, entities: Sequence[Entity]) -> list[tuple[str, bool]]:
    """Each line, and whether it holds next to nothing but names, as an address or a list of directors does."""
    unnamed = list(text)
    for entity in takewhile(lambda entity: entity.start < len(text), entities):
        if entity.type in ("ORG", "PER", "LOC", "ROLE", "LAW"):
            end = min(entity.end, len(text))
            unnamed[entity.start : end] = re.sub(r"[^\n]", " ", text[entity.start : end])
    pairs = zip(text.split("\n")[:120], "".join(unnamed).split("\n"), strict=False)
    return [(tidy(line), not re.search(r"[^\W\d]{4}", rest)) for line, rest in pairs]


def _form_title(lines: list[str]) -> str | None:
    for index, line in enumerate(lines):
        if _FORM.fullmatch(line):
            below = [
                line for line in lines[index + 1 : index + 5] if not re.match(r"Corporations Act|Section|Rule", line)
            ]
            name = below[:1] + list(takewhile(lambda line: line[0].islower(), below[1:]))
            return " ".join([line, *name])[:_LONGEST]
    return None


def _is_prose(lines: list[tuple[str, bool]], index: int) -> bool:
    """Whether a sentence starts here: a long line that runs on in lower case to a full stop, or ends in one."""
    run = list(takewhile(bool, (line for line, _ in lines[index : index + 4])))
    if not run or len(run[0]) < 60 or len(re.findall(r"\b[a-z]+\b", run[0])) < 5:
        return False
    return len(run[0]) > _LONGEST or any(re.search(r"[a-z)]{3}\.(?: |$)", line) for line in run)


def _is_headline(line: str) -> bool:
    if _ABOUT.match(line):
        return True
    words = re.findall(r"[^\W\d]{2,}", line)
    return len(words) > 1 and len(line) <= _LONGEST and line[-1] not in ".,:" and not _LETTERHEAD.search(line)


def _trim(line: str) -> str:
    for lead in (_SUBJECT, _HEADING, _ABOUT):
        line = line[match.end() :] if (match := lead.match(line)) else line
    return line


def _headline(lines: list[tuple[str, bool]], first: int) -> str | None:
    """A headline with the lines that it wraps onto."""
    parts = [lines[first][0]]
    for index in range(first + 1, min(first + _MOST_LINES, len(lines))):
        line = lines[index][0]
        wraps = len(parts[-1]) > 24 and len(line) < len(parts[0]) + 15 and line.isupper() == parts[0].isupper()
        if not line or _BODY.search(line) or _LETTERHEAD.search(line) or _HEADING.match(line) or _DATE.fullmatch(line):
            break
        if _is_prose(lines, index) or not (wraps or line[0].islower()):
            break
        parts.append(line)
    return _trim(" ".join(parts)) or None
