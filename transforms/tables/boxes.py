"""Find where a span of a document's text is drawn."""

from bisect import bisect_right

import numpy as np

from transforms.records.document import Document

Box = tuple[int, float, float, float, float]  # page, x0, top, x1, bottom


def page_of(document: Document, offset: int) -> int | None:
    """From 1; None without pages."""
    return max(bisect_right(document.page_offsets, offset), 1) if document.page_offsets else None


def locate(document: Document, start: int, end: int) -> tuple[int | None, list[Box]]:
    """The page on which the span starts, and one box for each line of it.

    Without pages: None, and no boxes.
    """
    page, words = page_of(document, start), document.words
    if page is None or words is None or start >= end:
        return page, []
    # Starts and ends together are one sorted, contiguous array, and a needle of its own type spares
    # a copy of it.
    after_start, before_end = (
        words.spans.ravel().searchsorted(np.array((start, end - 1), np.int32), "right").tolist()
    )
    first, last = after_start // 2, (before_end + 1) // 2
    boxes: list[Box] = []
    previous = 0
    for (opens, closes), number, (x0, top, x1, bottom) in zip(
        words.spans[first:last].tolist(),
        words.pages[first:last].tolist(),
        words.boxes[first:last].tolist(),
        strict=True,
    ):
        box = (number, x0, top, x1, bottom)
        if boxes and "\n" not in document.text[previous:opens] and _in_line(boxes[-1], box):
            _, left, upper, right, lower = boxes[-1]
            boxes[-1] = (number, min(left, x0), min(upper, top), max(right, x1), max(lower, bottom))
        else:
            boxes.append(box)
        previous = closes
    return page, [
        (n, round(x0, 2), round(top, 2), round(x1, 2), round(bottom, 2))
        for n, x0, top, x1, bottom in boxes
    ]


def _in_line(line: Box, word: Box) -> bool:
    """A word hyphenated over two lines has no line break in the text, so only its place tells."""
    if line[2] < (word[2] + word[4]) / 2 < line[4] or word[2] < (line[2] + line[4]) / 2 < word[4]:
        return True
    return (
        abs(line[1] - word[1]) < 1 and abs(line[3] - word[3]) < 1
    )  # text that runs up or down the page
