"""Mend what an engine gets wrong in a line: stray glyphs, wrong spaces, and footnote marks."""

import re
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from transforms.extract.pdf.glyphs import NEWLINE, SPACE, TOUCH, Drawing, Glyphs, to_codes, to_text
from transforms.extract.pdf.letters import mend_letters, spell_out
from transforms.extract.pdf.words import close_split_words

STAMP = re.compile(r"\s*".join("Forpersonaluseonly"), re.IGNORECASE)

_TRIPLE_HYPHEN = re.compile("-\xad\u2010")  # how Word for Mac spells one
_NOT_A_MARK = re.compile(r"\d(?:st|nd|rd|th)|m[23]|.[®™]|.TM|.[’”'\"°]", re.IGNORECASE)
_DOUBLED = to_codes("ft")
_LARGEST_OFFSET = 1.2  # points, between a glyph and its copy
_WORD_GAP = 0.13  # of the font's height


def drop_strays(drawing: Drawing) -> Glyphs:
    """The glyphs without the margin stamp and what lies outside the page."""
    glyphs = spell_out(drawing.glyphs)
    x0, top, x1, bottom = glyphs.boxes.T
    wanted = (x1 >= 0) & (x0 <= drawing.width) & (bottom >= 0) & (top <= drawing.height)
    wanted &= (x1 - x0) + (bottom - top) < 4 * (drawing.width + drawing.height)
    text = glyphs.text
    for hyphen in _TRIPLE_HYPHEN.finditer(text):
        wanted[hyphen.start() + 1 : hyphen.end()] = False
    for stamp in re.finditer("[Ff](?i:orpersonaluseonly)", text):
        start, end = stamp.span()
        if _is_set_apart(glyphs, start, end):
            wanted[start:end] = False
    return glyphs.keep(wanted)


def _is_set_apart(glyphs: Glyphs, start: int, end: int) -> bool:
    """Whether these glyphs are a line or a page by themselves, or turned against the rest."""
    ends_line = end == len(glyphs) or glyphs.gaps[end] == NEWLINE
    if (glyphs.gaps[start] == NEWLINE and ends_line) or end - start == len(glyphs):
        return True
    return bool(glyphs.turns[start + 1] != np.bincount(glyphs.turns).argmax())


def mend_lines(glyphs: Glyphs) -> Glyphs:
    """Set each gap by where the glyphs are. They must be upright."""
    glyphs = mend_letters(_drop_overprint(glyphs))
    codes, gaps = glyphs.codes, glyphs.gaps.copy()
    x0, top, x1, bottom = np.ascontiguousarray(glyphs.boxes.T)
    heights = np.maximum(bottom - top, 0.1)
    taller = np.maximum(heights[1:], heights[:-1])
    step = (x0[1:] - x1[:-1]) / taller
    shared = np.minimum(bottom[1:], bottom[:-1]) - np.maximum(top[1:], top[:-1])
    overlap = shared / np.minimum(heights[1:], heights[:-1])
    changes_size = np.abs(heights[1:] - heights[:-1]) > 0.1 * taller
    after = gaps[1:]  # a view: the gap after each glyph but the last
    if len(glyphs) > 20 and np.count_nonzero(changes_size) > 0.3 * len(glyphs):
        # A font without metrics: the boxes hug the ink, and only large steps mean anything.
        after[(step < -3) | (overlap < -3)] = NEWLINE
        return replace(glyphs, gaps=gaps)

    rejoined = ((after == NEWLINE) & (overlap > 0.45) & (step > -0.3)).nonzero()[0]
    is_wide = step[rejoined] > np.where(changes_size[rejoined], _WORD_GAP, 0.03)
    after[rejoined] = np.where(is_wide | (codes[rejoined] == ord("f")), SPACE, TOUCH)
    after[(overlap < 0.15) | (x1[1:] < x0[:-1] - taller)] = NEWLINE
    if (is_apart := (after == TOUCH) & (step > _WORD_GAP)).any():
        after[is_apart & (step > _WORD_GAP + _tracking(step, after))] = SPACE
    _close_false_spaces(after, step)
    _close_letter_spacing(codes, after, step)
    close_split_words(replace(glyphs, gaps=gaps), glyphs.gaps, step)

    # A footnote's mark is small and raised, after a word or before the note's first capital.
    shrinks = heights[1:] < 0.85 * heights[:-1]
    rises = bottom[1:] < bottom[:-1] - 0.2 * taller
    for index in np.flatnonzero((after == TOUCH) & shrinks & rises).tolist():
        if not _NOT_A_MARK.match(to_text(codes[index : index + 3])):
            after[index] = SPACE
    grows = heights[:-1] < 0.85 * heights[1:]
    falls = bottom[:-1] < bottom[1:] - 0.2 * taller
    before_capital = (codes[1:] >= ord("A")) & (codes[1:] <= ord("Z"))
    after[(after == TOUCH) & grows & falls & before_capital] = SPACE
    return replace(glyphs, gaps=gaps)


