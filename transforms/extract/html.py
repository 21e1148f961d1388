"""The text that a browser would show of an HTML page."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from html import escape

from lxml import etree
from w3lib.encoding import html_body_declared_encoding, read_bom

from transforms.extract.refusal import Refusal
from transforms.extract.styles import BLOCK, LINE, NONE, SPACE, Style, StyleSheet
from transforms.extract.text import decode
from transforms.extract.wording import is_officer, is_signed, runs_on

_CDATA = re.compile(r"<!\[CDATA\[(.*?)(?:\]\]>|\Z)", re.DOTALL)
_LINE_END = re.compile(r"\r{1,2}\n|\r")
ORDINALS = frozenset(("st", "nd", "rd", "th"))
_NEAR = 12  # pieces of text: enough to hold a cell's first or last line
_GAPS = ("", " ", "\n", "\n\n")
_DEEPEST = 512  # open elements, as in browsers
_FED_AT_ONCE = 2048  # characters


def decode_html(data: bytes, encoding: str) -> str:
    """A page names its own encoding. `encoding` is for one that names none, or a wrong one."""
    if declared := read_bom(data)[0] or html_body_declared_encoding(data):
        with suppress(Refusal):
            return decode(data, declared)
    return decode(data, encoding)


def escape_cdata(markup: str) -> str:
    """An HTML parser would drop what XML quotes so."""
    return _CDATA.sub(lambda quoted: escape(quoted[1]), markup)


def html_to_text(markup: str) -> str:
    """Paragraphs and table cells become blocks, and `<br>` and `<div>` end lines."""
    if not markup.strip():
        return ""
    writer = _Writer()
    parser = etree.HTMLParser(target=writer, huge_tree=True, no_network=True, encoding="utf-8")
    for part in _parts(_LINE_END.sub("\n", escape_cdata(markup))):
        parser.feed(part.encode())
        # The parser seeks each end tag among all open elements, which would take quadratic time.
        if len(writer.open) > _DEEPEST:
            innermost_first = reversed(writer.open[_DEEPEST // 2 :])
            parser.feed("".join(f"</{tag}>" for tag, _ in innermost_first).encode())
    return parser.close()


def _parts(markup: str) -> Iterator[str]:
    """Each ends before a tag."""
    start = 0
    while (end := markup.find("<", start + _FED_AT_ONCE)) > 0:
        yield markup[start:end]
        start = end
    yield markup[start:]


class _Writer:
    """Takes the parser's events, so that no tree is built however deep unclosed tags go."""

    def __init__(self) -> None:
        self.open: list[tuple[str, Style]] = []
        self._sheet = StyleSheet()
        self._css: list[str] = []
        self._pieces: list[str] = []  # gaps and texts, in turn
        self._gap = NONE  # what is owed before the next text
        self._unseen_from: int | None = None
        self._preformatted = 0
        self._raised = False
        self._new_cell = False
        # Of each table row, the piece before each cell that has text.
        self._rows: list[list[int]] = [[], []]
        self._row_ends: dict[int, int] = {}  # by its first piece

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        style = self._sheet.style(tag, attributes)
        is_box = bool(self.open) and self.open[-1][1].parts_children
        self.open.append((tag, style))
        self._preformatted += style.keeps_lines
        if self._unseen_from is not None:
            return
        self._gap = max(self._gap, style.before, SPACE if is_box else NONE)
        self._raised |= style.is_raised
        if style.is_unseen:
            self._unseen_from = len(self.open) - 1
        elif tag == "br":
            self._gap = BLOCK if self._gap >= LINE else LINE
        elif style.is_row:
            self._rows.append([])
        elif style.is_cell:
            self._new_cell = True

    def end(self, _: str) -> None:
        tag, style = self.open.pop()
        self._preformatted -= style.keeps_lines
        if tag == "style":
            self._sheet.add("".join(self._css))
            self._css.clear()
        if self._unseen_from == len(self.open):
            self._unseen_from = None
        if self._unseen_from is None:
            self._gap = max(self._gap, style.after)
            self._raised &= not style.is_raised
            if style.is_row and self._rows[-1]:
                self._row_ends.setdefault(self._rows[-1][0], len(self._pieces))

    def data(self, text: str) -> None:
        if self._unseen_from is not None:
            if self.open[-1][0] == "style":
                self._css.append(text)
            return
        is_kept = self._preformatted and ("\n" in text or not text.isspace())
        shown = text.replace("\xa0", " ") if is_kept else " ".join(text.split())
        if not shown:
            empty_line = "\xa0" in text and self._gap == LINE and not self._new_cell
            self._gap = max(self._gap, BLOCK if empty_line else SPACE if text else NONE)
            return
        if self._new_cell:
            # Rows of one cell are only a way to set lines under each other.
            above, row = self._rows[-2:]
            self._gap = max(self._gap, BLOCK if row or len(above) > 1 else LINE)
            if row and row[0]:
                self._pieces[row[0]] = _GAPS[BLOCK]
            row.append(len(self._pieces))
            self._new_cell = False
        is_footnote_mark = self._raised and shown not in ORDINALS
        if not is_kept and (text[0].isspace() or is_footnote_mark):
            self._gap = max(self._gap, SPACE)
        self._pieces += [_GAPS[self._gap] if self._pieces else "", shown]
        self._gap = SPACE if text[-1].isspace() and not is_kept else NONE

    def close(self) -> str:
        """Tables also set out signatures.

        There a position stands beside its holder or under them, or wraps into the next row.
        """
        above: list[int] = []
        for row in filter(None, self._rows):
            if self._are_posts_of(above, row):
                self._move_under(above, row)
                row = []
            for index in row:
                self._join_cell(index, opens_row=index == row[0])
            above = row
        return "".join(self._pieces)

    def _join_cell(self, index: int, *, opens_row: bool) -> None:
        text_before = "".join(self._pieces[max(index - _NEAR, 0) : index])
        text_after = "".join(self._pieces[index + 1 : index + _NEAR])
        before = text_before.rsplit("\n", 1)[-1].strip()
        after = text_after.split("\n", 1)[0].strip()
        if not before or not after:
            return
        if opens_row and runs_on(before, after):
            self._pieces[index] = "\n"
        elif not opens_row and is_officer(before, after):
            self._pieces[index] = "\t"

    def _cells(self, row: list[int]) -> list[slice]:
        ends = [*row[1:], self._row_ends.get(row[0], row[-1])]
        return [slice(gap + 1, end) for gap, end in zip(row, ends, strict=True)]

    def _are_posts_of(self, above: list[int], row: list[int]) -> bool:
        """Whether people stand side by side, each over a position."""
        if not 1 < len(above) == len(row) or self._row_ends.get(above[0]) != row[0]:
            return False
        people = ("".join(self._pieces[cell]).rpartition("\n")[2] for cell in self._cells(above))
        posts = ("".join(self._pieces[cell]).partition("\n")[0] for cell in self._cells(row))
        return all(map(is_signed, people, posts))

    def _move_under(self, above: list[int], row: list[int]) -> None:
        for person, post in zip(self._cells(above), self._cells(row), strict=True):
            self._pieces[person.stop - 1] += "\n" + "".join(self._pieces[post])
            self._pieces[post.start - 1 : post.stop] = [""] * (post.stop - post.start + 1)
