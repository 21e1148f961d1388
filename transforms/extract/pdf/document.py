"""Read a whole PDF: each page's text layer, and then, by OCR, the pages with none to speak of."""

from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import replace
from functools import cached_property
from itertools import accumulate
from typing import TYPE_CHECKING

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw

from transforms.extract.pdf import ocr
from transforms.extract.pdf.breaks import BLOCK
from transforms.extract.pdf.glyphs import Drawing
from transforms.extract.pdf.integrity import damaged_pages, has_hole
from transforms.extract.pdf.layout import PageText, empty_page, lay_out
from transforms.extract.pdf.pdfium import PdfiumPage
from transforms.extract.pdf.quality import agree, ink_share, is_garbage, is_scan
from transforms.extract.pdf.repair import drop_strays
from transforms.extract.pdf.running import find_running
from transforms.extract.refusal import Refusal, check_length
from transforms.extract.settings import ExtractSettings
from transforms.records.document import Document, ErrorCode, Failure, WordBoxes

if TYPE_CHECKING:
    from transforms.extract.pdf.plumber import PlumberDocument

_SCRAP = 40  # characters: a page number typed on a scan does not make the document a read one
_PAGES_AT_ONCE = 16  # PDFium and the layout are both quicker when they do not take turns
_BLANK, _PICTURE = 0.0002, 0.3  # shares of ink; a page of print has about a tenth
_DAMAGED_PAGE = "the page is damaged"
_XFA = (raw.FORMTYPE_XFA_FULL, raw.FORMTYPE_XFA_FOREGROUND)
_DYNAMIC_FORM = "The PDF is an XFA form, which only Adobe Reader shows; print it to PDF from there"


def read_pdf(
    uri: str, data: bytes, settings: ExtractSettings, before_ocr: Callable[[], None] = lambda: None
) -> Document:
    """Raises a `Refusal` if the file cannot be opened or is too large.

    Calls `before_ocr` once, if OCR begins.
    """
    # A damaged file's boxes can be infinite.
    with closing(_open(data)) as pdf, np.errstate(all="ignore"):
        if len(pdf) > settings.max_pages:
            message = (
                f"The PDF has {len(pdf):,} pages, over {settings.max_pages:,}; "
                "raise --max_pages to read it"
            )
            raise Refusal("too_large", message)
        reading = _Reading(pdf, data, settings)
        reading.read_text_layers()
        if pdf.get_formtype() in _XFA and reading.pages[0].text.startswith("Please wait"):
            raise Refusal("unsupported", _DYNAMIC_FORM)
        if reading.for_ocr:
            before_ocr()
            reading.read_scans()
    return _assemble(uri, reading.pages, reading.unread)


def _open(data: bytes) -> pdfium.PdfDocument:
    try:
        pdf = pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        raise _refusal(error, data) from None
    if pdf.get_formtype() in (raw.FORMTYPE_ACRO_FORM, raw.FORMTYPE_XFA_FOREGROUND):
        pdf.init_forms()  # which draws the values of fields that were saved without an appearance
    return pdf


def _refusal(error: pdfium.PdfiumError, data: bytes) -> Refusal:
    is_whole = b"%%EOF" in data[-2048:]  # or what is left may only seem to need a password
    if is_whole and error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
        doubt = ", or is damaged" if has_hole(data) else ""
        return Refusal("encrypted", f"The PDF needs a password{doubt}; save a copy without one")
    opening = data[:2048].lower()
    if b"%pdf-" in opening:
        cause = "damaged" if is_whole else "cut short, as by a broken download"
        return Refusal("damaged", f"The PDF is {cause}")
    if any(tag in opening for tag in (b"<html", b"<!doctype", b"<body", b"<?xml")):
        message = "The file is an HTML page, not a PDF: perhaps a download's error page"
        return Refusal("damaged", message)
    return Refusal("damaged", "The file is not a PDF")