def _drop_overprint(glyphs: Glyphs) -> Glyphs:
    """Drop a glyph that is drawn again almost on top of itself, as false bold and shadows are."""
    x0, top, x1, bottom = np.ascontiguousarray(glyphs.boxes.T)
    repeats = np.zeros(len(glyphs), bool)
    across = glyphs.codes * 1e8 + x0
    for row in (np.rint, np.floor):  # two sets of rows, since a copy may lie across the edge of one
        keys = across + row(bottom / 4).astype(np.float64) * 2e4
        in_order = np.sort(keys)
        if (in_order[1:] - in_order[:-1]).min(initial=np.inf) > _LARGEST_OFFSET:
            continue
        order = np.argsort(keys, kind="stable")
        a, b = order[:-1], order[1:]
        same = keys[b] - keys[a] < np.minimum(0.3 * (x1 - x0)[a], _LARGEST_OFFSET)
        same &= np.abs(bottom[a] - bottom[b]) < 0.15 * (bottom[a] - top[a])
        # The letters of a ligature such as "ff" or "tt" share one box, and follow each other.
        same &= (np.abs(a - b) > 1) | (x0[a] != x0[b]) | ~np.isin(glyphs.codes[a], _DOUBLED)
        repeats[np.maximum(a, b)[same]] = True
    if not repeats.any():
        return glyphs
    kept = glyphs.keep(~repeats)
    # A copy's own jump back is no gap in the original.
    widest = np.maximum(glyphs.gaps[~repeats], NEWLINE * _after_many(repeats))
    return replace(kept, gaps=np.minimum(kept.gaps, widest))


def _after_many(repeats: NDArray[np.bool_]) -> NDArray[np.uint8]:
    """For each glyph that stays, whether more than one was dropped just before it."""
    return (np.diff(np.flatnonzero(~repeats), prepend=-1) > 2).astype(np.uint8)


def _tracking(step: NDArray[np.float32], after: NDArray[np.uint8]) -> NDArray[np.float32]:
    """How far apart the letters around each gap are: the second least of the four steps near it."""
    padding = (np.inf, np.inf)
    padded = np.concatenate((padding, np.where(after == NEWLINE, np.inf, step), padding))
    left, right = (padded[:-4], padded[1:-3]), (padded[3:-1], padded[4:])
    lows = np.minimum(*left), np.minimum(*right)
    highs = np.maximum(*left), np.maximum(*right)
    least = np.minimum(*lows)
    second = np.minimum(np.maximum(*lows), np.minimum(*highs))
    return np.where(second - least < _WORD_GAP, second, least).clip(0, 0.5)


def _close_false_spaces(after: NDArray[np.uint8], step: NDArray[np.float32]) -> None:
    """Spaces between one touching letter and the next were drawn over them.

    One alone may be an italic's overhang.
    """
    false = np.flatnonzero((after == SPACE) & (np.abs(step) < 0.03))
    if np.any(false[3:] - false[:-3] == 3):
        close = np.diff(false) <= 3
        after[false[np.append(close, False) | np.append(False, close)]] = TOUCH


def _close_letter_spacing(
    codes: NDArray[np.uint32], after: NDArray[np.uint8], step: NDArray[np.float32]
) -> None:
    """Close up a heading such as "A S X  R E L E A S E", whose wider spaces part its words."""
    for spaced in re.finditer(b"\x01\x01\x01\x01+", after.tobytes()):
        start, end = spaced.span()
        letters = to_text(codes[start + 1 : end])
        usual = float(np.median(step[start:end]))
        if usual < 0.7 and sum(map(str.isalpha, letters)) >= max(0.6 * len(letters), 4):
            after[start:end] = step[start:end] > max(1.4 * usual, usual + 0.1)
