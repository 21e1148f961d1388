"""The cells of one column never run together."""

import pytest

from tests.transforms.extract import pdfs
from tests.transforms.extract.pdfs import HEIGHT, Page, blocks

HOLDERS = [
    ("Pellmont Capital", "9,100,000", "9.1%"),
    ("Orrowan", "800,000", "0.8%"),
    ("Brandt Ethical Investment", "70,000", "0.1%"),
]
BOARD = [("Una Pellow", "Chair"), ("Ivo Brandt", "Director"), ("Zoe Orrowan", "Secretary")]


def by_columns(rows):
    page = Page()
    for x, column in zip((72, 300, 400), zip(*rows, strict=True), strict=False):
        page.rows(100, [x], *([cell] for cell in column))
    return page


@pytest.mark.parametrize("rows", [HOLDERS, BOARD])
def test_a_table_drawn_a_column_at_a_time_is_read_a_row_at_a_time(read, rows):
    assert blocks(read(by_columns(rows))) == ["\t".join(row) for row in rows]


def test_rules_between_rows_part_them_and_underlines_do_not():
    def ruled(right):
        page = Page().rows(100, [72], *([name] for name, *_ in HOLDERS), leading=14)
        for top in (104, 118, 132):
            page.line(70, HEIGHT - top, right, HEIGHT - top)
        return blocks(pdfs.read(page))

    assert ruled(500) == [name for name, *_ in HOLDERS]
    assert len(ruled(150)) == 1


def test_a_wrapped_name_keeps_its_place_among_rows_of_figures():
    rows = [HOLDERS[0], ("Orrowan Nominees Pty", "800,000", "0.8%"), ("Ltd", "", ""), HOLDERS[2]]
    text = pdfs.read(Page().rows(100, [72, 300, 400], *rows)).text
    assert "Orrowan Nominees Pty\nLtd" in text
    assert "Ltd\nBrandt" not in text
