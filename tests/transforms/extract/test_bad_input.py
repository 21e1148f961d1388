import io
import random

import numpy as np
import pypdf
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.transforms.extract import pdfs
from tests.transforms.extract.pdfs import SAMPLES, Page, handmade, lines
from transforms.extract.extractor import Extractor
from transforms.extract.readers import EXTENSIONS, UNKNOWN, reader_for
from transforms.extract.settings import ExtractSettings

PDF = lines("Pellmont Cobalt Ltd").pdf


def encrypted(user_password):
    writer, saved = pypdf.PdfWriter(io.BytesIO(PDF)), io.BytesIO()
    no_copying = pypdf.constants.UserAccessPermissions.PRINT
    writer.encrypt(user_password, "owner", permissions_flag=no_copying, algorithm="AES-256")
    writer.write(saved)
    return saved.getvalue()


def unpacked(path):
    """With its streams in the clear, damage reaches the parser of a page's content."""
    writer, saved = pypdf.PdfWriter(path), io.BytesIO()
    for page in writer.pages:
        page.replace_contents(page.get_contents())
    writer.write(saved)
    return saved.getvalue()


def assert_sound(document):
    if document.failure:
        assert document.failure.code != "internal", document.failure.message
        return
    document.text.encode()
    if document.words:
        spans = document.words.spans
        assert (np.diff(spans.ravel()) >= 0).all()
        words = "".join(document.text[start:end] for start, end in spans)
        assert words == document.text.translate(NO_BLANKS)
        pages = np.searchsorted(document.page_offsets, spans[:, 0], "right")
        assert (pages == document.words.pages).all()
        assert np.isfinite(document.words.boxes).all()


NO_BLANKS = str.maketrans("", "", " \t\n")


@pytest.mark.parametrize(
    ("name", "data", "code", "cause"),
    [
        ("a.pdf", b"", "empty", "empty"),
        ("a.txt", b" \r\n", "empty", "no text"),
        ("a.html", b"<html><script>go()</script></html>", "empty", "no text"),
        ("a.jsonl", b"\n", "empty", "empty"),
        ("a.pdf", PDF[:400], "damaged", "cut short"),
        ("a.pdf", b"<!DOCTYPE html><title>404</title>", "damaged", "HTML"),
        ("a.pdf", b"PK\x03\x04", "damaged", "not a PDF"),
        ("a.pdf", encrypted("secret"), "encrypted", "password"),
        ("a.txt", PDF, "unsupported", ".pdf"),
        ("a.pptx", b"PK", "unsupported", ".pdf"),
        ("a.parquet", b"PAR1", "damaged", "Parquet"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_one_failure_that_names_the_cause(extractor, name, data, code, cause):
    [document] = extractor.read(f"/in/{name}", data)
    assert document.failure.code == code
    assert cause in document.failure.message


def test_a_pdf_with_only_an_owners_password_is_read(read):
    assert read(encrypted("")).text == "Pellmont Cobalt Ltd"


def test_a_damaged_page_costs_only_itself():
    pdf = handmade(b"BT /F 10 Tf 72 700 Td (Pellmont) Tj ET", kids=b"3 0 R 99 0 R", count=2)
    document = pdfs.read(pdf)
    assert (document.text.strip(), document.unread_pages) == ("Pellmont", (2,))


def test_pdfplumber_reads_a_page_that_pdfium_cannot_load(monkeypatch):
    def refuse(*_):
        raise pdfs.pdfium.PdfiumError("Failed to load page.")

    monkeypatch.setattr(pdfs.pdfium.PdfDocument, "get_page", refuse)
    assert pdfs.read(PDF).text == "Pellmont Cobalt Ltd"
    assert pdfs.read(PDF, pdf_engine="pdfium").failure.code == "damaged"


@pytest.mark.parametrize(
    ("name", "data", "limit", "enough"),
    [
        ("a.pdf", PDF, "max_bytes", len(PDF)),
        ("a.pdf", lines("One").next().next().pdf, "max_pages", 2),
        ("a.pdf", PDF, "max_chars", 19),
        ("a.txt", b"Una Pellow", "max_chars", 10),
        ("a.html", b"<p>Una Pellow", "max_chars", 10),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_limit_admits_its_own_value_and_names_its_flag_past_that(name, data, limit, enough):
    with Extractor(ExtractSettings(**{limit: enough})) as extractor:
        assert next(extractor.read(name, data)).failure is None
    with Extractor(ExtractSettings(**{limit: enough - 1})) as extractor:
        [document] = extractor.read(name, data)
    assert document.failure.code == "too_large"
    assert f"--{limit}" in document.failure.message


@pytest.mark.parametrize(
    "setting", [{"ocr": "yes"}, {"max_pages": 0}, {"encoding": "ansi-ish"}, {"encoding": "hex"}]
)
def test_a_wrong_setting_names_its_flag(setting):
    with pytest.raises(ValueError, match=f"--{next(iter(setting))}"):
        ExtractSettings(**setting)


def test_extensions_are_known_in_any_case():
    assert UNKNOWN not in map(reader_for, ["a.PDF", "b [1] #é.Txt", "c.JSONL.gz", "d.htm"])
    assert set(map(reader_for, ["a.pdf.part", "b.gz", "pdf"])) == {UNKNOWN}


@pytest.mark.parametrize("path", sorted(SAMPLES.iterdir()), ids=lambda path: path.name)
def test_damaged_copies_of_a_sample_are_read_or_refused(extractor, path):
    chance, whole = random.Random(path.name), unpacked(path)
    for _ in range(25):
        data = bytearray(whole)
        for _ in range(chance.choice((1, 5, 40))):
            at = chance.randrange(len(data))
            damage = chance.choice((b"", b"9", b"-", b"99999999", chance.randbytes(2)))
            data[at : at + chance.choice((0, 1, 30))] = damage
        cut = chance.choice((None, None, None, len(data) // 2))
        [document] = extractor.read("/in/a.pdf", bytes(data[:cut]))
        assert_sound(document)


@given(st.sampled_from(sorted(EXTENSIONS)), st.binary(max_size=200) | st.text().map(str.encode))
def test_any_bytes_under_any_name_give_a_document(extractor, extension, data):
    documents = list(extractor.read(f"/in/a{extension}", data))
    assert documents
    for document in documents:
        assert_sound(document)


WORDS = st.sampled_from(
    ["Una Pellow", "Chair", "Name of entity", "Date of change", "Pty Ltd", "and the-", "1,200", "•"]
)
PLACES = st.tuples(st.sampled_from([60, 100, 128, 300]), st.sampled_from([100, 104, 112, 124, 160]))


@given(
    st.dictionaries(PLACES, st.tuples(WORDS, st.sampled_from([6, 10, 14])), min_size=1),
    st.booleans(),
)
def test_layout_loses_and_invents_nothing_wherever_text_is_put(pieces, ruled):
    page = Page().rule([58, 126, 400], [90, 115, 170]) if ruled else Page()
    for (x, baseline), (text, size) in pieces.items():
        page.put(x, baseline, text, size)
    document = pdfs.read(page, ocr="off")
    assert_sound(document)
    drawn = "".join(text for text, _ in pieces.values()).translate(NO_BLANKS)
    found = document.text.translate(NO_BLANKS)
    assert set(found) == set(drawn)
    assert len(found) <= len(drawn)  # a glyph that lands on its own twin is read once
