"""Copy a PDF with its companies and people highlighted, from their stored boxes."""

import ctypes
import io
from collections import defaultdict
from collections.abc import Iterable
from hashlib import sha256
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from gazetteers import files
from transforms.extract.fetch import Fetcher
from transforms.extract.refusal import Refusal

_COLOURS = {"ORG": (150, 200, 255), "PER": (150, 235, 170), "ASSET": (150, 235, 225)}
_SCALE = 100  # PDFium converts whole numbers, so places are in hundredths of a point


class NotCopied(Exception):
    """Its message goes on from "The PDF …"."""


def highlighted_copy(uri: str, digest: str, entities: Iterable[Any], fetcher: Fetcher) -> bytes:
    """Only the bytes that the run read are opened, since the boxes are of no others."""
    try:
        with fetcher.open(uri) as stream:
            data = stream.read()
    except (Refusal, files.StorageError):
        raise NotCopied("could not be opened") from None
    if sha256(data).hexdigest() != digest:
        raise NotCopied("has changed since it was read")
    by_page = defaultdict(list)
    for entity in entities:
        for box in (entity.boxes or ()) if entity.type in _COLOURS else ():
            by_page[box["page"]].append((entity, box))
    try:
        with pdfium.PdfDocument(data) as document:
            for number, boxes in by_page.items():
                page = document[number - 1]
                for entity, box in boxes:
                    _highlight(
                        page, box, _COLOURS[entity.type], entity.canonical_name or entity.name
                    )
                page.close()
            copy = io.BytesIO()
            document.save(copy)
    except pdfium.PdfiumError:
        raise NotCopied("is no PDF that can be marked") from None
    return copy.getvalue()


def _highlight(
    page: pdfium.PdfPage, box: dict[str, float], colour: tuple[int, int, int], name: str
) -> None:
    corners = [_on_page(page, box[x], box[y]) for y in ("top", "bottom") for x in ("x0", "x1")]
    xs, ys = zip(*corners, strict=True)
    annotation = raw.FPDFPage_CreateAnnot(page, raw.FPDF_ANNOT_HIGHLIGHT)
    raw.FPDFAnnot_SetColor(annotation, raw.FPDFANNOT_COLORTYPE_Color, *colour, 255)
    raw.FPDFAnnot_SetRect(annotation, raw.FS_RECTF(min(xs), max(ys), max(xs), min(ys)))
    quad = [value for y in (max(ys), min(ys)) for x in (min(xs), max(xs)) for value in (x, y)]
    raw.FPDFAnnot_AppendAttachmentPoints(annotation, raw.FS_QUADPOINTSF(*quad))
    note = ctypes.create_string_buffer(f"{name}\0".encode("utf-16-le"))
    raw.FPDFAnnot_SetStringValue(annotation, b"Contents", ctypes.cast(note, raw.FPDF_WIDESTRING))
    raw.FPDFAnnot_SetFlags(annotation, raw.FPDF_ANNOT_FLAG_PRINT)
    raw.FPDFPage_CloseAnnot(annotation)


def _on_page(page: pdfium.PdfPage, x: float, y: float) -> tuple[float, float]:
    """From the page as displayed to its own space, which may be turned and cropped."""
    width, height, *place = (round(value * _SCALE) for value in (*page.get_size(), x, y))
    return pdfium.PdfPosConv(page, (0, 0, width, height, 0)).to_page(*place)
