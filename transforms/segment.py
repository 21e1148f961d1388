"""Cut a document into tokens and sentences.

A line break ends no sentence: it may be a wrapped line, so it stays a feature of the token after
it. A blank line or a page break always ends one.
"""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from gazetteers.tokens import Gap, Tokens, tokenize
from gazetteers.wordlists import HONORIFICS, LEGAL_FORMS, word_set
from transforms.records.analysis import Analysis

_STOPS = frozenset(".!?")
_CLOSERS = frozenset("\"'”’)]")
_BULLETS = frozenset("•▪●■◦➢►\uf0b7\uf0a7\uf0d8")
# A name can go on after one of these and its dot.
_ABBREVIATIONS = (
    word_set(HONORIFICS, "dotted")
    | word_set(LEGAL_FORMS, "dotted")
    | word_set("rules/abbreviations")
)


def segment(analysis: Analysis) -> Analysis:
    """Fill in `tokens` and `sentences`."""
    tokens = tokenize(analysis.document.text)
    return replace(analysis, tokens=tokens, sentences=find_sentences(tokens))


def find_sentences(tokens: Tokens) -> tuple[tuple[int, int], ...]:
    """Ranges of tokens that together hold every token once."""
    words, gaps = tokens.words, tokens.gaps.tolist()
    starts = set(np.flatnonzero(tokens.gaps == Gap.BLOCK).tolist())
    for index in np.flatnonzero(tokens.each((_STOPS | _BULLETS).__contains__)).tolist():
        word = words[index]
        if word in _STOPS and index and not _is_abbreviation(words[index - 1]):
            after = index + 1
            while after < len(words) and words[after] in _CLOSERS and gaps[after] == Gap.NONE:
                after += 1
            if after < len(words) and gaps[after] != Gap.NONE and _can_open(words[after]):
                starts.add(after)
        elif word in _BULLETS and gaps[index] == Gap.LINE:
            starts.add(index)
    return tuple(pairwise([*sorted(starts), len(words)]))


def _is_abbreviation(word: str) -> bool:
    return (len(word) == 1 and word.isupper()) or word.lower() in _ABBREVIATIONS


def _can_open(word: str) -> bool:
    return not word[0].islower() and word not in ("&", "(", ",")
