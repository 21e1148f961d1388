import pytest

from transforms.extract.settings import ExtractSettings
from transforms.extract.sheet import has_text_column

CLEAN = 'id,text,ticker\na,"Zoë’s mine,\n  sold",PCL\nb,Una Pellow,\n'


def rows(extractor, data):
    return [
        (row.record_id, row.failure.code if row.failure else row.text, dict(row.metadata))
        for row in extractor.read("/in/a.csv", data)
    ]


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.replace("\n", "\r\n").encode("cp1252"),
        CLEAN.replace("\n", "\r").encode(),
        f"Notices,,\n\n{CLEAN},,\n\nid,text,ticker\n".encode(),
        'ID; Text ;ticker\na;"Zoë’s mine,\n  sold";PCL\nb;Una Pellow\n'.encode(),
        'id\ttext\tticker\t\na\t"Zoë’s mine,\n  sold"\tPCL\t\nb\tUna Pellow\t\t'.encode(),
    ],
    ids=range(8),
)
def test_a_sheet_reads_the_same_however_it_is_saved(extractor, data):
    assert has_text_column(data, ExtractSettings())
    assert rows(extractor, data) == [
        ("a", "Zoë’s mine,\n  sold", {"ticker": "PCL"}),
        ("b", "Una Pellow", {}),
    ]


def test_a_bad_row_fails_alone(extractor):
    data = b'id,text\na,Una,Pellow\nb,"Ivo" Brandt\nc,\nd,Orrowan\ne,"left open\n'
    assert [row[:2] for row in rows(extractor, data)] == [
        ("row 1", "damaged"),
        ("row 2", "damaged"),
        ("c", "no_text"),
        ("d", "Orrowan"),
        ("row 5", "damaged"),
    ]


def test_one_column_may_hold_commas_and_long_texts(extractor):
    long = "Una Pellow " * 20_000 + "signed"
    assert rows(extractor, f"text\nOrrowan, Inc.\n{long}".encode()) == [
        ("row 1", "Orrowan, Inc.", {}),
        ("row 2", long, {}),
    ]


def test_a_value_that_reads_text_is_no_header(extractor):
    register = b"code,name\nPCL,Pellmont Cobalt\nTEXT,Textile Mills\n"
    assert not has_text_column(register, ExtractSettings())
    [document] = extractor.read("/in/a.csv", register)
    assert document.failure.code == "unsupported"
    assert "'code', 'name'" in document.failure.message
