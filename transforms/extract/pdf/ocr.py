"""Read a rendered page with the Tesseract program."""

import math
import os
import subprocess
from dataclasses import dataclass
from itertools import groupby, pairwise
from tempfile import TemporaryFile

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from transforms.extract.pdf.glyphs import Drawing, Glyphs, no_boxes, to_codes, turn_upright

INSTALL = (
    "Install Tesseract with `sudo apt-get install tesseract-ocr` (Debian, Ubuntu) "
    "or `brew install tesseract`"
)

_DPI = 300
_MOST_PIXELS = 18e6  # an A3 page at that resolution
# Tesseract's confidence, out of 100
_CERTAIN, _SURE, _LEGIBLE, _DOUBTFUL, _NOISE = 85, 70, 60, 40, 15
_FEW_WORDS = 10  # as many as it may see in a photograph
_LEADING = 1.25  # from the height of the ink to the height that a font's box would have
_BORDERS = "|_"  # what a cell's borders are read as


class OcrUnavailable(Exception):
    """Tesseract did not run. The message says why."""


@dataclass(frozen=True, slots=True)
class _Word:
    line: tuple[str, ...]
    box: tuple[int, int, int, int]
    confidence: float
    text: str


def resolution(width: float, height: float) -> float:
    by_area = 72 * math.sqrt(_MOST_PIXELS / max(width * height, 1))
    by_side = 72 * 30_000 / max(width, height, 1)
    return min(_DPI, by_area, by_side)


def halved(pixels: NDArray[np.uint8]) -> NDArray[np.uint8]:
    return np.asarray(Image.fromarray(pixels).reduce(2))


def recognise(pixels: NDArray[np.uint8], width: float, height: float) -> tuple[Drawing, bool]:
    """The page's glyphs, and whether it is legible. If not, only its sure lines are given."""
    scale = pixels.shape[1] / width
    words = _read_words(pixels, scale, find_orientation=False)
    # Finding which way is up takes longer, and few scans need it.
    if len(words) >= _FEW_WORDS and _confidence(words) < _SURE:
        words = max(words, _read_words(pixels, scale, find_orientation=True), key=_confidence)
    lines = [list(line) for _, line in groupby(words, lambda word: word.line)]
    is_legible = len(words) < _FEW_WORDS or _confidence(words) >= _LEGIBLE
    least = _DOUBTFUL if is_legible else _CERTAIN
    lines = [line for line in lines if _confidence(line) >= least]
    turns = [_turn(line) for line in lines]
    usual = max(range(4), key=turns.count)
    text, boxes, glyph_turns = "", [no_boxes()], []
    for line, turn in zip(lines, turns, strict=True):
        turn = usual if turn is None else turn
        spelled = "\n" + " ".join(word.text for word in line)
        text += spelled
        boxes.append(_glyph_boxes(line, turn) / np.float32(scale))
        glyph_turns += [turn] * len(spelled)
    glyphs = Glyphs.from_characters(
        to_codes(text), np.concatenate(boxes), np.array(glyph_turns, np.uint8)
    )
    return Drawing(width, height, glyphs, no_boxes()), is_legible


def _read_words(pixels: NDArray[np.uint8], scale: float, *, find_orientation: bool) -> list[_Word]:
    options = ["--dpi", str(max(round(72 * scale), 70)), "--psm", "1" if find_orientation else "3"]
    # By the name "stdin", or in a plainer format, it would read the image a byte at a time.
    command = ["tesseract", "/dev/stdin", "stdout", *options, "-c", "tessedit_create_tsv=1"]
    # Its threads spin, and crawl when other workers are busy.
    one_thread = {**os.environ, "OMP_THREAD_LIMIT": "1"}
    with TemporaryFile() as image:
        Image.fromarray(pixels).save(image, "BMP")
        image.seek(0)
        try:
            result = subprocess.run(command, stdin=image, capture_output=True, env=one_thread)
        except (FileNotFoundError, PermissionError):
            raise OcrUnavailable(f"Tesseract is not installed. {INSTALL}") from None
    if result.returncode and not find_orientation:
        complaint = " ".join(result.stderr.decode(errors="replace").split())
        raise OcrUnavailable(f"Tesseract failed: {complaint[-300:]}")
    return _parse_words(result.stdout.decode(errors="replace"))


def _parse_words(tsv: str) -> list[_Word]:
    words = []
    for row in tsv.split("\n")[1:]:
        cells = row.split("\t")
        if len(cells) == 12 and (text := cells[11].strip().strip(_BORDERS)):
            left, top, width, height = map(int, cells[6:10])
            box = (left, top, left + width, top + height)
            confidence = float(cells[10])
            if confidence >= _NOISE or len(text) > 3:
                words.append(_Word(tuple(cells[2:5]), box, confidence, text))
    return words


def _confidence(words: list[_Word]) -> float:
    characters = sum(len(word.text) for word in words)
    return sum(word.confidence * len(word.text) for word in words) / max(characters, 1)


def _turn(line: list[_Word]) -> int | None:
    """Which way the line runs. One word cannot tell."""
    if len(line) < 2:
        return None
    first, last = line[0].box, line[-1].box
    across = last[0] + last[2] - first[0] - first[2]
    down = last[1] + last[3] - first[1] - first[3]
    angle = math.atan2(down, across)
    return round(angle / (math.pi / 2)) % 4


def _glyph_boxes(line: list[_Word], turn: int) -> NDArray[np.float32]:
    """Share each word's box among its letters, after one box for the white space before it."""
    words = turn_upright(np.array([word.box for word in line], np.float32), turn)
    half = _LEADING * np.quantile(words[:, 3] - words[:, 1], 0.75) / 2
    boxes = []
    for word, (x0, top, x1, bottom) in zip(line, words.tolist(), strict=True):
        edges = [x0, *np.linspace(x0, x1, len(word.text) + 1).tolist()]
        middle = (top + bottom) / 2
        boxes += [(left, middle - half, right, middle + half) for left, right in pairwise(edges)]
    return turn_upright(np.array(boxes, np.float32), -turn)
