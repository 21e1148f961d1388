"""Small PDFs, drawn to order."""

import io
import zlib
from pathlib import Path

import pypdfium2 as pdfium
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from transforms.extract.pdf.document import read_pdf
from transforms.extract.settings import ExtractSettings
from transforms.tables.boxes import locate

WIDTH, HEIGHT = 600, 800
SAMPLES = Path(__file__).parents[3] / "samples"
HELVETICA = b"<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica %s >>"


class Page(Canvas):
    """A canvas whose places are measured from the top, as boxes are."""

    def __init__(self):
        super().__init__(io.BytesIO(), pagesize=(WIDTH, HEIGHT), invariant=True)

    def put(self, x, baseline, text, size=10):
        self.setFont("Helvetica", size)
        self.drawString(x, HEIGHT - baseline, text)
        return x + self.stringWidth(text)

    def rows(self, top, columns, *rows, leading=12):
        """Draw across the page a line at a time, which interleaves the columns."""
        for number, row in enumerate(rows):
            for x, text in zip(columns, row, strict=True):
                if text:
                    self.put(x, top + leading * number, text)
        return self

    def rule(self, xs, tops):
        self.grid(xs, [HEIGHT - top for top in tops])
        return self

    def stamp(self):
        self.saveState()
        self.rotate(90)
        self.setFont("Helvetica", 30)
        self.drawString(480, -40, "For personal use only")
        self.restoreState()
        return self

    def picture(self, pdf, turn=0):
        """Cover the page with a scan of another PDF's first page."""
        image = pdfium.PdfDocument(pdf)[0].render(scale=2.5, rotation=turn, grayscale=True).to_pil()
        width, height = (HEIGHT, WIDTH) if turn % 180 else (WIDTH, HEIGHT)
        self.setPageSize((width, height))
        self.drawImage(ImageReader(image), 0, 0, width, height)
        return self

    def next(self):
        self.showPage()
        return self

    @property
    def pdf(self):
        return self.getpdfdata()


def lines(*texts, x=72, top=100):
    return Page().rows(top, [x], *([text] for text in texts))


def handmade(content, *, font=HELVETICA % b"", resources=b"", more=(), kids=b"3 0 R", count=1):
    """A PDF with this content stream. The objects in `more` are numbered from 6."""
    objects = [
        b"<< /Type /Catalog /Pages 2 0 R >>",
        b"<< /Type /Pages /Kids [%s] /Count %d >>" % (kids, count),
        b"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 600 800] /Contents 4 0 R "
        b"/Resources << /Font << /F 5 0 R >> %s >> >>" % resources,
        stream(content),
        font,
        *more,
    ]
    body, places = b"%PDF-1.4\n", []
    for number, text in enumerate(objects, 1):
        places.append(b"%010d 00000 n \n" % len(body))
        body += b"%d 0 obj\n%s\nendobj\n" % (number, text)
    table = b"xref\n0 %d\n0000000000 65535 f \n%s" % (len(objects) + 1, b"".join(places))
    trailer = b"trailer << /Root 1 0 R /Size %d >>\n" % (len(objects) + 1)
    return body + table + trailer + b"startxref\n%d\n%%%%EOF\n" % len(body)


def stream(content, entries=b""):
    packed = zlib.compress(content, 1)
    dictionary = b"<< %s /Filter /FlateDecode /Length %d >>" % (entries, len(packed))
    return b"%s\nstream\n%s\nendstream" % (dictionary, packed)


def read(pdf, **settings):
    data = pdf.pdf if isinstance(pdf, Page) else pdf
    return read_pdf("/in/a.pdf", data, ExtractSettings(**settings))


def blocks(document):
    return document.text.split("\n\n")


def find(document, words):
    start = document.text.index(words)
    return locate(document, start, start + len(words))
