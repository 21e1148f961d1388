"""A page is read as it is shown."""

import pytest

from tests.transforms.extract import pdfs
from tests.transforms.extract.pdfs import HEIGHT, handmade, lines, stream

SHOWN = b"BT /F 10 Tf 72 700 Td (Sold to Pellmont Cobalt) Tj ET "
OTHER = b"BT /F 10 Tf 72 600 Td (Orrowan Gas) Tj ET "
STATES = b"/ExtGState << /Clear << /ca 0 >> /Tint << /ca 0.4 >> /Marker << /BM /Multiply >> >>"
FORM = b"/Type /XObject /Subtype /Form /Resources << /Font << /F 5 0 R >> >> /BBox "


@pytest.mark.parametrize(
    "content",
    [
        b"3 Tr " + OTHER,
        b"/Clear gs " + OTHER,
        b"1 g " + OTHER,
        b"72 300 200 50 re W n " + OTHER,
        OTHER + b"1 g 70 595 200 15 re f",
        OTHER + b"0 g 70 595 200 15 re f",
        OTHER + b"1 g 70 595 30 15 re f 99 595 100 15 re f",
    ],
    ids=["invisible", "clear", "white", "clipped", "covered", "blacked out", "covered twice"],
)
def test_what_is_not_shown_is_not_read(read, content):
    assert read(handmade(SHOWN + content, resources=STATES)).text == "Sold to Pellmont Cobalt"


@pytest.mark.parametrize(
    "content",
    [
        b"0.8 g 70 595 200 15 re f 0 g " + OTHER,
        b"0 0 1 rg 70 595 200 15 re f 1 g " + OTHER,
        b"72 590 200 50 re W n " + OTHER,
        OTHER + b"70 595 200 15 re S",
        OTHER + b"/Tint gs 1 1 0 rg 70 595 200 15 re f",
        OTHER + b"/Marker gs 1 1 0 rg 70 595 200 15 re f",
        OTHER + b"60 585 220 35 re 65 590 210 25 re f*",
        OTHER + b"0 0 10 10 re W n 1 g 70 595 200 15 re f",
    ],
    ids=["shaded", "reversed", "in clip", "framed", "tinted", "marked", "hole", "clipped cover"],
)
def test_what_is_shown_among_shapes_is_read(content):
    assert pdfs.read(handmade(SHOWN + content, resources=STATES)).text.endswith("\n\nOrrowan Gas")


@pytest.mark.parametrize("name", [b"Orrowan Gas", b"Orrowin Oil"])
def test_a_name_typed_over_a_covered_one_is_whole(name):
    content = OTHER + b"1 g 70 595 200 15 re f 0 g " + OTHER.replace(b"Orrowan Gas", name)
    assert pdfs.read(handmade(content)).text == name.decode()


def test_a_part_of_a_line_may_be_covered_or_clipped():
    assert pdfs.read(handmade(SHOWN + b"1 g 105 695 42 15 re f")).text.split() == [
        "Sold",
        "to",
        "Cobalt",
    ]
    assert pdfs.read(handmade(b"0 0 125 800 re W n " + SHOWN)).text == "Sold to Pellmont"


def test_a_form_clips_its_text_and_its_shapes_cover_the_pages():
    cropped = stream(OTHER, FORM + b"[0 0 600 300]")
    cover = stream(b"1 g 70 595 200 15 re f", FORM + b"[0 0 600 800]")
    for content, form in ((b"/X Do", cropped), (OTHER + b"/X Do", cover)):
        pdf = handmade(SHOWN + content, resources=b"/XObject << /X 6 0 R >>", more=[form])
        assert pdfs.read(pdf).text == "Sold to Pellmont Cobalt"


def test_hidden_text_is_found_on_a_turned_page():
    pdf = handmade(SHOWN + OTHER + b"1 g 70 595 200 15 re f")
    assert pdfs.read(pdf.replace(b"/Contents", b"/Rotate 90 /Contents")).text == (
        "Sold to Pellmont Cobalt"
    )


@pytest.mark.parametrize("is_under", [False, True])
def test_a_scans_own_text_layer_is_read(is_under):
    said = ["Pellmont Cobalt has bought Orrowan Gas", "from the family that founded it."]
    page, scan = pdfs.Page(), lines(*said).pdf
    if not is_under:
        page.picture(scan)
    layer = page.beginText(72, HEIGHT - 100)
    layer.setFont("Helvetica", 10, 12)
    layer.setTextRenderMode(0 if is_under else 3)
    layer.textLines(said)
    layer.setTextRenderMode(0)
    page.drawText(layer)
    if is_under:
        page.picture(scan)
    document = pdfs.read(page.stamp(), ocr="off")
    assert (document.text, document.unread_pages) == ("\n".join(said), ())
