"""Judge what a run says of issuers, dates, canonical names and officers, one label at a time.

Names are compared by rules of its own here, since the pipeline's keys are under test.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from enum import Enum
from typing import NamedTuple
from unicodedata import normalize

from benchmarks.output import Found, Output
from gazetteers.wordlists import LEGAL_FORMS, word_set
from recipe.files import Record

_FULL_NAME = re.compile(
    r"(?i)\d|\b(?:limited|ltd|inc|plc|nl|llc|corp\w*|projects?|prospects?|deposits?|mines?)\b"
)
_MOST_WORDS_WHEN_SHORT = {"PER": 1, "ORG": 2, "ASSET": 2}
_NOT_NAMING = {"the", *word_set(LEGAL_FORMS)}


class Verdict(Enum):
    RIGHT = "Right"
    WRONG = "Wrong"
    MISSING = "Missing"


class Case(NamedTuple):
    verdict: Verdict
    description: str


def judge_header(documents: Iterable[Record], output: Output, column: str) -> list[Case]:
    """A document without a label is passed over, since only its opening was labelled."""
    return [
        _judge_field(document["id"], column, document[column], output)
        for document in documents
        if document[column]
    ]


def judge_answers(answers: Iterable[Record], output: Output, column: str) -> list[Case]:
    """An empty answer says that the column must be null."""
    return [_judge_field(answer["file"], column, answer[column], output) for answer in answers]


def _judge_field(name: str, column: str, wanted: str, output: Output) -> Case:
    found = str(output[name].document[column] or "")
    description = f"{name}: {found!r} for {wanted!r}"
    if found == wanted or (column == "issuer" and same_company(found, wanted)):
        return Case(Verdict.RIGHT, description)
    return Case(Verdict.WRONG if found else Verdict.MISSING, description)


def same_company(one: str, other: str) -> bool:
    """Without case, marks and legal forms, one name is the other or its first words."""
    shorter, longer = sorted((_naming_words(one), _naming_words(other)), key=len)
    return bool(shorter) and longer[: len(shorter)] == shorter


def _naming_words(name: str) -> list[str]:
    spelled = normalize("NFKD", name).casefold().replace("&", " and ")
    closed_up = re.sub(r"[.'’\u0300-\u036f]", "", spelled)
    return [word for word in re.findall(r"\w+", closed_up) if word not in _NOT_NAMING]


def short_mentions(pages: Iterable[Record]) -> list[tuple[str, int, str]]:
    return [
        (page["file"], page["page"], _written(page, label))
        for page in pages
        for label in page["entities"]
        if _is_short(label, _written(page, label))
    ]


def _is_short(label: Record, name: str) -> bool:
    """A person of one word, or an ORG or ASSET of one or two with no legal form or head noun."""
    if name == "ASX" or "name" in label or _FULL_NAME.search(name):
        return False
    return len(name.split()) <= _MOST_WORDS_WHEN_SHORT.get(label["type"], 0)


def judge_names(answers: Iterable[Record], output: Output) -> list[Case]:
    """A name that is sampled twice from a page is judged by the run's first two mentions there."""
    cases = []
    asked: Counter[tuple[str, int, str]] = Counter()
    for answer in answers:
        file, page, short = answer["file"], int(answer["page"]), answer["short"]
        on_page = [row for row in output[file].entities if row["page"] == page]
        mentions = [row for row in on_page if _plain(row["text"]) == _plain(short)]
        if not mentions:
            cases.append(Case(Verdict.MISSING, f"{file}: {short} is not tagged"))
            continue
        row = mentions[asked[file, page, short] % len(mentions)]
        asked[file, page, short] += 1
        fullest = [_plain(name) for name in answer["full"].split("|")]
        verdict = Verdict.RIGHT if _plain(row["canonical_name"] or "") in fullest else Verdict.WRONG
        cases.append(Case(verdict, f"{file}: {row['type']} {short} -> {row['canonical_name']}"))
    return cases


def judge_officers(pages: Iterable[Record], output: Output) -> list[Case]:
    """Each distinct pair of a PER and a ROLE inside a document's labelled OFFICER spans.

    A pair is wrong if the person has rows, but none with that role.
    """
    pairs = {(page["file"], *pair) for page in pages for pair in _people_and_roles(page)}
    cases = []
    for file, person, role in sorted(pairs):
        roles = _roles_of(person, output[file])
        failure = Verdict.WRONG if roles else Verdict.MISSING
        verdict = Verdict.RIGHT if role in roles else failure
        cases.append(Case(verdict, f"{file}: {person}, {role}; found {sorted(roles)}"))
    return cases


def _people_and_roles(page: Record) -> Iterator[tuple[str, str]]:
    for officer in _of_type("OFFICER", page["entities"]):
        parts = [label for label in page["entities"] if _is_inside(label, officer)]
        outermost = [part for part in parts if not any(_is_inside(part, other) for other in parts)]
        for role in _of_type("ROLE", parts):
            companies = [part for part in _of_type("ORG", parts) if _is_inside(part, role)]
            for person in _of_type("PER", outermost):
                yield _plain(_written(page, person)), _role(page, role, companies)


def _roles_of(person: str, found: Found) -> set[str]:
    """Those of the run's rows for this person, as written or under a canonical name."""
    mentions = [row for row in found.entities if _plain(row["text"]) == person]
    names = {person, *(_plain(row["canonical_name"] or "") for row in mentions)}
    return {_role_words(row["role"]) for row in found.officers if _plain(row["person"]) in names}


def _role(page: Record, role: Record, companies: Iterable[Record]) -> str:
    text = _written(page, role)
    for company in companies:
        text = text.replace(_written(page, company), " ")
    return _role_words(text)


def _role_words(role: str) -> str:
    return _plain(re.sub(r"(?i)['’]s\b|\b(?:of|at|for|the)\b|s\s*$", "", role))


def _of_type(kind: str, labels: Iterable[Record]) -> list[Record]:
    return [label for label in labels if label["type"] == kind]


def _is_inside(inner: Record, outer: Record) -> bool:
    return inner is not outer and outer["start"] <= inner["start"] and inner["end"] <= outer["end"]


def _written(page: Record, label: Record) -> str:
    return " ".join(page["text"][label["start"] : label["end"]].split())


def _plain(name: str) -> str:
    return re.sub(r"\W", "", name.casefold().replace("&", "and").replace("limited", "ltd"))
