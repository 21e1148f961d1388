"""What the rest of a document says about each word.

"Kestrel" alone could be anything. If the document also has "Kestrel Gold Limited" or "Ms Kestrel", every "Kestrel" in
it, in any letter case, carries that as a feature, so that the model gives a name one type throughout in one pass.
"""

import numpy as np
from numpy.typing import NDArray

from gazetteers import tags as tag
from gazetteers.tokens import Gap, Tokens
from models.entities.features import DOCUMENT, Flags

_OPENERS, _CLOSERS, _COLON = 1, 2, 4
_MARKS = {
    **dict.fromkeys("\"“‘'(", _OPENERS),
    **dict.fromkeys("\"”’')", _CLOSERS),
    '"': 3,
    "'": 3,
    ":": _COLON,
}

Mask = NDArray[np.bool_]


def document_flags(tokens: Tokens, tags: NDArray[np.uint32]) -> Flags:
    """For each capitalised token, the places in which its word is seen anywhere in the document."""
    if not len(tokens):
        return np.zeros(0, np.int64)
    distinct = {word: index for index, word in enumerate(dict.fromkeys(tokens.words))}
    spelling = np.fromiter(map(distinct.__getitem__, tokens.words), np.int64, len(tokens))
    lowered: dict[str, int] = {}
    word, lower, capital, title, marks = np.array(
        [
            (
                lowered.setdefault(w.lower(), len(lowered)),
                w.islower(),
                w[0].isupper(),
                w.istitle(),
                _MARKS.get(w, 0),
            )
            for w in distinct
        ]
    )[spelling].T
    lower, capital, title = lower > 0, capital > 0, title > 0

    # A stretch is capitalised words in a row on one line. A word's place in it, and what bounds it, are the evidence.
    same_line = tokens.gaps < Gap.LINE
    opens = capital & ~(_before(capital) & same_line)
    stretch = opens.cumsum()
    closes = capital & ~_after(capital & ~opens)

    def has(bits: int) -> Mask:
        return (tags & bits) > 0

    def in_stretch_with(mask: Mask) -> Mask:
        return (
            capital & (np.bincount(stretch[mask & capital], minlength=stretch[-1] + 1) > 0)[stretch]
        )

    company = in_stretch_with(has(tag.COMP_DESIG) & ~opens)
    honorific = _before(has(tag.PERS_DESIG)) | _before(
        _before(has(tag.PERS_DESIG)) & ~capital & ~lower
    )
    uncommon = ~has(tag.COMMON)
    seen_as = (
        lower,
        title
        & _before(lower)
        & same_line,  # capitalised where nothing but being a name or a term calls for it
        company & opens,
        company & ~opens,
        capital & (honorific | _before(honorific & capital) & ~opens),
        capital & ~opens & _before(has(tag.GIVEN_NAME) & uncommon),
        in_stretch_with(has(tag.ASSET_WORD) & ~opens)
        | in_stretch_with(closes & _after(has(tag.ASSET_WORD) & lower)),
        in_stretch_with(has(tag.PLACE_WORD) & closes & ~opens),
        in_stretch_with(opens & _before(marks & _OPENERS > 0))
        & in_stretch_with(closes & _after(marks & _CLOSERS > 0)),
        capital
        & ~title
        & _before((marks & _COLON > 0) & _before(has(tag.ORG) & ~title)),  # a ticker, after "ASX:"
        capital & _after(np.isin(spelling, [distinct.get(mark, -1) for mark in ("’s", "'s")])),
        capital & (np.bincount(word[capital], minlength=len(lowered)) >= 4)[word],
    )
    per_word = np.zeros(len(lowered), np.int64)
    for bit, mask in enumerate(seen_as):
        per_word[word[mask]] |= 1 << (DOCUMENT + bit)
    return per_word[word] * (~lower & (capital | has(tag.ALPHA_NUM)))


def _before(mask: Mask) -> Mask:
    """Whether it holds of the token before."""
    return np.append(False, mask[:-1])


def _after(mask: Mask) -> Mask:
    return np.append(mask[1:], False)
