"""Find the party that a user means by a name, a code, a number or an id."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from rapidfuzz import fuzz, process

from pipeline.console import counted
from transforms.names.keys import bare_key, name_key, person_words, plain_words
from transforms.parties.company_names import read_company
from transforms.parties.person_names import likeness
from transforms.store.database import Database, stream

_PARTIES = """
select party_id, type, name, documents, register_code, aliases || former_names, identifiers,
       former_ids
from bare.parties order by documents desc, party_id"""
# "ASX:CBA", "(ASX: CBA)", "CBA.AX", "CBA AU Equity"
_CODE = re.compile(r"\(?(?:[A-Z]+ ?: ?)?([A-Z\d]{1,6}?)(?:\.[A-Z]{1,3}| [A-Z]{2}(?: EQUITY)?)?\)?")
_NUMBER = re.compile(r"(?:A[BC]N|CIK)?[\s:]*([\d ]{7,16})")
_BRACKETED_CODE = re.compile(r"\s*\((?:\w+ ?: ?)?[A-Z\d]{2,6}\)$")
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


class Directory:
    def __init__(self, database: Database) -> None:
        self._by_label: defaultdict[str, list[_Party]] = defaultdict(list)  # ids, codes, numbers
        self._by_ticker: defaultdict[str, list[_Party]] = defaultdict(list)
        self._names: list[tuple[str, _Party]] = []
        for *fields, others, identifiers, former_ids in stream(database, _PARTIES):
            party = _Party(*fields)
            self._names += [(name, party) for name in (party.name, *others)]
            if ticker := identifiers.pop("ticker", None):
                self._by_ticker[ticker.rpartition(":")[2].upper()].append(party)
            for label in filter(None, {party.id, party.code, *former_ids, *identifiers.values()}):
                self._by_label[label.upper().lstrip("0")].append(party)

    def find_all(self, entries: Iterable[Sequence[str]]) -> tuple[set[str], list[str]]:
        """The ids of those that are found, and a report on each of the others.

        An entry is the ways to name one party, such as its code and its name.
        """
        ids, faults = set(), []
        for entry in entries:
            matches = [self.find(typed) for typed in entry]
            pieces = [piece for piece in re.split(r"\s*[,;\t]\s*", entry[0]) if piece]
            if one := next((match for match in matches if len(match) == 1), None):
                ids.add(one[0].id)
            elif several := next(filter(None, matches), None):
                lead = (
                    f"{entry[-1]!r} could be {len(several)} parties. Give a fuller name or an id:"
                )
                faults.append("\n".join([lead, *map(str, several[: 2 * _NEAREST])]))
            elif len(pieces) > 1 and any(map(self.find, pieces)):  # a list on one line
                found, more = self.find_all([piece] for piece in pieces)
                ids, faults = ids | found, faults + more
            else:
                nearest = self._nearest(entry[-1])
                lead = f"{entry[-1]!r} matches no party" + (". The nearest:" if nearest else ".")
                faults.append("\n".join([lead, *map(str, nearest)]))
        return ids, faults

    def find(self, typed: str) -> list[_Party]:
        """The parties that fit it best, the commonest first."""
        label = typed.strip().upper()
        if own := _NUMBER.fullmatch(label) or _CODE.fullmatch(label):
            label = own[1].replace(" ", "")
        labelled = self._by_label.get(label.lstrip("0")) or self._by_ticker.get(label)
        return labelled or self._by_name(_BRACKETED_CODE.sub("", typed))

    def _by_name(self, typed: str) -> list[_Party]:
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
        return [party for party, fit in fits.items() if fit == best > 0]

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
    """2 for its name, with or without a legal form; 1 for its first words."""
    ours, theirs = read_company(typed), read_company(name)
    if ours.stem == theirs.stem and ours.form in ("", theirs.form):
        return 2
    lacks_form = ours.stem == theirs.stem and not theirs.form
    return int(lacks_form or f"{theirs.key} ".startswith(f"{ours.key} "))


def _fit_of_person(key: str, name: str) -> int:
    """2 for their name; 1 for another form of it, or for their family name."""
    theirs = name_key(name, "PER")
    if key == theirs:
        return 2
    return int(bool(likeness(key, theirs)) or theirs.endswith(f" {key}"))
