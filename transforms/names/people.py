"""Which of a document's people a surname, a given name or initials stand for."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from gazetteers.wordlists import HONORIFICS, any_of, read_list, word_set
from transforms.names.keys import FAMILIAR_NAME, GENERATIONS, TITLES, plain_words
from transforms.names.order import readings
from transforms.names.variants import MAX_RIVALS, MAX_WORDS, Variant
from transforms.records.entity import Entity

_SEXES = {word: sex for sex in ("masculine", "feminine") for word in word_set(HONORIFICS, sex)}
_HONORIFIC = re.compile(rf"\b({any_of(TITLES)})\.?\s{{1,3}}$", re.IGNORECASE)
_BEFORE_GIVEN_NAMES = word_set(HONORIFICS, "given")
_FAMILIAR = {line.entry: line.marks for line in read_list("rules/nicknames")}
_NICKNAMES = {(full, short) for full, shorts in _FAMILIAR.items() for short in shorts}


@dataclass(slots=True, eq=False)
class _Person:
    variant: Variant  # the fullest
    given: list[str]
    generation: str
    honorifics: set[str]
    called: set[str]  # the "Bob" of "Robert (Bob) Marsh"


# The people who have each ("surname", "marsh"), ("given", "robert") or ("familiar", "bob").
_ByPart = dict[tuple[str, str], list[_Person]]


def resolve_people(
    text: str, entities: Sequence[Entity], variants: Mapping[str, Variant]
) -> Iterator[tuple[int, Variant | None]]:
    """For each PER mention, the fullest form of its person, or None if it could be several."""
    honorifics = {
        index: honorific_before(text, entities[index])
        for variant in variants.values()
        for index in variant.ids
    }
    by_surname: dict[str, list[_Person]] = defaultdict(list)
    by_part: _ByPart = defaultdict(list)
    called = {key: _familiar_names(variant, entities) for key, variant in variants.items()}
    familiar_keys = {
        f"{word} {key.rpartition(' ')[2]}" for key, words in called.items() for word in words
    }

    def fullness(variant: Variant) -> tuple[bool, int, int]:
        words = variant.key.split()
        spelled_out = sum(len(word) > 1 for word in words)
        if variant.key in familiar_keys:
            spelled_out -= 1
        return len(words) > 1 and variant.trusted, spelled_out, len(variant.key)

    # The fullest come first, so that each variant meets all those that it could be short for.
    for variant in sorted(variants.values(), key=fullness, reverse=True):
        words = variant.key.split()
        generation = words.pop() if len(words) > 2 and words[-1] in GENERATIONS else ""
        if len(words) <= 1 or ("surname", variant.key) in by_part:  # also "de Klerk"
            for index in variant.ids:
                bearers = _bearers(variant.key, honorifics[index], by_part)
                yield index, _pick(variant, bearers, honorifics[index])
            continue
        own_honorifics = {honorifics[index] for index in variant.ids}
        person = _Person(variant, words[:-1], generation, own_honorifics, called[variant.key])
        namesakes = by_surname[words[-1]]
        rivals = namesakes if len(namesakes) <= MAX_RIVALS else []
        same = [other for other in rivals if _is_same(person, other)]
        same = same or _in_another_order(person, words, by_part)
        if len(same) == 1:
            same[0].honorifics |= person.honorifics
            same[0].called |= person.called
            _index(same[0], words, by_part)
        elif not same and variant.trusted:
            namesakes.append(person)
            _index(person, words, by_part)
        fullest = _fullest(variant, same)
        yield from ((index, fullest) for index in variant.ids)


def _familiar_names(variant: Variant, entities: Sequence[Entity]) -> set[str]:
    names = (entities[index].name for index in variant.ids)
    return {plain_words(word) for name in names for word in FAMILIAR_NAME.findall(name)}


def honorific_before(text: str, entity: Entity) -> str:
    """The "ms" or "dr" before a mention, or ""."""
    match = _HONORIFIC.search(text, max(0, entity.start - 16), entity.start)
    return match[1].lower() if match else ""


def _index(person: _Person, words: list[str], by_part: _ByPart) -> None:
    parts = [("surname", words[-1]), *(("given", word) for word in (words[0], *person.called))]
    parts += [("familiar", word) for word in _FAMILIAR.get(words[0], ())]
    if len(words) <= MAX_WORDS:
        parts += [("surname", surname) for surname in _long_surnames(person.variant.name, words)]
        parts += [("surname", surname) for surname in _other_surnames(words)]
    for part in parts:
        if len(by_part[part]) <= MAX_RIVALS and person not in by_part[part]:
            by_part[part].append(person)


def _long_surnames(name: str, words: list[str]) -> list[str]:
    """A surname of several words begins with a particle or has a hyphen."""
    written = name.split()
    counts = [
        count for count in range(2, len(words)) if written[-min(count, len(written))].islower()
    ]
    if "-" in written[-1]:
        counts.append(written[-1].count("-") + 1)
    return [" ".join(words[-count:]) for count in counts if count < len(words)]


def _other_surnames(words: list[str]) -> Iterator[str]:
    """The "Zhang" of Zhang Weiming, and the "García" and "García López" of Ana García López."""
    for reading in readings(tuple(words))[1:]:
        yield reading.family
        if reading.second_family:
            yield f"{reading.family} {reading.second_family}"


def _in_another_order(person: _Person, words: list[str], by_part: _ByPart) -> list[_Person]:
    """Those whose names are this one's with the family name moved, or with a second one."""
    own = {(reading.given, reading.family) for reading in readings(tuple(words))}
    bearers = {other for _, family in own for other in by_part.get(("surname", family), ())}
    return [
        other
        for other in bearers
        if other.generation == person.generation
        and not _sexes_differ(person.honorifics, other.honorifics)
        and any(
            (reading.given, reading.family) in own
            for reading in readings(tuple(other.variant.key.split()))
            if len(words) == 2 or not reading.second_family
        )
    ]


