"""Damage that PDFium passes over in silence."""

import io
import random
import zlib

import pikepdf
import pytest

from tests.transforms.extract import pdfs
from tests.transforms.extract.pdfs import Page, handmade, lines, stream
from transforms.extract.refusal import Refusal


def report(encrypted):
    chance, page = random.Random(0), Page()
    for _ in range(3):
        holes = (f"Hole {chance.getrandbits(40)} was drilled in May." for _ in range(50))
        page.rows(100, [72], *([hole] for hole in holes)).next()
    saved = io.BytesIO()
    encryption = pikepdf.Encryption(owner="owner", user="", R=3, aes=False, metadata=False)
    pikepdf.open(io.BytesIO(page.pdf)).save(saved, encryption=encrypted and encryption)
    return saved.getvalue()


@pytest.mark.parametrize("encrypted", [False, True])
@pytest.mark.parametrize("damage", [bytes(200), random.Random(1).randbytes(200)], ids=["0", "any"])
def test_no_page_loses_its_text_in_silence(encrypted, damage):
    whole = report(encrypted)
    sound = pdfs.read(whole)
    assert sound.unread_pages == ()
    said = 0
    for at in range(0, len(whole), 150):
        try:
            document = pdfs.read(whole[:at] + damage + whole[at + len(damage) :], ocr="off")
        except Refusal:
            continue
        assert document.text == sound.text or document.unread_pages or document.failure, at
        said += len(document.unread_pages) == 1
    assert said > 10


@pytest.mark.parametrize("cut", [0, 4], ids=["whole", "no checksum"])
def test_a_sloppy_stream_or_a_blank_page_is_no_damage(cut):
    content = b"BT /F 10 Tf 72 700 Td (Pellmont) Tj ET"
    packed = zlib.compress(content, 1)
    pdf = handmade(content)
    sloppy = pdf.replace(packed, packed[: len(packed) - cut]).replace(
        b"/Length %d" % len(packed), b"/Length %d" % (len(packed) - cut)
    )
    assert (pdfs.read(sloppy).text, pdfs.read(sloppy).unread_pages) == ("Pellmont", ())
    assert pdfs.read(lines("Pellmont").next().next()).unread_pages == ()


def test_a_locked_file_that_is_cut_short_is_not_said_to_need_a_password(extractor):
    whole = report(encrypted=True)
    for length in range(len(whole) - 500, len(whole) - 20, 40):
        [document] = extractor.read("a.pdf", whole[:length])
        assert not document.failure or document.failure.code in ("damaged", "no_text")


def test_a_dynamic_form_is_refused_with_the_way_out(extractor):
    pdf = handmade(b"BT /F 10 Tf 72 700 Td (Please wait...) Tj ET", more=[stream(b"<xdp/>")])
    form = b"/NeedsRendering true /AcroForm << /Fields [] /XFA 6 0 R >> /Pages 2"
    [document] = extractor.read("a.pdf", pdf.replace(b"/Pages 2", form))
    assert document.failure.code == "unsupported"
    assert "print it to PDF" in document.failure.message