class _Reading:
    """One PDF's pages, as far as they have been read."""

    def __init__(self, pdf: pdfium.PdfDocument, data: bytes, settings: ExtractSettings) -> None:
        self._pdf, self._data, self._settings = pdf, data, settings
        self._length = 0
        self._waiting: dict[int, Drawing] = {}
        self.pages = [empty_page()] * len(pdf)
        self.for_ocr: list[int] = []
        self._doubted: dict[int, Drawing] = {}  # text layers that look like garbage
        self.unread: dict[int, str] = {}  # why, by the page's index

    def read_text_layers(self) -> None:
        for index in range(len(self.pages)):
            try:
                with closing(PdfiumPage(self._pdf, index)) as page:
                    self._read_text_layer(index, page)
            except pdfium.PdfiumError:
                drawing = None if self._settings.pdf_engine == "pdfium" else self._plumb(index)
                if drawing and len(drawing.glyphs) and not is_garbage(drawing.glyphs, None):
                    self._keep(index, drawing)
                else:
                    self.unread[index] = _DAMAGED_PAGE
            if len(self._waiting) == _PAGES_AT_ONCE:
                self._lay_out_waiting()
        self._lay_out_waiting()
        self.unread |= dict.fromkeys(damaged_pages(self._data, len(self.pages)), _DAMAGED_PAGE)

    def read_scans(self) -> None:
        for done, index in enumerate(self.for_ocr):
            try:
                with closing(PdfiumPage(self._pdf, index)) as page:
                    pixels = page.render(ocr.resolution(page.width, page.height))
                    if (ink := ink_share(pixels)) < _BLANK:
                        continue
                    if ink > _PICTURE:  # whose words, if it has any, are large
                        pixels = ocr.halved(pixels)
                    drawing, is_legible = ocr.recognise(pixels, page.width, page.height)
            except ocr.OcrUnavailable as error:
                for waiting in self.for_ocr[done:]:
                    self.unread[waiting] = f"OCR is needed, but {error}"
                return
            drawing = _without_strays(drawing)
            if (layer := self._doubted.get(index)) and agree(layer.glyphs, drawing.glyphs):
                self._keep(index, layer)
                continue
            if len(drawing.glyphs) > len("".join(self.pages[index].text.split())):
                self._keep(index, drawing)
            elif not self.pages[index].text:
                self.unread.setdefault(index, "OCR could make out no text")
            if not is_legible:
                self.unread.setdefault(index, "OCR could make out little; it reads only English")

    def _read_text_layer(self, index: int, page: PdfiumPage) -> None:
        if self._settings.ocr == "force":
            self.for_ocr.append(index)
            return
        check_length(self._length + page.characters // 2, self._settings)
        # pdfplumber cannot tell what is hidden.
        wants_plumber = self._settings.pdf_engine == "pdfplumber" and not page.hidden
        drawing = self._plumb(index) if wants_plumber else None
        drawing = drawing or _without_strays(page.drawing())
        garbage = is_garbage(drawing.glyphs, page)
        if garbage:
            self._doubted[index] = drawing
        else:
            self._waiting[index] = drawing
        if garbage or is_scan(drawing.glyphs, page):
            if self._settings.ocr == "off":
                self.unread[index] = "OCR is needed, but --ocr=off was given"
            else:
                self.for_ocr.append(index)

    def _lay_out_waiting(self) -> None:
        for index, drawing in self._waiting.items():
            self._keep(index, drawing)
        self._waiting.clear()

    def _keep(self, index: int, drawing: Drawing) -> None:
        self.pages[index] = lay_out(drawing)
        self._length += len(self.pages[index].text) + len(BLOCK)
        check_length(self._length - len(BLOCK), self._settings)

    def _plumb(self, index: int) -> Drawing | None:
        """The page as pdfplumber reads it, if it can."""
        with suppress(Exception):  # pdfminer raises whatever a damaged file happens to cause
            if self._plumber:
                return _without_strays(self._plumber.drawing(index))
        return None

    @cached_property
    def _plumber(self) -> "PlumberDocument | None":
        # It is slow to import, and seldom needed.
        from transforms.extract.pdf.plumber import PlumberDocument

        with suppress(Exception):
            if len(document := PlumberDocument(self._data)) == len(self.pages):
                return document
        return None


def _without_strays(drawing: Drawing) -> Drawing:
    return replace(drawing, glyphs=drop_strays(drawing))


def _assemble(uri: str, pages: list[PageText], unread: dict[int, str]) -> Document:
    warning = _explain(unread) if unread else None
    unread_pages = tuple(index + 1 for index in sorted(unread))
    if not _has_text(pages, unread):
        code: ErrorCode = "damaged" if _DAMAGED_PAGE in unread.values() else "no_text"
        failure = Failure(code, warning or "The PDF's pages are blank")
        return Document(uri, unread_pages=unread_pages, failure=failure)
    offsets = tuple(accumulate((len(page.text) + len(BLOCK) for page in pages[:-1]), initial=0))
    spans = [page.spans + np.int32(offset) for page, offset in zip(pages, offsets, strict=True)]
    numbers = np.arange(1, len(pages) + 1, dtype=np.int32)
    words = WordBoxes(
        spans=np.concatenate(spans),
        pages=np.repeat(numbers, [len(page.spans) for page in pages]),
        boxes=np.concatenate([page.boxes for page in pages]),
    )
    return Document(
        uri,
        text=BLOCK.join(page.text for page in pages),
        page_offsets=offsets,
        unread_pages=unread_pages,
        words=words,
        running_spans=find_running(pages, offsets),
        warning=warning,
    )


def _has_text(pages: list[PageText], unread: dict[int, str]) -> bool:
    for index, page in enumerate(pages):
        too_little = _SCRAP if index in unread else 0
        if len(page.text) > too_little:
            return True
    return False


def _explain(unread: dict[int, str]) -> str:
    sentences = []
    for cause in dict.fromkeys(unread.values()):
        numbers = [str(index + 1) for index in sorted(unread) if unread[index] == cause]
        listed = ", ".join(numbers[:10])
        if len(numbers) > 10:
            listed += f" and {len(numbers) - 10} more"
        noun = "pages" if len(numbers) > 1 else "page"
        sentences.append(f"Could not read {noun} {listed}: {cause}")
    return ". ".join(sentences)
