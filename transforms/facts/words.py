"""The mentions that are no entities: pronouns, "the Company", "the Board", "lead manager"."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import repeat

import numpy as np
from numpy.typing import NDArray

from gazetteers.tokens import Gap, tidy
from gazetteers.wordlists import HONORIFICS, read_list, word_set
from models.facts.reading import THE_ISSUER, Bit, Kind, Mention
from transforms.names.people import honorific_before
from transforms.records.analysis import Analysis

_SEXES = {word: sex for sex in ("masculine", "feminine") for word in word_set(HONORIFICS, sex)}
_MARKS = {line.entry: line.marks for line in read_list("rules/fact_words")}
_MARKS |= {f"{word}s": own for word, own in _MARKS.items() if {"post", "capacity"} & set(own)}
_OWN_TERMS = word_set("rules/own_terms")
_CUES = {
    spelled
    for word in (*_MARKS, *_OWN_TERMS)
    if word in _OWN_TERMS or not _MARKS[word][0].endswith("modifier")
    for spelled in (word, word.title(), word.upper())
} - {"US"}
_OF_THE_BOARD = re.compile(r"\sof\s(?:directors|trustees|governors)\b|\smembers?\b", re.IGNORECASE)
_LONGEST_POST = 7  # tokens, of one that is no entity
_PRONOUN_REACH = 1000  # characters since the person was last mentioned
_SPEAKER_REACH = 120


class Words:
    """Finds them among the tokens that are `free` of any entity."""

    def __init__(self, analysis: Analysis, free: NDArray[np.bool_]) -> None:
        self._analysis, self._text, self._tokens = analysis, analysis.document.text, analysis.tokens
        self._free = free
        words = self._tokens.words
        is_cue = self._tokens.each(_CUES.__contains__)
        self._cues: dict[str, list[int]] = {}
        for index in np.flatnonzero(is_cue & free).tolist():
            for mark in _MARKS.get(words[index].lower(), ()):
                self._cues.setdefault(mark, []).append(index)
            if words[index].lower() in _OWN_TERMS:
                self._cues.setdefault("own", []).append(index)

    def _marked(self, mark: str) -> list[int]:
        return self._cues.get(mark, [])

    def spans(self, mark: str) -> list[tuple[int, int]]:
        return [self._span(index, index) for index in self._marked(mark)]

    def issuers(self) -> Iterator[Mention]:
        """Each "we" and "the Company"."""
        words = self._tokens.words
        own = [
            index
            for index in self._marked("own")
            if words[index - 1].lower() in ("the", "“", '"', "‘")
            and (words[index][0].isupper() or words[index] == "company")
        ]
        flags = 1 << Bit.UNTAGGED | 1 << Bit.ISSUER
        for index in (*own, *self._marked("we")):
            yield Mention(Kind.COMPANY, *self._span(index, index), party=THE_ISSUER, flags=flags)

    def posts(self) -> Iterator[Mention]:
        end = 0
        for index in self._marked("post"):
            if self._tokens.starts[index] < end:
                continue
            is_body = "body" in _MARKS[self._tokens.words[index].lower()]
            start, last = self._span(self._opening(index, "post_modifier", is_body), index)
            start, end = max(start, end), last
            if is_body and (more := _OF_THE_BOARD.match(self._text, end)):
                end = more.end()
            yield Mention(
                Kind.ROLE, start, end, tidy(self._text[start:end]), flags=1 << Bit.UNTAGGED
            )

    def capacities(self) -> Iterator[Mention]:
        for index in self._marked("capacity"):
            start, end = self._span(self._opening(index, "capacity_modifier", False), index)
            yield Mention(Kind.CAPACITY, start, end, tidy(self._text[start:end]))

    def pronouns(self, people: Sequence[Mention]) -> Iterator[Mention]:
        """Each stands for the first person of its sentence, or else of the nearest one before.

        One who is being quoted, or is known to be of the other sex, is passed over.
        """
        if not people:
            return
        entities, starts = self._analysis.entities, self._tokens.starts
        sexes = {
            own.party: sex
            for own in people
            if (sex := _SEXES.get(honorific_before(self._text, entities[own.entity_id or 0])))
        }
        opening = starts[[first for first, _ in self._analysis.sentences]].tolist()
        subjects = [own for own in people if not self._is_quoted(own)]
        events: list[tuple[int, Mention | str]] = [(own.start, own) for own in subjects]
        for sex in ("masculine", "feminine"):
            events += zip(starts[self._marked(sex)].tolist(), repeat(sex))
        focus: dict[str, tuple[int, Mention]] = {}  # by sex, with the sentence that set it
        for start, event in sorted(events, key=lambda event: event[0]):
            sentence = bisect_right(opening, start)
            if isinstance(event, Mention):
                for sex in ("masculine", "feminine"):
                    is_first = sex not in focus or focus[sex][0] < sentence
                    if is_first and sexes.get(event.party, sex) == sex:
                        focus[sex] = sentence, event
            elif event in focus and start - focus[event][1].end < _PRONOUN_REACH:
                end = self._tokens.ends.item(starts.searchsorted(start))
                found = focus[event][1]._replace(start=start, end=end, flags=1 << Bit.UNTAGGED)
                focus[event] = sentence, found
                sexes.setdefault(found.party, event)
                yield found

    def _is_quoted(self, person: Mention) -> bool:
        around = self._text[max(person.start - _SPEAKER_REACH, 0) : person.end + _SPEAKER_REACH]
        if not re.search('[“”"]', around):
            return False
        first, after = self._tokens.covering(person.start, person.end)
        verbs = self._marked("speaking")
        nearest = bisect_right(verbs, first - 4)
        near = verbs[nearest : nearest + 1]
        return (
            bool(near) and near[0] < after + 10 and "." not in self._tokens.words[after : near[0]]
        )

    def _opening(self, last: int, modifier: str, takes_capitals: bool) -> int:
        """The first token of the phrase that ends at `last`."""
        words, first = self._tokens.words, last
        for index in range(last - 1, max(last - _LONGEST_POST, -1), -1):
            word = words[index]
            if not self._free[index] or self._tokens.gaps[index + 1] == Gap.BLOCK:
                break
            is_named = takes_capitals and word.istitle() and word not in ("The", "Our")
            if is_named or modifier in _MARKS.get(word.lower(), ()):
                first = index
            elif word != "-" and not (words[last][0] == "C" and word in ("and", "&")):
                break
        return first

    def _span(self, first: int, last: int) -> tuple[int, int]:
        return self._tokens.starts.item(first), self._tokens.ends.item(last)
