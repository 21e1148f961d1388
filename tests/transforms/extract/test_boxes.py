import io

import pypdf
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.transforms.extract import pdfs
from tests.transforms.extract.pdfs import HEIGHT, WIDTH, Page, find, lines
from transforms.records.document import Document
from transforms.tables.boxes import locate


def altered(pdf, *, turn=0, crop=None):
    writer, saved = pypdf.PdfWriter(io.BytesIO(pdf)), io.BytesIO()
    writer.pages[0].rotate(turn)
    if crop:
        writer.pages[0].cropbox = pypdf.generic.RectangleObject(crop)
    writer.write(saved)
    return saved.getvalue()


def test_a_box_holds_the_name_and_not_the_marks_beside_it(read):
    page = Page()
    left = page.put(72, 100, "Pellmont (")
    right = page.put(left, 100, "ASX")
    page.put(right, 100, ":PCB)")
    number, [(_, x0, top, x1, bottom)] = find(read(page), "ASX")
    assert number == 1
    assert (x0, x1) == pytest.approx((left, right), abs=0.3)
    assert (top, bottom) == pytest.approx((90.7, 102.2), abs=1)


@pytest.mark.parametrize("turn", [0, 90, 180, 270])
def test_boxes_are_on_the_page_as_displayed(read, turn):
    page = lines("Orrowan Gas and", "Pipelines Limited")
    page.put(5, 400, "Cut")
    right = 42 + page.stringWidth("Orrowan Gas")
    document = read(altered(page.pdf, turn=turn, crop=(30, 50, WIDTH - 10, HEIGHT - 20)))
    assert document.text == "Orrowan Gas and\nPipelines Limited"
    x0, top, x1, bottom, width, height = 42, 70.7, right, 82.2, 560, 730
    for _ in range(turn // 90):
        x0, top, x1, bottom, width, height = height - bottom, x0, height - top, x1, height, width
    assert find(document, "Orrowan Gas")[1] == [pytest.approx((1, x0, top, x1, bottom), abs=1)]


def test_a_blank_page_keeps_its_number(read):
    page = lines("First").next().next()
    page.put(72, 100, "Third")
    document = read(page)
    assert len(document.page_offsets) == 3
    assert (find(document, "First")[0], find(document, "Third")[0]) == (1, 3)
    assert document.unread_pages == ()


def test_text_without_pages_has_no_place():
    assert locate(Document("/a.txt", text="Una Pellow"), 0, 10) == (None, [])


SAMPLE = pdfs.read((pdfs.SAMPLES / "exploration-results.pdf").read_bytes())


@given(st.integers(0, len(SAMPLE.text) - 1), st.integers(1, 200))
def test_any_spans_boxes_cover_exactly_the_words_that_it_touches(start, length):
    words = SAMPLE.words
    touched = (words.spans[:, 0] < start + length) & (words.spans[:, 1] > start)
    _, boxes = locate(SAMPLE, start, start + length)
    for page in (1, 2):
        mine = [box[1:] for box in boxes if box[0] == page]
        theirs = words.boxes[touched & (words.pages == page)]
        assert bool(mine) == bool(len(theirs))
        if mine:
            sides = list(zip(*mine, strict=True))
            hull = (min(sides[0]), min(sides[1]), max(sides[2]), max(sides[3]))
            assert hull == pytest.approx((*theirs[:, :2].min(0), *theirs[:, 2:].max(0)), abs=0.01)
