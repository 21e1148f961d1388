"""Give each glyph the letters that it shows: ligatures, accents drawn apart, and drop capitals."""

import re
import unicodedata
from collections import defaultdict
from dataclasses import replace

import numpy as np

from gazetteers.wordlists import is_english
from transforms.extract.pdf.glyphs import NEWLINE, SPACE, TOUCH, Glyphs, pick, to_codes

# Calibri and Carlito often lack a meaning for their ligatures, and then the glyph's number is taken
# for a letter.
_LIGATURES = {
    "Ɵ": "ti",
    "Ō": "ft",
    "Ʃ": "tt",
    "ƫ": "tti",
    "ƞ": "tf",
    "ﬀ": "ff",
    "ﬁ": "fi",
    "ﬂ": "fl",
    "ﬃ": "ffi",
    "ﬄ": "ffl",
}
_LIGATURE = re.compile("[ƟƩƫƞﬀﬁﬂﬃﬄ]|Ō")
_ASTRAL = re.compile("[\ud800-\udbff][\udc00-\udfff]")
# Each accent that is a character by itself, and the mark that combines with a letter.
_MARKS = dict(
    zip(
        "`´ˆ^˜~¯˘˙¨˚˝ˇ¸˛",
        "\u0300\u0301\u0302\u0302\u0303\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
        strict=True,
    )
)
_ACCENT = re.compile(f"[{re.escape(''.join(_MARKS))}\u0300-\u0328]")
_DOTTED = {"ı": "i", "ȷ": "j"}
_MOST_ACCENTS = 500  # on a page; bounds the work of comparing each with each glyph
_DROP = 1.7  # how many times as high as its word a drop capital is, at least
_MOST_DROPS = 20


def spell_out(glyphs: Glyphs) -> Glyphs:
    """One glyph a letter. Those of a ligature share its box."""
    if glyphs.codes.max(initial=0) < 0x100 and glyphs.codes.min(initial=0x20) >= 0x20:
        return glyphs
    codes = glyphs.codes.copy()
    codes[(codes < 0x20) | (codes > 0x10FFFF) | (codes == 0xFFFE)] = 0xFFFD
    text = codes.tobytes().decode("utf-32-le", "surrogatepass")
    spellings = {
        found.start(): _LIGATURES[found[0]]
        for found in _LIGATURE.finditer(text)
        if found[0] != "Ō" or glyphs.word_before(found.start())
    }
    for pair in _ASTRAL.finditer(text):
        spellings[pair.start()] = pair[0].encode("utf-16", "surrogatepass").decode("utf-16")
        spellings[pair.start() + 1] = ""
    if not spellings:
        return replace(glyphs, codes=codes)
    counts, letters = np.ones(len(codes), np.intp), list(text)
    for index, spelling in spellings.items():
        letters[index], counts[index] = spelling, len(spelling)
    source = np.repeat(np.arange(len(codes)), counts)
    gaps = glyphs.gaps[source]
    gaps[1:][source[1:] == source[:-1]] = TOUCH
    boxes = pick(glyphs.boxes, source)
    return Glyphs(to_codes("".join(letters)), boxes, gaps, glyphs.turns[source])


def mend_letters(glyphs: Glyphs) -> Glyphs:
    """The glyphs must be upright."""
    return _rename_ligatures(_raise_drop_capitals(_compose_accents(glyphs)))


def _compose_accents(glyphs: Glyphs) -> Glyphs:
    """Typesetters such as TeX draw an accent over its letter, before it or after it."""
    text = glyphs.text
    accents = [found.start() for found in _ACCENT.finditer(text)][:_MOST_ACCENTS]
    if not accents:
        return glyphs
    codes, gaps, wanted = glyphs.codes.copy(), glyphs.gaps.copy(), np.ones(len(glyphs), bool)
    x0, top, x1, bottom = glyphs.boxes.T
    xs, ys, widths, heights = (x0 + x1) / 2, (top + bottom) / 2, x1 - x0, bottom - top
    for accent in accents:
        is_under = (np.abs(xs - xs[accent]) < 0.4 * widths) & (
            np.abs(ys - ys[accent]) < heights / 2
        )
        for base in is_under.nonzero()[0].tolist():
            letter = chr(codes[base])
            mark = _MARKS.get(text[accent], text[accent])
            composed = unicodedata.normalize("NFC", _DOTTED.get(letter, letter) + mark)
            if letter.isalpha() and len(composed) == 1:
                codes[base], wanted[accent] = ord(composed), False
                break
    # The step back to an accent, and on from it, may have been taken for a space.
    following = np.flatnonzero(np.diff(wanted.nonzero()[0]) > 1) + 1
    kept = replace(glyphs, codes=codes, gaps=gaps).keep(wanted)
    before, after = kept.boxes[following - 1], kept.boxes[following]
    steps = (after[:, 0] - before[:, 2]) / (after[:, 3] - after[:, 1])
    kept.gaps[following[np.abs(steps) < 0.1]] = TOUCH
    return kept


