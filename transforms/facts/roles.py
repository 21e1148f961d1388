"""Part a ROLE span into the post and its organisation."""

import re
from collections.abc import Mapping, Sequence

from gazetteers.tokens import tidy
from transforms.names.keys import name_key
from transforms.records.entity import Entity

_AFTER_COMPANY = r"^(?:['’]s?\b)?[\s,.:|–-]*"
_BEFORE_COMPANY = r"(?:[\s,:|(–-]|\b(?:of|at|for|with|the)\b)*$"
_ATTACHMENT = re.compile(f"{_AFTER_COMPANY}|{_BEFORE_COMPANY}", re.IGNORECASE)
_PLURAL = re.compile(
    r"\b(director|officer|manager|administrator|founder|member|secretar)(?:s|(ies))$", re.IGNORECASE
)
_AS_A_NOUN = re.compile(
    r"\b(?:(found)ed|(chair(?:man)?|director)(?:ed|ships?|ates?))$", re.IGNORECASE
)
_LONGEST = 300
_MOST_WORDS = 6  # of a company's name that was not tagged here


def split_role(
    role: Entity, companies: Sequence[Entity], fullest: Mapping[str, str]
) -> tuple[str, str | None]:
    """The post, in the singular, and the organisation's fullest name.

    "Directors of Kestrel" is a Director there.
    """
    if len(role.text) > _LONGEST:
        return role.name, None
    organisation, sides = None, [role.name]
    if companies:
        company = companies[-1]
        organisation = company.canonical_name or company.name
        sides = [role.text[: company.start - role.start], role.text[company.end - role.start :]]
    elif found := _company_at_an_end(role.name.split(), fullest):
        organisation, other_words = found
        sides = [other_words]
    if organisation:
        sides = [_ATTACHMENT.sub("", tidy(side)) for side in sides]
    rest = [side for side in sides if side.strip(")")]
    post = rest[0] if len(rest) == 1 else role.name
    return singular(post), organisation


def singular(post: str) -> str:
    """As one holder is called: "directorships" gives "director", and "founded" "founder"."""
    if post.lower().endswith(" of directors"):
        return post
    post = _AS_A_NOUN.sub(lambda match: f"{match[1]}er" if match[1] else match[2], post)
    return _PLURAL.sub(lambda plural: f"{plural[1]}y" if plural[2] else plural[1], post)


def _company_at_an_end(words: list[str], fullest: Mapping[str, str]) -> tuple[str, str] | None:
    """A company that is known from elsewhere in the document, and the other words."""
    for count in range(min(len(words) - 1, _MOST_WORDS), 0, -1):
        for name, rest in ((words[:count], words[count:]), (words[-count:], words[:-count])):
            company = fullest.get(name_key(re.sub(r"['’]s$", "", " ".join(name))))
            if company and name[0] not in ("of", "the"):
                return company, " ".join(rest)
    return None
