"""Find the headers and footers that repeat from page to page."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

from transforms.extract.pdf.layout import PageText, Piece

_PAGE_NUMBER = re.compile(r"\b\d{1,4}\b(?![,./]\d)|\W+")
_DRIFT = 6  # points that a header may move between pages
_MOST_IN_A_LINE = 4  # a line in more pieces is a table's row


def find_running(pages: Sequence[PageText], offsets: Sequence[int]) -> tuple[tuple[int, int], ...]:
    """Spans of the document's text, in order."""
    if len(pages) < 2:
        return ()
    spans = []
    enough = 2 if len(pages) <= 6 else 3
    for side in (0, 1):
        seen: dict[tuple[str, int], set[int]] = defaultdict(set)
        for number, page in enumerate(pages):
            for piece in page.margins[side]:
                words, place = _key(page, piece)
                for near in (place - 1, place, place + 1):
                    seen[words, near].add(number)
        for page, offset in zip(pages, offsets, strict=True):
            for line in _lines(page.margins[side]):
                repeated = [piece for piece in line if len(seen[_key(page, piece)]) >= enough]
                if len(line) > _MOST_IN_A_LINE or not repeated:
                    # The body has begun: what repeats further in is a table's heading or a label.
                    break
                spans += [(offset + piece.start, offset + piece.end) for piece in repeated]
    return _merge(sorted(spans))


def _key(page: PageText, piece: Piece) -> tuple[str, int]:
    return _words(page.text[piece.start : piece.end]), int(piece.top // _DRIFT)


@lru_cache(maxsize=4096)
def _words(text: str) -> str:
    return _PAGE_NUMBER.sub("", text)


def _lines(pieces: Sequence[Piece]) -> list[list[Piece]]:
    lines: list[list[Piece]] = []
    for piece in pieces:
        if lines and piece.top < (lines[-1][0].top + lines[-1][0].bottom) / 2:
            lines[-1].append(piece)
        else:
            lines.append([piece])
    return lines


def _merge(spans: list[tuple[int, int]]) -> tuple[tuple[int, int], ...]:
    """Join spans that only a line break parts, so that a wrapped name lies in one."""
    merged: list[tuple[int, int]] = []
    for start, end in spans:
        if merged and start <= merged[-1][1] + 1:
            start = merged.pop()[0]
        merged.append((start, end))
    return tuple(merged)
