"""What the rest of a document says about each word.

"Kestrel" alone could be anything. If the document also has "Kestrel Gold Limited" or "Ms Kestrel",
every "Kestrel" in it, in any letter case, carries that as a feature, so that the model gives a name
one type throughout in one pass.
"""

import re
from collections.abc import Collection, Mapping

import numpy as np
from numpy.typing import NDArray

from gazetteers import tags as tag
from gazetteers.tagger import Memo
from gazetteers.tokens import Gap, Tokens
from gazetteers.wordlists import word_set
from models.entities.features import DOCUMENT, MORE_DOCUMENT, Flags

_CUES = "rules/document_cues"
_OPENERS, _CLOSERS = set("“‘(\"'"), set("”’)\"'")
_HOST = re.compile(r"(?:@|//(?:www\.)?|^www\.)([\w-]+)")
_SHORTEST_IN_HOST = 3  # letters of a word that a host's name starts with
_SHORTEST_RARE_WORD = 4
_LONGEST_DEFINED = 8  # tokens before a bracket that say what its short form stands for

Mask = NDArray[np.bool_]
_is_long_and_lower = Memo(
    lambda word: len(word) >= _SHORTEST_RARE_WORD and word.islower() and word.isalpha()
).__getitem__


def document_flags(
    tokens: Tokens, tags: NDArray[np.uint32], elsewhere: Mapping[str, int] | None = None
) -> Flags:
    """For each token that could be of a name, the places in which its word is seen."""
    if not len(tokens):
        return np.zeros(0, np.int64)
    text = _Text(tokens, tags)
    per_word = text.evidence()
    if elsewhere:
        per_word |= np.array([elsewhere.get(word, 0) for word in text.lowered])
    flags = per_word[text.word]
    usual = ~text.lower & (text.capital | text.has(tag.ALPHA_NUM))
    later_bits = flags >> MORE_DOCUMENT << MORE_DOCUMENT
    return np.where(usual, flags, later_bits * text.may_name)


def word_evidence(tokens: Tokens, tags: NDArray[np.uint32]) -> dict[str, int]:
    """The flags of each of a document's words, by its lower case."""
    if not len(tokens):
        return {}
    text = _Text(tokens, tags)
    return dict(zip(text.lowered, text.evidence().tolist(), strict=True))


def may_be_lower_case_name(tokens: Tokens, tags: NDArray[np.integer]) -> Mask:
    """Whether each token is in lower case, and yet no ordinary word."""
    return tokens.each(_is_long_and_lower) & (tags & tag.COMMON == 0)


