"""What the rest of a document says about each word.

"Kestrel" alone could be anything. If the document also has "Kestrel Gold Limited" or "Ms Kestrel",
every "Kestrel" in it, in any letter case, carries that as a feature, so that the model gives a name
one type throughout in one pass.
"""

import numpy as np
from numpy.typing import NDArray

from gazetteers import tags as tag
from gazetteers.tokens import Gap, Tokens
from models.entities.features import DOCUMENT, Flags

_OPENERS, _CLOSERS, _COLON = 1, 2, 4
_MARKS = {
    **dict.fromkeys("“‘(", _OPENERS),
    **dict.fromkeys("”’)", _CLOSERS),
    **dict.fromkeys("\"'", _OPENERS | _CLOSERS),
    ":": _COLON,
}

Mask = NDArray[np.bool_]


def document_flags(tokens: Tokens, tags: NDArray[np.uint32]) -> Flags:
    """For each capitalised token, the places in which its word is seen in the whole document."""
    if not len(tokens):
        return np.zeros(0, np.int64)
    distinct = {word: index for index, word in enumerate(dict.fromkeys(tokens.words))}
    spelling = np.fromiter(map(distinct.__getitem__, tokens.words), np.int64, len(tokens))
    lowered: dict[str, int] = {}
    numbers = [lowered.setdefault(text.lower(), len(lowered)) for text in distinct]
    word = np.array(numbers)[spelling]
    lower = np.array([text.islower() for text in distinct])[spelling]
    capital = np.array([text[0].isupper() for text in distinct])[spelling]
    title = np.array([text.istitle() for text in distinct])[spelling]
    marks = np.array([_MARKS.get(text, 0) for text in distinct])[spelling]

    # Here a stretch is capitalised words in a row on one line. A word's place in it, and what
    # bounds it, are the evidence.
    same_line = tokens.gaps < Gap.LINE
    opens = capital & ~(_before(capital) & same_line)
    stretch = opens.cumsum()
    closes = capital & ~_after(capital & ~opens)

    def has(bits: int) -> Mask:
        return (tags & bits) > 0

    def in_stretch_with(mask: Mask) -> Mask:
        counts = np.bincount(stretch[mask & capital], minlength=stretch[-1] + 1)
        return capital & (counts > 0)[stretch]

    company = in_stretch_with(has(tag.COMP_DESIG) & ~opens)
    after_honorific = _before(has(tag.PERS_DESIG))
    after_honorific |= _before(after_honorific & ~capital & ~lower)  # or after its dot
    second_after_honorific = _before(after_honorific & capital) & ~opens
    after_given_name = _before(has(tag.GIVEN_NAME) & ~has(tag.COMMON)) & ~opens
    with_asset_word = in_stretch_with(has(tag.ASSET_WORD) & ~opens)
    before_asset_word = in_stretch_with(closes & _after(has(tag.ASSET_WORD) & lower))
    after_opener = in_stretch_with(opens & _before(marks & _OPENERS > 0))
    before_closer = in_stretch_with(closes & _after(marks & _CLOSERS > 0))
    after_exchange = _before((marks & _COLON > 0) & _before(has(tag.ORG) & ~title))  # "ASX:"
    possessive = np.isin(spelling, [distinct.get(mark, -1) for mark in ("’s", "'s")])
    often_capitalised = np.bincount(word[capital], minlength=len(lowered)) >= 4
    seen_as = (
        lower,
        # Capitalised where nothing but being a name or a term calls for it.
        title & _before(lower) & same_line,
        company & opens,
        company & ~opens,
        capital & (after_honorific | second_after_honorific),
        capital & after_given_name,
        with_asset_word | before_asset_word,
        in_stretch_with(has(tag.PLACE_WORD) & closes & ~opens),
        after_opener & before_closer,
        capital & ~title & after_exchange,  # a ticker
        capital & _after(possessive),
        capital & often_capitalised[word],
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
