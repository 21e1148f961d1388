"""Pools of names to swap into labelled text and to fill forms with."""

import random
import string
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

import regex

from gazetteers import tags
from gazetteers.registers import Register
from gazetteers.tagger import Gazetteers
from gazetteers.tokens import tokenize
from gazetteers.wordlists import tag_lists
from models.crf.labels import Span
from models.entities.training.data import Example

WORD = regex.compile(r"\p{Lu}[\p{L}\p{M}]+")
_REGISTERS = (
    "financedatabase-ASX.csv",
    "ASXListedCompanies-2013-noheader.csv",
    "company_tickers.json",
)
# A name in this many documents, such as ASX or Perth, is better remembered than swapped.
_FAMILIAR = 12


class Names:
    def __init__(self, registers: Path, examples: Sequence[Example]) -> None:
        self.random = random.Random(0)
        self._gazetteers = Gazetteers.load()
        asx, older, sec = (Register.load([str(registers / name)]).names for name in _REGISTERS)
        self.listed = [*asx, *older, *sec]
        companies = [_mixed_case(name) for name in (*asx, *asx, *older, *sec[::3])]
        self._companies = [found for name in companies if (found := self._labelled(name))]
        self.common = {word.lower() for word in _read("common.*")}

        documents: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
        for example in examples:
            for span in example.spans:
                for word in WORD.findall(example.text, span.start, span.end):
                    documents[span.type, word.lower()].add(example.id)
        self.familiar = {word for (_, word), ids in documents.items() if len(ids) >= _FAMILIAR}
        rare: defaultdict[str, list[str]] = defaultdict(list)
        for kind, word in documents:
            if len(word) > 3 and word not in self.familiar:
                rare[kind].append(word.title())
        places = [name for name in _read("loc*") if name.isalpha()]
        heads = Counter(name.split()[0] for name, _ in self._companies)
        self._pools = {
            "given": [_read("given_name.*"), _read("given_name.census*")[::3]],
            "family": [_read("family_name.*"), _read("family_name.faker*"), rare["PER"]],
            "ORG": [[word for word in heads if word.isalpha() and len(word) > 2], rare["ORG"]],
            "LOC": [places, rare["LOC"], [name for name in _read("region*") if name.isalpha()]],
            "ASSET": [rare["ASSET"], places, _read("family_name.census*")],
            "PRODUCT": [rare["PRODUCT"]],
        }

    def word(self, kind: str) -> str:
        """A word for this part of a name. Some are spliced from two, so that no list has them."""
        first, second = self._draw(kind), self._draw(kind)
        if self.random.random() < 0.15:
            return first[: len(first) // 2 + 1] + second[len(second) // 2 :].lower()
        return first

    def coined(self) -> str:
        """A word that no dictionary has."""
        while True:
            word = self.word("ORG")
            if len(word) > 4 and word.lower() not in self.common:
                return word

    def acronym(self, length: int) -> str:
        return "".join(self.random.choices(string.ascii_uppercase, k=length))

    def company(self) -> tuple[str, list[Span]]:
        """A listed company's name, and the places inside it."""
        return self.random.choice(self._companies)

    def _draw(self, kind: str) -> str:
        pool = self.random.choice([pool for pool in self._pools[kind] if pool])
        return self.random.choice(pool)

    def _labelled(self, name: str) -> tuple[str, list[Span]] | None:
        """None for a name that may hold a person or a lesser place, which no rule can label."""
        tokens = tokenize(name)
        bits = self._gazetteers.tag(tokens).tolist()
        ends_in_legal_form = len(bits) >= 2 and bits[-1] & tags.COMP_DESIG
        if not ends_in_legal_form or not regex.fullmatch(r"[\w &()'-]+", name):
            return None
        inner: list[Span] = []
        for index, own in enumerate(bits):
            if own & tags.REGION:
                continues = own & tags.CONTINUES and inner
                start = inner.pop().start if continues else int(tokens.starts[index])
                inner.append(Span(start, int(tokens.ends[index]), "LOC"))
            elif own & (tags.LOC | tags.GIVEN_NAME | tags.INITIAL) and not own & tags.COMMON:
                return None
        return name, inner


def _mixed_case(name: str) -> str:
    name = name.rstrip(".")
    if not name.isupper():
        return name
    return " ".join(_cased(word, is_first=place == 0) for place, word in enumerate(name.split()))


def _cased(word: str, *, is_first: bool) -> str:
    """A word in capitals, as running text has it. A short first word is taken for an acronym."""
    if word == "NL" or (is_first and len(word) < 4):
        return word
    return word.lower() if word in ("AND", "OF") else word.title()


def _read(pattern: str) -> list[str]:
    return [entry for _, entries in tag_lists(pattern) for entry in entries]
