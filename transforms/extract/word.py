"""Read a Word document as it is shown with its changes accepted.

Each part is written as plain HTML, so that its tables are read as a web page's are.
"""

import io
import zipfile
from collections.abc import Iterable, Iterator
from html import escape
from itertools import accumulate
from typing import Any

import docx
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import qn

from transforms.extract.html import ORDINALS, html_to_text
from transforms.extract.refusal import Refusal, check_expansion, check_size, check_text
from transforms.extract.settings import ExtractSettings
from transforms.extract.wording import is_marker, is_signed
from transforms.records.document import Document

_BLOCK = "\n\n"
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"  # what an encrypted document is wrapped in, and an old one
_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")
_P, _R, _T, _TEXT_BOX, _VALUE = map(qn, ("w:p", "w:r", "w:t", "w:txbxContent", "w:val"))
_TABLE_TAGS = {qn("w:tbl"): "table", qn("w:tr"): "tr", qn("w:tc"): "td"}
_CHARACTERS = {
    qn("w:tab"): "\t",
    qn("w:ptab"): "\t",
    qn("w:br"): "\n",
    qn("w:cr"): "\n",
    qn("w:noBreakHyphen"): "-",
    qn("w:sym"): " ",
}
# A fallback repeats a text box for older programs.
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_NOT_SHOWN = {_FALLBACK, *map(qn, ("w:del", "w:moveFrom", "w:pPr", "w:rPr", "w:sdtPr"))}


def read_word(uri: str, data: bytes, settings: ExtractSettings) -> Document:
    """The headers, the body, the notes, and then the footers."""
    document = _open(data, settings)
    writer = _Html(document.styles.element)

    def texts(*kinds: str) -> list[str]:
        parts = [link.target_part for link in document.part.rels.values() if link.reltype in kinds]
        return list(dict.fromkeys(writer.text(_parse(part.blob)) for part in parts))

    headers, footers = texts(RELATIONSHIP_TYPE.HEADER), texts(RELATIONSHIP_TYPE.FOOTER)
    notes = texts(RELATIONSHIP_TYPE.FOOTNOTES, RELATIONSHIP_TYPE.ENDNOTES)
    blocks = [(text, True) for text in headers]
    blocks += [(text, False) for text in (writer.text(document.element), *notes)]
    blocks += [(text, True) for text in footers]
    blocks = [(text, runs) for text, runs in blocks if text]
    starts = accumulate((len(text) + len(_BLOCK) for text, _ in blocks), initial=0)
    running = tuple(
        (start, start + len(text))
        for start, (text, runs) in zip(starts, blocks, strict=False)
        if runs
    )
    whole = _BLOCK.join(text for text, _ in blocks)
    check_text(whole, settings)
    return Document(uri, text=whole, running_spans=running)


def _open(data: bytes, settings: ExtractSettings) -> Any:
    if data.startswith(_COMPOUND_FILE):
        if _ENCRYPTED in data:
            raise Refusal("encrypted", "The document needs a password; save a copy without one")
        raise Refusal("unsupported", "The file is in Word's old format; save it as .docx")
    try:
        unpacked = sum(entry.file_size for entry in zipfile.ZipFile(io.BytesIO(data)).infolist())
        check_size(unpacked, settings)
        check_expansion(unpacked, len(data), settings)
        return docx.Document(io.BytesIO(data))
    except (Refusal, MemoryError):
        raise
    except Exception:  # the library raises whatever a damaged file happens to cause
        raise _damaged() from None


def _parse(xml: bytes) -> Any:
    try:
        return parse_xml(xml)
    except SyntaxError:
        raise _damaged() from None


def _damaged() -> Refusal:
    return Refusal("damaged", "The file is damaged or cut short, or is not a Word document")


class _Html:
    def __init__(self, styles: Any) -> None:
        self._hidden_styles = {
            style.get(qn("w:styleId")) for style in styles if _is_on(style, "w:rPr/w:vanish")
        } - {None}

    def text(self, part: Any) -> str:
        return html_to_text("".join(self._blocks(part)))

    def _blocks(self, elements: Iterable[Any]) -> Iterator[str]:
        above = ""  # the last line of the paragraph before
        for element in elements:
            if element.tag == _P:
                boxes: list[Any] = []
                text = "".join(self._runs(element, boxes))
                yield _paragraph(text, above)
                above = text.rpartition("\n")[2].strip() or above
                yield from self._blocks(boxes)
            elif tag := _TABLE_TAGS.get(element.tag):
                yield from (f"<{tag}>", *self._blocks(element), f"</{tag}>")
                above = ""
            elif element.tag not in _NOT_SHOWN and (inner := "".join(self._blocks(element))):
                yield f"<section>{inner}</section>"

    def _runs(self, parent: Any, boxes: list[Any]) -> Iterator[str]:
        """A paragraph's text. Its text boxes are put aside, so that none lands in a sentence."""
        for element in parent:
            if element.tag == _T:
                yield (element.text or "").replace("\n", " ")
            elif element.tag in _CHARACTERS:
                yield _CHARACTERS[element.tag]
            elif element.tag == _TEXT_BOX:
                boxes.append(element)
            elif element.tag == _R:
                yield self._run(element, boxes)
            elif element.tag not in _NOT_SHOWN:
                yield from self._runs(element, boxes)

    def _run(self, run: Any, boxes: list[Any]) -> str:
        hidden_by_style = _setting(run, "w:rPr/w:rStyle") in self._hidden_styles
        if _is_on(run, "w:rPr/w:vanish") or hidden_by_style:
            return ""
        text = "".join(self._runs(run, boxes))
        is_raised = _setting(run, "w:rPr/w:vertAlign") == "superscript"
        is_footnote_mark = is_raised and text.strip() not in ("", *ORDINALS)
        return f" {text}" if is_footnote_mark else text


def _paragraph(text: str, above: str) -> str:
    """A position stays under its holder, and what tabs set side by side is a table's row."""
    if not text.strip():
        return ""
    rows = [_cells(line) for line in text.split("\n")]
    if all(len(cells) < 2 for cells in rows):
        first = text.partition("\n")[0].strip()
        is_signature = is_signed(above, first)
        lines = "<br>".join(escape(" ".join(cells)) for cells in rows)
        gap = "" if is_signature or not above else "<hr>"
        return f"{gap}<div>{lines}</div>"
    cells = ("".join(f"<td>{escape(cell)}</td>" for cell in cells) for cells in rows)
    return "<table>" + "".join(f"<tr>{row}</tr>" for row in cells) + "</table>"


def _cells(line: str) -> list[str]:
    cells = [cell.strip() for cell in line.split("\t") if cell.strip()]
    if len(cells) > 1 and is_marker(cells[0]):
        return [f"{cells[0]} {cells[1]}", *cells[2:]]
    return cells


def _setting(element: Any, path: str) -> str | None:
    """None if it is not set, and empty if it is set without a value."""
    found = element.find("/".join(map(qn, path.split("/"))))
    return None if found is None else found.get(_VALUE, "")


def _is_on(element: Any, path: str) -> bool:
    return _setting(element, path) not in (None, "0", "false", "off")
