"""The people and companies in a form's fields."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence

from gazetteers.tokens import tidy
from gazetteers.wordlists import LEGAL_FORMS, any_of, word_set
from transforms.facts.forms.fields import Field
from transforms.facts.mentions import outermost_names
from transforms.names.issuer import AUTHORITIES
from transforms.names.keys import TITLES, name_key
from transforms.records.entity import Entity
from transforms.records.notices import Named

_TITLE = rf"(?:{any_of(TITLES)}\.?\s+)*"
_LEAD = re.compile(rf"[\s:.*_–-]*(?:\(\d\)[\s:]*)?(?:\(?[1a][.)]\s+)?{_TITLE}", re.IGNORECASE)
_FORM = any_of(word_set(LEGAL_FORMS, "key") - {"company", "the"})
_TO_LEGAL_FORM = re.compile(
    rf".+?(?:[\s,]+{_FORM}\b(?:\.(?=\s+{_FORM}\b))?)+", re.IGNORECASE | re.DOTALL
)
_NAME_ENDS = re.compile(
    r"[;<\[]|\((?![A-Z][\w .]{1,20}\)\s+(?i:pty|ltd|limited|inc|llc|plc|pte))|\s[–-]\s|\t"
    r"|\b(?:A\.?[BC]\.?N|AR[BS]N|ATF|ASX)\b|,?\s(?:as|(?i:consisting|comprising|on\sbehalf|in\sits))\s"
    rf"|,\s(?!(?i:{_FORM})\b|\w+\s&\sCo)"
    r"|\s(?i:and|&)\s+(?:(?i:its\b|each\b|the\s+(?:entities|other|persons)|related)"
    r"|associate|subsidiar)"
)
_NOT_A_NAME = re.compile(
    r"(?:n/?a|nil|see|refer|as\s(?:per|above)|notice\sof|form\s60\d)\b|[\W\d]*$", re.IGNORECASE
)
_LONGEST_NAME = 120

_JOINTLY = re.compile(rf"\s*(?:,|&|\+|and)\s*(?:by\s+)?{_TITLE}", re.IGNORECASE)
_BEHIND = re.compile(
    rf"(?:<[^>]*|\b(?:atf|a\.t\.f\.?|trustees?\s+(?:for|of)|(?<!name\s)of|of\s+which|which|to)\s+(?:the\s+)?{_TITLE})\Z",
    re.IGNORECASE,
)
_DESCRIBED = re.compile(
    r"['’]s\b|\s+(?:is|has|holds|are|controls|being|was)\b|\s*A/C", re.IGNORECASE
)
_FUND = re.compile(r"\b(?:trust|fund|a/c|account|plan)$", re.IGNORECASE)


class Names:
    """A document's PER and ORG entities, by where they are."""

    def __init__(self, entities: Sequence[Entity]) -> None:
        self._own = [pair for pair in outermost_names(entities) if pair[1].type in ("PER", "ORG")]

    def first(self, field: Field, type: str = "ORG") -> Named | None:
        """The name that a field opens with. Its words decide, as the tagger may cut it short."""
        lead = _LEAD.match(field.text, field.start, field.end)
        start = lead.end() if lead else field.start
        rest = field.text[start : min(start + _LONGEST_NAME, field.end)]
        id, entity = next(self._within(field.cut(start, start + 5)), (None, None))
        words = _NAME_ENDS.split(rest, maxsplit=1)[0]
        legal = _TO_LEGAL_FORM.match(words) if type == "ORG" else None
        line = words.partition("\n")[0]
        is_person = (
            entity
            and entity.type == "PER"
            and (type == "PER" or not legal or entity.end < start + len(line) - 12)
        )
        if entity and is_person and (type == "ORG" or entity.end >= start + len(line.rstrip())):
            return _named(id, entity)
        if legal and "\n\n" not in legal[0]:
            written = legal[0]
        elif entity and entity.type == type and entity.end > start + len(line):
            written = rest[: entity.end - start]
        else:
            written = line.rstrip(" \r,.")
        if _NOT_A_NAME.match(written):
            return None
        name = tidy(written)
        if entity and name_key(entity.name, type) == name_key(name, type):
            return _named(id, entity)
        return Named(name, name_key(name, type) or None, id, start, start + len(written))

    def all(self, field: Field) -> list[Named]:
        return [_named(id, entity) for id, entity in self._within(field)]

    def holders(self, field: Field, company: Named | None) -> list[tuple[Named, ...]]:
        """Each registered holder, or group of joint ones, without the funds that they hold for."""
        groups: list[list[Named]] = []
        text, last = field.text, None
        for own in self.all(field):
            is_joint = last is not None and _JOINTLY.fullmatch(text, last.end, own.start)
            is_behind = _BEHIND.search(text, max(own.start - 60, field.start), own.start)
            is_company = company and own.key and company.key and company.key.startswith(own.key)
            is_other = (
                own.key in AUTHORITIES or _DESCRIBED.match(text, own.end) or _FUND.search(own.name)
            )
            is_whole = own.key and " " in own.name and text[own.start].strip()  # not just a code
            if is_behind or is_company or is_other or not is_whole:
                last = None
                continue
            if is_joint and last and self._are_people(last, own):
                groups[-1].append(own)
            else:
                groups.append([own])
            last = own
        return list({tuple(own.key for own in group): tuple(group) for group in groups}.values())

    def _are_people(self, *names: Named) -> bool:
        return all(
            next(self._within(Field("", own.start, own.end)))[1].type == "PER" for own in names
        )

    def _within(self, field: Field) -> Iterator[tuple[int, Entity]]:
        """Those that start in it."""
        first, last = (
            bisect_left(self._own, edge, key=lambda pair: pair[1].start)
            for edge in (field.start, field.end)
        )
        return iter(self._own[first:last])


def _named(id: int | None, entity: Entity) -> Named:
    return Named(
        entity.canonical_name or entity.name, entity.name_key, id, entity.start, entity.end
    )
