"""Find the mentions that a labelled fact's words mean, and so make a lesson of it."""

import re
from collections.abc import Iterator

from models.facts.lessons import Answer, Lesson, make_lesson
from models.facts.questions import CHANGES, RELATIONS, STATUSES, Questions
from models.facts.reading import NOTHING, THE_ISSUER, UNDERSTOOD, Bit, Kind, Reading
from pipeline.training.facts.labels import UNKNOWN, LabelledPosition, LabelledRelation, Labels
from transforms.facts.posts import post_key, role_class
from transforms.names.keys import bare_key, name_key

_PARTIES = (Kind.PERSON, Kind.COMPANY, Kind.ASSET)
_VALUES = (Kind.MONEY, Kind.PERCENT, Kind.CAPACITY)


def lesson_of(whole: Reading, labels: Labels) -> Lesson:
    reading = whole.part(labels.start, labels.end)
    matcher = _Matcher(reading, labels)
    answers = [own for position in labels.positions for own in matcher.position(position)]
    answers += map(matcher.relation, labels.relations)
    return make_lesson(Questions(reading), answers, matcher.excused())


class _Matcher:
    def __init__(self, reading: Reading, labels: Labels) -> None:
        self._text, self._labels = reading.text, labels
        self._mentions = list(enumerate(reading.mentions))
        self._everything = range(len(reading.mentions))

    def position(self, position: LabelledPosition) -> Iterator[Answer]:
        people = self._party(position.person, Kind.PERSON)
        employers = {NOTHING}
        if position.organisation != UNKNOWN:
            employers = self._party(position.organisation, Kind.COMPANY) or employers
        details = [employers, self._days(position)]
        if position.role != UNKNOWN:
            yield Answer(position.status, people, self._roles(position.role), details)
        if position.status in CHANGES:
            yield Answer(position.status, people, {NOTHING}, details)

    def relation(self, relation: LabelledRelation) -> Answer:
        ends = (self._party(name, *_PARTIES) for name in (relation.subject, relation.object))
        values = self._written(relation.value, *_VALUES) if relation.value else {NOTHING}
        either_way = relation.relation == "agreement"
        return Answer(relation.relation, next(ends), next(ends), [values], either_way=either_way)

    def excused(self) -> Iterator[Answer]:
        """What the labels neither affirm nor deny."""
        for position in self._labels.positions:
            people = self._party(position.person, Kind.PERSON)
            kind = role_class(position.role)
            # A labeller who has "Chair" does not add "Board" for it.
            on_board = kind in ("chair", "director")
            roles = self._roles(position.role) | (self._roles("Board") if on_board else set())
            yield Answer(position.status, people, roles)
            if position.status in CHANGES:
                yield Answer("holds", people, roles)
        named = {own.party for _, own in self._mentions if not own.flags >> Bit.UNTAGGED & 1}
        strangers = {index for index, own in self._mentions if own.party not in named}
        for label in (*STATUSES, *RELATIONS):  # a pronoun whose name is outside the labelled part
            yield Answer(label, strangers, self._everything)

    def _party(self, name: str, *kinds: Kind) -> set[int]:
        if name == THE_ISSUER:
            parties = {THE_ISSUER}
        else:
            found = self._keyed(name, kinds) or self._written(name, *kinds)
            parties = {self._mentions[index][1].party for index in found}
        return {index for index, own in self._mentions if own.party in parties}

    def _keyed(self, name: str, kinds: tuple[Kind, ...]) -> set[int]:
        def key(spelled: str, kind: Kind) -> str:
            return name_key(spelled, "PER") if kind is Kind.PERSON else bare_key(name_key(spelled))

        return {
            index
            for index, own in self._mentions
            if own.kind in kinds and index > UNDERSTOOD
            for spelled in (own.name, self._text[own.start : own.end])
            if key(spelled, own.kind) == key(name, own.kind)
        }

    def _roles(self, role: str) -> set[int]:
        key = post_key(role)
        same = {
            i for i, own in self._mentions if own.kind is Kind.ROLE and post_key(own.name) == key
        }
        return same or self._written(role, Kind.ROLE)

    def _days(self, position: LabelledPosition) -> set[int]:
        if position.date is None:
            return {NOTHING}
        days = [(index, own) for index, own in self._mentions if own.kind is Kind.DAY]
        if position.date == "now":
            found = {index for index, own in days if own.flags >> Bit.UNTAGGED & 1}
        else:
            found = self._written(position.date, Kind.DAY)
        found |= {index for index, own in days if own.day and own.day == position.day}
        return found or {NOTHING}

    def _written(self, words: str, *kinds: Kind) -> set[int]:
        """The mentions that overlap a place where these words stand."""
        pattern = re.compile(r"(?<!\w)" + r"\s*".join(map(re.escape, words.split())), re.IGNORECASE)
        places = [
            own.span() for own in pattern.finditer(self._text, self._labels.start, self._labels.end)
        ]
        return {
            index
            for index, own in self._mentions
            if own.kind in kinds
            and any(start < own.end and own.start < end for start, end in places)
        }