def _bearers(key: str, honorific: str, by_part: _ByPart) -> list[_Person]:
    """The people who could be called by this one name."""
    surname, given = by_part.get(("surname", key), []), by_part.get(("given", key), [])
    if honorific and surname:
        return surname
    # "Mr Li" may be Li Wei, whose family name comes first; "Mr Thomas" is not Thomas Marsh.
    if honorific and honorific not in _BEFORE_GIVEN_NAMES and len(key) > 4:
        return []
    return list(dict.fromkeys([*surname, *given])) or by_part.get(("familiar", key), [])


def _pick(variant: Variant, people: list[_Person], honorific: str) -> Variant | None:
    people = [person for person in people if not _sexes_differ({honorific}, person.honorifics)]
    if len(people) > 1 and honorific:  # "Dr Reyes", when the others are known as Mr or Ms
        fitting = [person for person in people if _may_be_called(person, honorific)]
        people = fitting or people
    return _fullest(variant, people)


def _may_be_called(person: _Person, honorific: str) -> bool:
    return honorific in person.honorifics or person.honorifics == {""}


def _fullest(variant: Variant, people: list[_Person]) -> Variant | None:
    """What a variant stands for, given the people that it could be."""
    if not people:
        return variant
    return people[0].variant if len(people) == 1 else None


def _is_same(short: _Person, full: _Person) -> bool:
    if short.generation != full.generation or _sexes_differ(short.honorifics, full.honorifics):
        return False
    is_called = any(short.given in ([name], [name[:1]]) for name in full.called)
    return is_called or all(map(_is_same_given, short.given, full.given))


def _is_same_given(one: str, other: str) -> bool:
    if len(one) == 1 or len(other) == 1:
        return one[0] == other[0]
    return one == other or (one, other) in _NICKNAMES or (other, one) in _NICKNAMES


def _sexes_differ(these: set[str], those: set[str]) -> bool:
    ours = {_SEXES[word] for word in these if word in _SEXES}
    theirs = {_SEXES[word] for word in those if word in _SEXES}
    return bool(ours and theirs) and ours.isdisjoint(theirs)
