"""The text that a browser would show of an HTML page."""

import re
from collections.abc import Mapping
from contextlib import suppress

from lxml import etree
from w3lib.encoding import html_body_declared_encoding, read_bom

from transforms.extract.refusal import Refusal
from transforms.extract.text import decode
from transforms.extract.wording import is_officer, runs_on

_UNSEEN = frozenset("script style title template noscript svg xml ix:header".split())
_HEADINGS = "h1 h2 h3 h4 h5 h6".split()
_BLOCKS = frozenset(
    "p table li dt dd blockquote pre hr caption section article header footer".split() + _HEADINGS
)
_LINES = frozenset(
    "div tr center address ul ol dl form nav aside main figure figcaption option button".split()
)
_HIDDEN = re.compile(r"display\s*:\s*none", re.IGNORECASE)
_RAISED = re.compile(r"vertical-align\s*:\s*super", re.IGNORECASE)
_TIGHT = re.compile(r"margin(?:-top)?\s*:\s*0[a-z]{0,2}\s*(?:;|$| 0)", re.IGNORECASE)
_ORDINAL = frozenset(("st", "nd", "rd", "th"))
_NEAR = 12  # pieces of text: enough to hold a cell's first or last line
_SPACE, _LINE, _BLOCK = 1, 2, 3
_GAPS = ("", " ", "\n", "\n\n")


def decode_html(data: bytes, encoding: str) -> str:
    """A page names its own encoding. `encoding` is for one that names none, or a wrong one."""
    if declared := read_bom(data)[0] or html_body_declared_encoding(data):
        with suppress(Refusal):
            return decode(data, declared)
    return decode(data, encoding)


def html_to_text(markup: str) -> str:
    """Paragraphs and table cells become blocks, and `<br>` and `<div>` end lines."""
    parser = etree.HTMLParser(target=_Writer(), huge_tree=True, no_network=True, encoding="utf-8")
    return etree.fromstring(markup.encode(), parser) if markup.strip() else ""


class _Writer:
    """Takes the parser's events, so that no tree is built however deep unclosed tags go."""

    def __init__(self) -> None:
        self._pieces: list[str] = []
        self._gap = 0  # what is owed before the next text
        # Each open element's closing gap, and whether it is raised.
        self._open: list[tuple[int, bool]] = []
        self._unseen_from: int | None = None
        self._preformatted = 0
        self._raised = False
        self._cells = 0  # with text, in this table row
        self._cells_above = 0  # and in the row before
        self._new_cell = False
        # The piece before each cell, and whether it opens a row.
        self._cell_gaps: list[tuple[int, bool]] = []

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        style = attributes.get("style", "")
        if self._unseen_from is None and _is_unseen(tag, attributes, style):
            self._unseen_from = len(self._open)
        gap = _gap_around(tag, style)
        raised = tag == "sup" or bool(_RAISED.search(style))
        self._open.append((gap, raised))
        if tag == "pre":
            self._preformatted += 1
        if self._unseen_from is not None:
            return
        self._raised |= raised
        self._gap = max(self._gap, gap)
        if tag == "br":
            self._gap = _BLOCK if self._gap >= _LINE else _LINE
        elif tag == "tr":
            self._cells, self._cells_above = 0, self._cells
        elif tag in ("td", "th"):
            self._new_cell = True

    def end(self, tag: str) -> None:
        gap, raised = self._open.pop()
        if tag == "pre":
            self._preformatted -= 1
        if self._unseen_from is None:
            self._gap = max(self._gap, gap)
            self._raised &= not raised
        elif self._unseen_from == len(self._open):
            self._unseen_from = None

    def data(self, text: str) -> None:
        if self._unseen_from is not None or not text:
            return
        shown = text if self._preformatted else " ".join(text.split())
        if not shown:
            empty_line = "\xa0" in text and self._gap == _LINE and not self._new_cell
            self._gap = max(self._gap, _BLOCK if empty_line else _SPACE)
            return
        if self._new_cell:
            # Rows of one cell are only a way to set lines under each other.
            self._gap = max(self._gap, _BLOCK if self._cells or self._cells_above > 1 else _LINE)
            self._cell_gaps.append((len(self._pieces), not self._cells))
            self._cells, self._new_cell = self._cells + 1, False
        is_footnote_mark = self._raised and shown not in _ORDINAL
        if not self._preformatted and (text[0].isspace() or is_footnote_mark):
            self._gap = max(self._gap, _SPACE)
        self._pieces += [_GAPS[self._gap] if self._pieces else "", shown]
        self._gap = _SPACE if text[-1].isspace() and not self._preformatted else 0

    def close(self) -> str:
        """Tables also set out signatures.

        There a position stands beside its holder, or wraps into the next row.
        """
        for index, opens_row in self._cell_gaps:
            text_before = "".join(self._pieces[max(index - _NEAR, 0) : index])
            text_after = "".join(self._pieces[index + 1 : index + _NEAR])
            before = text_before.rsplit("\n", 1)[-1].strip()
            after = text_after.split("\n", 1)[0].strip()
            if not before or not after:
                continue
            if opens_row and runs_on(before, after):
                self._pieces[index] = "\n"
            elif not opens_row and is_officer(before, after):
                self._pieces[index] = "\t"
        return "".join(self._pieces)


def _is_unseen(tag: str, attributes: Mapping[str, str], style: str) -> bool:
    return tag in _UNSEEN or "hidden" in attributes or bool(_HIDDEN.search(style))


def _gap_around(tag: str, style: str) -> int:
    if tag == "p" and _TIGHT.search(style):  # word processors write each line of a signature so
        return _LINE
    if tag in _BLOCKS:
        return _BLOCK
    return _LINE if tag in _LINES else 0
