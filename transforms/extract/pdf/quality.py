"""Judge whether a page's text layer says what the page shows."""

import re

import numpy as np

from transforms.extract.pdf.glyphs import Glyphs
from transforms.extract.pdf.pdfium import PdfiumPage

_NO_TEXT = 25  # glyphs: a page number or a file's name
_LITTLE_TEXT = 400  # glyphs: a fax header or a digital signature on a scan
_OUTLINED_TEXT = 600  # points on curves: some thirty letters
_PREVIEW_PIXELS = 500
_UNSPELLED = re.compile(r"\(cid:\d+\)")


def is_garbage(glyphs: Glyphs, page: PdfiumPage | None) -> bool:
    """Whether the fonts fail to say which letters their glyphs are."""
    codes = glyphs.codes
    if len(codes) < 8:
        return False
    private = (codes >= 0xE000) & (codes <= 0xF8FF)
    meaningless = np.count_nonzero(private | (codes == 0xFFFD) | ((codes >= 0x7F) & (codes < 0xA0)))
    if meaningless > 0.3 * len(codes) or 2 * sum(map(len, _UNSPELLED.findall(glyphs.text))) > len(codes):
        return True
    # Glyph numbers can also pass for letters, and then vowels are as rare as any others.
    lower = codes[(codes >= ord("A")) & (codes <= ord("z"))] | 0x20
    counts = np.bincount(lower, minlength=128)
    vowels, common = (sum(counts[ord(letter)] for letter in letters) for letters in ("aeiou", "etaoinsr"))
    if page is not None and page.unmapped_share() > 0.5:
        return vowels < 0.25 * len(lower) or common < 0.45 * len(lower) or len(lower) < 0.2 * len(codes)
    return len(lower) > max(0.6 * len(codes), 100) and (vowels < 0.2 * len(lower) or common < 0.35 * len(lower))


def is_scan(glyphs: Glyphs, page: PdfiumPage) -> bool:
    """Whether the page's words are in a picture or in outlines."""
    if len(glyphs) >= _LITTLE_TEXT:
        return False
    shown = np.clip(page.objects.pictures, 0, (page.width, page.height) * 2)
    covered = ((shown[:, 2] - shown[:, 0]) * (shown[:, 3] - shown[:, 1])).sum() / max(page.width * page.height, 1)
    bare = len(glyphs) < _NO_TEXT
    if not (covered > 0.7 or (bare and (covered > 0.02 or page.objects.curves > _OUTLINED_TEXT))):
        return False
    pixels = page.render(72 * _PREVIEW_PIXELS / max(page.width, page.height, 1))
    paper = np.median(pixels)
    ink = np.abs(pixels - paper) > 40
    if bare:
        return bool(ink.mean() > 0.0002)
    # A slide has a picture behind its few words too. A scan is white, with ink where the text layer has none.
    scale = pixels.shape[1] / page.width
    for x0, top, x1, bottom in np.clip(glyphs.boxes * scale + (-1, -1, 2, 2), 0, None).astype(int).tolist():
        ink[top:bottom, x0:x1] = False
    edges = np.count_nonzero(ink[1:] != ink[:-1])
    return bool(paper > 200 and 0.005 < ink.mean() < 0.25 and edges > 0.4 * np.count_nonzero(ink))
