"""Join the halves of a word that a false space parts, or a hyphen at the end of a line."""

import re
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from gazetteers.wordlists import is_english, word_set
from transforms.extract.pdf.glyphs import SPACE, TOUCH, Glyphs

_NARROW, _NO_ROOM = 0.1, 0.04  # of the font's height
_PREFIXES = word_set("rules/hyphenated_prefixes")
_LAST_WORD = re.compile(r"(?<![\w/.@])[^\W\d_]{2,40}(?=.$)")
_FIRST_WORD = re.compile(r"[^\W\d_]{2,40}(?![\w/@]|\.\w)")


def close_split_words(glyphs: Glyphs, given: NDArray[np.uint8], step: NDArray[np.float32]) -> None:
    """Close the spaces inside words, of those that are narrow or that the engine had not `given`.

    `step` is the room after each glyph.
    """
    is_small = (glyphs.codes[1:] >= ord("a")) & (glyphs.codes[1:] <= ord("z"))
    is_space = glyphs.gaps[1:] == SPACE
    is_narrow = step < _NARROW
    # In some fonts the boxes are so wide that every space looks narrow.
    is_telling = 2 * np.count_nonzero(is_space & is_narrow) < np.count_nonzero(is_space)
    is_doubtful = is_space & is_small & ((is_narrow & is_telling) | (given[1:] != SPACE))
    for index in (is_doubtful.nonzero()[0] + 1).tolist():
        glyphs.gaps[index] = TOUCH
        left, right = glyphs.word_before(index).lower(), glyphs.word_from(index).lower()
        is_tight = abs(step[index - 1]) < _NO_ROOM and _ends_ligature(glyphs, index - 1)
        if not left or not _is_one_word(left, right, after_ligature=is_tight):
            glyphs.gaps[index] = SPACE


def _ends_ligature(glyphs: Glyphs, index: int) -> bool:
    return index > 0 and bool(glyphs.boxes[index, 0] == glyphs.boxes[index - 1, 0])


def _is_one_word(left: str, right: str, *, after_ligature: bool) -> bool:
    """Some typesetters draw a space after each ligature, and then go back over it."""
    if after_ligature and left.endswith(("i", "l")):
        return True
    if _stands_alone(left) and _stands_alone(right):
        return False
    return after_ligature or is_english(left + right)


def _stands_alone(word: str) -> bool:
    return word in ("a", "i") or (len(word) > 1 and is_english(word))


def only_fits_line(above: str, below: str, is_on_page: Callable[[str], bool]) -> bool:
    """Whether the hyphen that ends one line is no part of the word that goes on in the next."""
    last, first = _LAST_WORD.search(above[-42:]), _FIRST_WORD.match(below)
    if not last or not first:
        return False
    if not (first[0].islower() or (first[0].isupper() and last[0].isupper())):
        return False
    left, right = last[0].lower(), first[0].lower()
    if is_on_page(f"{left}-{right}") or (left in _PREFIXES and is_english(right)):
        return False
    if is_english(left + right) or is_on_page(left + right):
        return True
    is_acronym = last[0].isupper()
    return not (is_english(right) or is_acronym or left in _PREFIXES)
