import shutil

import pytest
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont

from tests.transforms.extract.pdfs import HELVETICA, Page, find, handmade, lines, read, stream

needs_tesseract = pytest.mark.skipif(
    not shutil.which("tesseract"), reason="Tesseract is not installed"
)
LINES = (
    "The company has agreed to buy Orrowan Gas Limited from the",
    "family that founded it, for a price that the parties will settle",
    "next month. The purchase needs the approval of the members,",
    "who will meet in Hobart to hear the reasons and then to vote.",
)
LETTER = lines(*LINES).pdf


def garbled(first_meaning):
    """A page that looks right, but whose font says that each letter is some other character."""
    table = (
        b"begincmap 1 begincodespacerange <00> <FF> endcodespacerange "
        b"1 beginbfrange <21> <7A> <%04X> endbfrange endcmap" % first_meaning
    )
    shown = b" ".join(b"(%s) Tj T*" % line.encode() for line in LINES)
    content = b"BT /F 10 Tf 12 TL 72 700 Td %s ET" % shown
    return handmade(content, font=HELVETICA % b"/ToUnicode 6 0 R", more=[stream(table)])


@pytest.fixture
def no_tesseract(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))


@needs_tesseract
def test_a_scan_is_read_with_boxes_and_without_its_stamp():
    document = read(Page().picture(LETTER).stamp())
    assert document.text == "\n".join(LINES)
    assert find(document, "Orrowan Gas")[1] == [
        pytest.approx(find(read(LETTER), "Orrowan Gas")[1][0], abs=3)
    ]


@needs_tesseract
def test_a_scan_on_its_side_is_read():
    document = read(Page().picture(LETTER, turn=270))
    [(_, x0, top, x1, bottom)] = find(document, "Orrowan Gas Limited")[1]
    assert bottom - top > 5 * (x1 - x0)


@needs_tesseract
def test_a_garbage_text_layer_is_replaced():
    assert "Orrowan Gas Limited" in read(garbled(0xE021)).text


@pytest.mark.parametrize(
    "first_meaning", [0xE021, 0x24, 0x04], ids=["private", "shifted", "glyph numbers"]
)
def test_garbage_is_never_passed_on_as_text(first_meaning):
    document = read(garbled(first_meaning), ocr="off")
    assert (document.failure.code, document.text) == ("no_text", "")
    assert "--ocr=off" in document.failure.message


def test_unspelled_glyphs_are_garbage():
    page = lines("(cid:55)(cid:75)(cid:72) (cid:70)(cid:82)")
    assert read(page, ocr="off").failure.code == "no_text"


def test_without_tesseract_a_scan_fails_with_the_install_command(no_tesseract):
    page = Page().picture(LETTER).stamp()
    page.put(72, 780, "Page 1")
    failure = read(page).failure
    assert failure.code == "no_text"
    assert "apt-get install tesseract-ocr" in failure.message


def test_without_tesseract_the_other_pages_are_read_and_the_scan_is_listed(no_tesseract):
    document = read(lines("A covering letter.").next().picture(LETTER))
    assert document.failure is None
    assert (document.text.strip(), document.unread_pages) == ("A covering letter.", (2,))
    assert "page 2" in document.warning
    assert "apt-get install tesseract-ocr" in document.warning


def test_a_scan_under_a_typed_header_needs_ocr(no_tesseract):
    page = Page().picture(lines(*LINES * 6).pdf)
    page.put(72, 30, "Received by fax on 4 March 2025 at 10:15, page 1 of 1")
    assert read(page).unread_pages == (1,)


def test_only_force_sends_a_page_with_text_to_ocr(no_tesseract):
    assert read(LETTER).unread_pages == ()
    assert "Tesseract" in read(LETTER, ocr="force").failure.message


def test_a_blank_pdf_says_so():
    assert read(Page().stamp()).failure.message == "The PDF's pages are blank"


def test_a_font_that_gives_its_glyphs_no_meaning_is_garbage(read):
    font = (
        b"<< /Type /Font /Subtype /Type0 /BaseFont /X /Encoding /Identity-H "
        b"/DescendantFonts [<< /Type /Font /Subtype /CIDFontType2 /BaseFont /X /DW 500 "
        b"/CIDSystemInfo << /Registry (Adobe) /Ordering (Identity) /Supplement 0 >> >>] >>"
    )
    numbers = b"".join(b"%04X" % (ord(letter) - 29) for letter in LINES[0])
    pdf = handmade(b"BT /F 10 Tf 72 700 Td <%s> Tj ET" % numbers, font=font)
    assert read(pdf, ocr="off").unread_pages == (1,)


def test_a_text_layer_in_another_script_is_kept_over_its_picture(no_tesseract):
    pdfmetrics.registerFont(UnicodeCIDFont("STSong-Light"))
    page = Page().picture(lines(*LINES * 6).pdf)
    page.setFont("STSong-Light", 11)
    page.drawString(72, 750, "本公司董事会宣布委任新董事")
    document = read(page)
    assert (document.text, document.unread_pages) == ("本公司董事会宣布委任新董事", ())


def test_a_page_of_formulas_is_not_garbage(no_tesseract):
    assert read(lines(*["fx dy kx wz qp mv bc xyz = 0"] * 12)).unread_pages == ()


@needs_tesseract
def test_what_ocr_cannot_read_is_not_passed_on_as_text():
    mirrored = Page()
    mirrored.transform(-1, 0, 0, 1, 600, 0)
    mirrored.rows(100, [72], *([line] for line in LINES))
    document = read(lines("A covering letter.").next().picture(mirrored.pdf))
    assert (document.text.strip(), document.unread_pages) == ("A covering letter.", (2,))
