"""Judge whether a page's text layer says what the page shows."""

import re
from collections import Counter

import numpy as np
from numpy.typing import NDArray

from transforms.extract.pdf.glyphs import TOUCH, Glyphs
from transforms.extract.pdf.pdfium import PdfiumPage

_NO_TEXT = 25  # glyphs: a page number or a file's name
_LITTLE_TEXT = 400  # glyphs: a fax header or a digital signature on a scan
_LONG_WORD = 4
_OTHER_SCRIPTS = re.compile("[\u0370-\u1dff\u3040-\ud7ff]")
_WIDESCREEN, _TITLE = 1.6, 24  # a page's proportions; a line's height in points
_PREVIEW_PIXELS = 500
_UNSPELLED = re.compile(r"\(cid:\d+\)")


def is_garbage(glyphs: Glyphs, page: PdfiumPage | None) -> bool:
    """Whether the fonts fail to say which letters their glyphs are."""
    codes = glyphs.codes
    if len(codes) < 8:
        return False
    private = (codes >= 0xE000) & (codes <= 0xF8FF)
    meaningless = np.count_nonzero(private | (codes == 0xFFFD) | ((codes >= 0x7F) & (codes < 0xA0)))
    if meaningless > 0.3 * len(codes):
        return True
    unspelled = sum(map(len, _UNSPELLED.findall(glyphs.text)))
    if unspelled > 0.5 * len(codes):
        return True
    if page is not None:
        unmapped, share = page.unmapped()
        if share > 0.25 and len(set(unmapped.tolist())) > 5:  # more than tick boxes and leaders
            letters, vowels, common = _letter_counts(unmapped)
            if letters < 0.2 * len(unmapped) or vowels < 0.25 * letters or common < 0.45 * letters:
                return True
    letters, vowels, common = _letter_counts(codes)
    is_mostly_letters = letters > max(0.6 * len(codes), 100)
    if not is_mostly_letters or (vowels >= 0.2 * letters and common >= 0.35 * letters):
        return False
    lengths = np.bincount(np.cumsum(glyphs.gaps > TOUCH))
    return lengths[lengths >= _LONG_WORD].sum() > 0.6 * len(codes)  # or they are symbols or codes


def agree(layer: Glyphs, read: Glyphs) -> bool:
    """Whether OCR found much the same characters as a text layer has, which is then sound."""
    shared = Counter(layer.text) & Counter(read.text)
    return shared.total() > 0.7 * max(len(layer), len(read))


def _letter_counts(codes: NDArray[np.uint32]) -> tuple[int, int, int]:
    """How many are letters, vowels, and English's commonest letters.

    Glyph numbers can pass for letters, but then those are as rare as any.
    """
    lower_case = codes[(codes >= ord("A")) & (codes <= ord("z"))] | 0x20
    counts = np.bincount(lower_case, minlength=128).tolist()
    vowels = sum(counts[code] for code in b"aeiou")
    common = sum(counts[code] for code in b"etaoinsr")
    return sum(counts), vowels, common


def is_scan(glyphs: Glyphs, page: PdfiumPage) -> bool:
    """Whether the page's words are in a picture or in outlines."""
    if len(glyphs) >= _LITTLE_TEXT:
        return False
    if 2 * len(_OTHER_SCRIPTS.findall(glyphs.text)) > len(glyphs):  # OCR reads only English
        return False
    shown = np.clip(page.objects.pictures.boxes, 0, (page.width, page.height) * 2)
    areas = (shown[:, 2] - shown[:, 0]) * (shown[:, 3] - shown[:, 1])
    covered = areas.sum() / max(page.width * page.height, 1)
    bare = len(glyphs) < _NO_TEXT
    if not (covered > 0.7 or (bare and (covered > 0.02 or page.objects.has_outlined_text))):
        return False
    if bare:
        return True
    if _is_slide_or_cover(glyphs, page):
        return False
    pixels = page.render(72 * _PREVIEW_PIXELS / max(page.width, page.height, 1))
    paper = np.median(pixels)
    ink = np.abs(pixels - paper) > 40
    # A slide has a picture behind its few words too. A scan is white, with ink where the text layer
    # has none.
    scale = pixels.shape[1] / page.width
    text_boxes = np.clip(glyphs.boxes * scale + (-1, -1, 2, 2), 0, None).astype(int)
    for x0, top, x1, bottom in text_boxes.tolist():
        ink[top:bottom, x0:x1] = False
    edges = np.count_nonzero(ink[1:] != ink[:-1])
    return bool(paper > 200 and 0.005 < ink.mean() < 0.25 and edges > 0.4 * np.count_nonzero(ink))


def ink_share(pixels: NDArray[np.uint8]) -> float:
    """The share of a rendered page that stands out from its ground."""
    sample = pixels[::3, ::3]
    return float((np.abs(sample - np.median(sample)) > 40).mean())


def _is_slide_or_cover(glyphs: Glyphs, page: PdfiumPage) -> bool:
    """As far as that is known without the cost of decoding its picture."""
    if page.width > _WIDESCREEN * page.height:
        return True
    return bool(np.ptp(glyphs.boxes[:, 1::2], axis=1).max() > _TITLE)