class _Text:
    """A document's tokens as masks. A stretch is capitalised words in a row on one line."""

    def __init__(self, tokens: Tokens, tags: NDArray[np.uint32]) -> None:
        self._tags = tags
        self.lowered: dict[str, int] = {}
        numbers = [self.lowered.setdefault(w.lower(), len(self.lowered)) for w in tokens.distinct]
        self.word = np.array(numbers)[tokens.numbers]
        self.lower, self.title = tokens.each(str.islower), tokens.each(str.istitle)
        self.capital = tokens.each(lambda word: word[0].isupper())
        has_capital = tokens.each(lambda word: word != word.lower())
        self.may_name = has_capital | may_be_lower_case_name(tokens, tags)
        self.same_line = tokens.gaps < Gap.LINE
        self.opens = self.capital & ~(_before(self.capital) & self.same_line)
        self.closes = self.capital & ~_after(self.capital & ~self.opens)
        self._stretch = self.opens.cumsum()

    def evidence(self) -> Flags:
        """For each word of `lowered`, its flags."""
        per_word = np.zeros(len(self.lowered), np.int64)
        for first, masks in ((DOCUMENT, self._uses()), (MORE_DOCUMENT, self._further_uses())):
            for bit, mask in enumerate(masks, first):
                per_word[self.word[mask]] |= 1 << bit
        return per_word

    def among(self, words: Collection[str]) -> Mask:
        """Whether each token is one of these words, which are in lower case."""
        chosen = np.zeros(len(self.lowered), bool)
        chosen[[self.lowered[word] for word in words if word in self.lowered]] = True
        return chosen[self.word]

    def has(self, bits: int) -> Mask:
        return (self._tags & bits) > 0

    def in_stretch_with(self, mask: Mask) -> Mask:
        counts = np.bincount(self._stretch[mask & self.capital], minlength=self._stretch[-1] + 1)
        return self.capital & (counts > 0)[self._stretch]

    def _uses(self) -> tuple[Mask, ...]:
        capital, lower, title, has = self.capital, self.lower, self.title, self.has
        opens, closes, in_stretch_with = self.opens, self.closes, self.in_stretch_with
        company = in_stretch_with(has(tag.COMP_DESIG) & ~opens)
        after_honorific = _before(has(tag.PERS_DESIG))
        after_honorific |= _before(after_honorific & ~capital & ~lower)  # or after its dot
        second_after_honorific = _before(after_honorific & capital) & ~opens
        after_given_name = _before(has(tag.GIVEN_NAME) & ~has(tag.COMMON)) & ~opens
        with_asset_word = in_stretch_with(has(tag.ASSET_WORD) & ~opens)
        before_asset_word = in_stretch_with(closes & _after(has(tag.ASSET_WORD) & lower))
        after_opener = in_stretch_with(opens & _before(self.among(_OPENERS)))
        before_closer = in_stretch_with(closes & _after(self.among(_CLOSERS)))
        after_exchange = _before(self.among(":") & _before(has(tag.ORG) & ~title))  # "ASX:"
        often_capitalised = np.bincount(self.word[capital], minlength=len(self.lowered)) >= 4
        return (
            lower,
            # Capitalised where nothing but being a name or a term calls for it.
            title & _before(lower) & self.same_line,
            company & opens,
            company & ~opens,
            capital & (after_honorific | second_after_honorific),
            capital & after_given_name,
            with_asset_word | before_asset_word,
            in_stretch_with(has(tag.PLACE_WORD) & closes & ~opens),
            after_opener & before_closer,
            capital & ~title & after_exchange,  # a ticker
            capital & _after(self.among(("’s", "'s")) & lower),
            capital & often_capitalised[self.word],
        )

    def _further_uses(self) -> tuple[Mask, ...]:
        has, may_name = self.has, self.may_name
        bracket, opener = self.among("("), self.among(_OPENERS)
        legal_form = has(tag.COMP_DESIG) | self.among(("limited",))
        quoted_on = _after(bracket & _after(self.capital & _after(self.among(":"))))  # "(ASX:"
        trade = has(tag.TRADE_WORD) | self.among(("group", "holdings"))
        heads_company = _after(legal_form) | _after(trade & _after(legal_form))
        in_brackets = may_name & _before(bracket | opener & _before(bracket))
        defined = in_brackets & _after(self.among(_CLOSERS | {",", "or"}))

        def defined_after(heads: Mask) -> Mask:
            counts = np.append(np.zeros(_LONGEST_DEFINED, np.int64), heads.cumsum())
            return defined & _before(counts[_LONGEST_DEFINED:] > counts[:-_LONGEST_DEFINED])

        def before_cue(kind: str) -> Mask:
            return self._whole(_after(self.among(word_set(_CUES, kind))))

        def after_cue(kind: str) -> Mask:
            return self._whole(_before(self.among(word_set(_CUES, kind))))

        return (
            before_cue("trade_mark"),
            self._whole(quoted_on) | may_name & heads_company,
            defined_after(has(tag.COMP_DESIG | tag.ORG | tag.TRADE_WORD) & self.capital),
            defined_after(has(tag.ASSET_WORD | tag.PLACE_WORD) & self.capital),
            defined_after(has(tag.LAW_WORD) & self.capital),
            self.among(self._in_hosts()),
            before_cue("product"),
            before_cue("acts") | after_cue("about"),
            after_cue("in"),
            after_cue("at"),
            after_cue("article"),
        )

    def _whole(self, mask: Mask) -> Mask:
        """The possible names among these tokens, with the rest of their stretches."""
        return mask & self.may_name | self.in_stretch_with(mask)

    def _in_hosts(self) -> set[str]:
        """How the hosts of the web and mail addresses begin."""
        hosts = (_HOST.search(word) for word in self.lowered if "." in word)
        names = {host[1] for host in hosts if host}
        return {name[:end] for name in names for end in range(_SHORTEST_IN_HOST, len(name) + 1)}


def _before(mask: Mask) -> Mask:
    """Whether it holds of the token before."""
    return np.append(False, mask[:-1])


def _after(mask: Mask) -> Mask:
    return np.append(mask[1:], False)