def _raise_drop_capitals(glyphs: Glyphs) -> Glyphs:
    """Put each before the line that it opens, at that line's height."""
    heights = glyphs.boxes[:, 3] - glyphs.boxes[:, 1]
    is_capital = (glyphs.codes >= ord("A")) & (glyphs.codes <= ord("Z"))
    if heights.max() < _DROP * heights.min():
        return glyphs
    around = np.concatenate((heights[:1] * 0, heights, heights[:1] * 0))
    stands_out = heights > _DROP * np.maximum(around[:-2], around[2:])
    capitals = np.flatnonzero(is_capital & stands_out)[:_MOST_DROPS].tolist()
    opened = {capital: _opened_by(capital, glyphs) for capital in capitals}
    if all(first is None for first in opened.values()):
        return glyphs
    boxes, gaps = glyphs.boxes.copy(), glyphs.gaps.copy()
    places = np.arange(len(glyphs), dtype=float)
    for capital, first in opened.items():
        if first is not None:
            rest = glyphs.word_from(first).lower()
            letter = chr(glyphs.codes[capital]).lower()
            is_own_word = letter in "ai" and len(rest) > 2 and is_english(rest)
            height = heights[first]
            boxes[capital, 1::2] = boxes[first, 1::2]
            boxes[capital, 2] = boxes[first, 0] - (0.25 * height if is_own_word else 0)
            gaps[capital], gaps[first] = NEWLINE, SPACE if is_own_word else TOUCH
            places[capital] = first - 0.5
    order = np.argsort(places)
    return Glyphs(glyphs.codes[order], boxes[order], gaps[order], glyphs.turns[order])


def _opened_by(capital: int, glyphs: Glyphs) -> int | None:
    """The first glyph of the highest line beside a capital, if a word goes on there."""
    x0, top, x1, bottom = glyphs.boxes.T
    heights, middles = bottom - top, (top + bottom) / 2
    is_beside = (top[capital] < middles) & (middles < bottom[capital])
    is_near = np.abs(x0 - x1[capital]) < 0.7 * heights
    is_small = _DROP * heights < heights[capital]
    opens = glyphs.gaps > TOUCH
    opens[capital + 1 : capital + 2] = opens[0] = True
    firsts = np.flatnonzero(is_beside & is_near & is_small & opens)
    if not len(firsts):
        return None
    first = int(firsts[np.lexsort((x0[firsts], np.rint(top[firsts])))[0]])
    word = glyphs.word_from(first)
    return first if word.islower() or (word.isupper() and len(word) > 1) else None


def _rename_ligatures(glyphs: Glyphs) -> Glyphs:
    """Some writers give "f" for the "t" of a ligature, as in "inifiated" and "cuftings".

    Ligatures of one width are one glyph, so the words that the dictionary knows vote for the rest.
    """
    x0, top, x1, bottom = glyphs.boxes.T
    is_shared = (x0[1:] == x0[:-1]) & (x1[1:] == x1[:-1]) & (glyphs.gaps[1:] == TOUCH)
    if not is_shared.any():
        return glyphs
    kinds: dict[tuple[int, float], list[int]] = defaultdict(list)
    for index in np.flatnonzero(is_shared & (glyphs.codes[:-1] == ord("f"))).tolist():
        width = (x1[index] - x0[index]) / (bottom[index] - top[index])
        kinds[glyphs.codes[index + 1], round(float(width), 2)].append(index)
    misnamed = []
    for indices in kinds.values():
        halves = {(glyphs.word_before(at), glyphs.word_from(at)[1:]) for at in indices}
        as_given = sum(is_english(f"{left}f{right}".lower()) for left, right in halves)
        if sum(is_english(f"{left}t{right}".lower()) for left, right in halves) > as_given:
            misnamed += indices
    codes = glyphs.codes.copy()
    codes[misnamed] = ord("t")
    return replace(glyphs, codes=codes)
