"""Find the party that a user means by a name, a code, a number or an id."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from rapidfuzz import fuzz, process

from pipeline.console import counted
from transforms.names.keys import bare_key, name_key, person_words, plain_words
from transforms.parties.company_names import read_company
from transforms.parties.person_names import likeness
from transforms.store.database import Database, stream

_PARTIES = """
select party_id, type, name, documents, code, aliases || former_names, identifiers,
       former_ids
from bare.parties order by documents desc, party_id"""
# "ASX:CBA", "(ASX: CBA)", "CBA.AX", "CBA AU Equity"
_CODE = re.compile(
    r"\(?(?:[A-Z]+ ?: ?)?([A-Z\d]{1,6}?)(?:\.[A-Z]{1,2}| (?:AU|NZ|US|LN|CN|HK)(?: EQUITY)?)?\)?"
)
_NUMBER = re.compile(r"(?:A[BC]N|CIK)?[\s:]*([\d ]{7,16})")
_BRACKETED_CODE = re.compile(r"\s*\((?:\w+ ?: ?)?[A-Z\d]{2,6}\)$")
_SEPARATORS = re.compile(r"\s*[,;\t]\s*")
_PARTLY, _EXACTLY = 1, 2
_NEAREST, _LEAST_LIKE = 5, 60


class _Party(NamedTuple):
    id: str
    type: str
    name: str
    documents: int
    code: str | None

    def __str__(self) -> str:
        code = f" ({self.code})" if self.code else ""
        return f"  {self.id}  {self.name}{code}, in {counted(self.documents, 'document')}"


@dataclass(frozen=True, slots=True)
class Found:
    ids: set[str] = field(default_factory=set)
    guesses: list[str] = field(default_factory=list)  # on the names that fit one party, but partly
    faults: list[str] = field(default_factory=list)  # on those that fit none, or several


class Directory:
    def __init__(self, database: Database) -> None:
        self._by_label: defaultdict[str, list[_Party]] = defaultdict(list)  # ids, codes, numbers
        self._names: list[tuple[str, _Party]] = []
        for *fields, others, identifiers, former_ids in stream(database, _PARTIES):
            party = _Party(*fields)
            self._names += [(name, party) for name in (party.name, *others)]
            numbers = (value.rpartition(":")[2] for value in identifiers.values())
            for label in filter(None, {party.id, party.code, *former_ids, *numbers}):
                self._by_label[label.upper().lstrip("0")].append(party)

    def look_up(self, entries: Iterable[Sequence[str]]) -> Found:
        """An entry is the ways to name one party, such as its code and its name."""
        found = Found()
        for entry in entries:
            self._look_up(entry, found)
        return found

    def _look_up(self, entry: Sequence[str], found: Found) -> None:
        fit, parties = max(map(self._find, entry), key=lambda own: (own[0], len(own[1]) == 1))
        typed, pieces = entry[-1], [piece for piece in _SEPARATORS.split(entry[-1]) if piece]
        if len(parties) == 1:
            found.ids.add(parties[0].id)
            if fit == _PARTLY:
                found.guesses.append(f"{typed!r} is taken for {parties[0].name}.")
        elif parties:
            lead = f"{typed!r} could be {len(parties)} parties. Give a fuller name or an id:"
            found.faults.append("\n".join([lead, *map(str, parties[: 2 * _NEAREST])]))
        elif len(pieces) > 1 and any(self._find(piece)[1] for piece in pieces):  # a list on a line
            for piece in pieces:
                self._look_up([piece], found)
        else:
            nearest = self._nearest(typed)
            lead = f"{typed!r} matches no party" + (". The nearest:" if nearest else ".")
            found.faults.append("\n".join([lead, *map(str, nearest)]))

    def _find(self, typed: str) -> tuple[int, list[_Party]]:
        """How well the parties that fit it best do so, and those, the commonest first."""
        whole = typed.strip().upper()
        match = _NUMBER.fullmatch(whole) or _CODE.fullmatch(whole)
        for label in (whole, match[1].replace(" ", "")) if match else (whole,):
            if parties := self._by_label.get(label.lstrip("0")):
                return _EXACTLY, parties
        return self._by_name(_BRACKETED_CODE.sub("", typed))

    def _by_name(self, typed: str) -> tuple[int, list[_Party]]:
        company, person = read_company(typed), " ".join(person_words(typed))
        words = {*plain_words(typed).split()[:2], company.first_word, *person.split()[-2:]}
        fits: dict[_Party, int] = {}
        for place in sorted({place for word in words for place in self._by_word.get(word, ())}):
            name, party = self._names[place]
            fit = (
                _fit_of_person(person, name)
                if party.type == "PER"
                else _fit_of_company(typed, name)
            )
            fits[party] = max(fit, fits.get(party, 0))
        best = max(fits.values(), default=0)
        return best, [party for party, fit in fits.items() if fit == best > 0]

    def _nearest(self, typed: str) -> list[_Party]:
        near = process.extract(
            bare_key(name_key(typed)),
            self._bare_names,
            scorer=fuzz.ratio,
            limit=4 * _NEAREST,
            score_cutoff=_LEAST_LIKE,
        )
        return list(dict.fromkeys(self._names[place][1] for _, _, place in near))[:_NEAREST]

    @cached_property
    def _plain_names(self) -> list[str]:
        return [plain_words(name) for name, _ in self._names]

    @cached_property
    def _bare_names(self) -> list[str]:
        return [bare_key(name.removesuffix(" limited")) for name in self._plain_names]

    @cached_property
    def _by_word(self) -> dict[str, list[int]]:
        places = defaultdict(list)
        for place, name in enumerate(self._plain_names):
            for word in {*name.split(), "".join(name.split()[:2])}:
                places[word].append(place)
        return places


def _fit_of_company(typed: str, name: str) -> int:
    """Exactly, with or without a legal form; or partly, by its first words."""
    ours, theirs = read_company(typed), read_company(name)
    if ours.stem == theirs.stem and ours.form in ("", theirs.form):
        return _EXACTLY
    lacks_form = ours.stem == theirs.stem and not theirs.form
    return _PARTLY if lacks_form or f"{theirs.key} ".startswith(f"{ours.key} ") else 0


def _fit_of_person(key: str, name: str) -> int:
    """Exactly; or partly, by another form of their name or by their family name."""
    theirs = name_key(name, "PER")
    if key == theirs:
        return _EXACTLY
    return _PARTLY if likeness(key, theirs) or theirs.endswith(f" {key}") else 0
