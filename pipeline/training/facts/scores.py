"""Compare the facts that were found in a text with its labels."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from models.entities.training.calibration import calibration_error, reliability
from models.facts.questions import CHANGES, RELATIONS, STATUSES
from models.facts.reading import THE_ISSUER
from pipeline.training.facts.labels import UNKNOWN, LabelledText, Labels
from transforms.facts.posts import role_class
from transforms.names.keys import GENERATIONS, bare_key, name_key, person_words
from transforms.records.analysis import Analysis
from transforms.records.facts import Position, Relation

GROUPS = ("changes", "effective dates", "positions", *STATUSES, "relations", *RELATIONS)

Words = tuple[str, ...]


class Judged(NamedTuple):
    """A fact that was found."""

    confidence: float
    is_right: bool


@dataclass
class Tally:
    found: list[Judged] = field(default_factory=list)
    labelled: int = 0

    @property
    def right(self) -> int:
        return sum(own.is_right for own in self.found)

    @property
    def precision(self) -> float:
        return 100 * self.right / max(len(self.found), 1)

    @property
    def recall(self) -> float:
        return 100 * self.right / max(self.labelled, 1)

    @property
    def f1(self) -> float:
        return 200 * self.right / max(len(self.found) + self.labelled, 1)


class _Key(NamedTuple):
    """What must agree. Names are their words, and `rest` is a role's class."""

    label: str
    first: Words
    second: Words
    rest: str = ""


def score(texts: Iterable[tuple[LabelledText, Analysis]]) -> dict[str, Tally]:
    """By each of the GROUPS that occurs.

    A change is a person, a direction and an organisation. A position adds the role's class.
    """
    tallies: defaultdict[str, Tally] = defaultdict(Tally)
    for text, analysis in texts:
        for part in text.parts:
            _Comparison(text, analysis, part).add_to(tallies)
    return dict(tallies)


def calibration_error_of(tallies: Mapping[str, Tally]) -> float:
    found = [own for name in ("positions", "relations") for own in tallies.get(name, Tally()).found]
    bins = reliability([own.confidence for own in found], [own.is_right for own in found])
    return calibration_error(bins)


class _Comparison:
    def __init__(self, text: LabelledText, analysis: Analysis, labels: Labels) -> None:
        self._labels, self._fullest = labels, analysis.companies.fullest
        self._issuer = text.issuer or analysis.facts.issuer
        self._positions = [own for own in analysis.positions if self._is_inside(own)]
        self._relations = [own for own in analysis.relations if self._is_inside(own)]

    def add_to(self, tallies: defaultdict[str, Tally]) -> None:
        wanted = [(self._post(*own[:4]), own.day) for own in self._labels.positions]
        found = [
            (self._post(own.status, own.person, own.role, own.organisation), own)
            for own in self._positions
        ]
        _match(tallies, "positions", [key for key, _ in wanted], found, _same_post, by_label=True)
        changes = [(key._replace(rest=""), day) for key, day in wanted if key.label in CHANGES]
        news = [(key._replace(rest=""), own) for key, own in found if key.label in CHANGES]
        for one, other in _match(tallies, "changes", [key for key, _ in changes], news, _same_post):
            if days := {day for key, day in changes if key == one and day}:
                given = {own.effective_date for key, own in news if key == other} - {None}
                tallies["effective dates"].labelled += 1
                tallies["effective dates"].found += [Judged(1, given <= days)] if given else []

        stated = [self._relation(*own[:3]) for own in self._labels.relations]
        read = [
            (self._relation(own.relation, own.subject, own.object), own) for own in self._relations
        ]
        _match(tallies, "relations", stated, read, _same_relation, by_label=True)

    def _is_inside(self, fact: Position | Relation) -> bool:
        return self._labels.start <= (fact.start + fact.end) / 2 <= self._labels.end

    def _post(self, status: str, person: str, role: str, organisation: str | None) -> _Key:
        words = tuple(word for word in person_words(person) if word not in GENERATIONS)
        return _Key(status, words, self._company(organisation), role_class(role))

    def _relation(self, relation: str, subject: str, object: str) -> _Key:
        return _Key(relation, self._company(subject), self._company(object))

    def _company(self, name: str | None) -> Words:
        name = self._issuer if name == THE_ISSUER else name
        if name is None or name == UNKNOWN:
            return ()
        return tuple(bare_key(name_key(self._fullest.get(name_key(name), name))).split())


def _match(
    tallies: defaultdict[str, Tally],
    group: str,
    wanted: Sequence[_Key],
    found: Sequence[tuple[_Key, Position | Relation]],
    same: Callable[[_Key, _Key], bool],
    *,
    by_label: bool = False,
) -> list[tuple[_Key, _Key]]:
    """Count each distinct fact once, and give the pairs that agree."""
    left, pairs = list(dict.fromkeys(wanted)), []
    for key in left:
        for name in (group, key.label)[: 1 + by_label]:
            tallies[name].labelled += 1
    surest = {
        key: own.confidence for key, own in sorted(found, key=lambda pair: pair[1].confidence)
    }
    for key in sorted(surest, key=surest.__getitem__, reverse=True):
        match = next((own for own in left if own.label == key.label and same(own, key)), None)
        if match:
            left.remove(match)
            pairs.append((match, key))
        for name in (group, key.label)[: 1 + by_label]:
            tallies[name].found.append(Judged(surest[key], match is not None))
    return pairs


def _same_post(wanted: _Key, found: _Key) -> bool:
    """People agree by surname, or by the one name that a label gives."""
    is_part = len(wanted.first) == 1 and wanted.first[0] in found.first
    same_person = is_part or wanted.first[-1:] == found.first[-1:]
    return same_person and wanted.rest == found.rest and _same_name(wanted.second, found.second)


def _same_relation(wanted: _Key, found: _Key) -> bool:
    ways = [found[1:3], found[2:0:-1]] if wanted.label == "agreement" else [found[1:3]]
    return any(all(map(_same_name, wanted[1:3], ends)) for ends in ways)


def _same_name(one: Words, other: Words) -> bool:
    """Whether one is the start of the other."""
    shorter = min(len(one), len(other))
    return one[:shorter] == other[:shorter] if shorter else one == other
