import datetime
from dataclasses import astuple

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from tests.transforms.marked import resolved
from transforms.metadata import Metadata

TEXT = "3 April 2025\n\nBoard Changes\n\n[ORG Zentary Ltd] (ASX: ZGX) is pleased to announce"
DAY = datetime.date(2025, 7, 22)


@pytest.fixture
def load(tmp_path):
    def load(content):
        data = content if isinstance(content, bytes) else content.encode()
        (tmp_path / "known.csv").write_bytes(data)
        return Metadata.load(str(tmp_path / "known.csv"))

    return load


@pytest.mark.parametrize(
    "content",
    [
        "file,ticker,date,desk\na.pdf,MV8,2025-07-22,Métaux\n",
        (
            "Our list;;;\r\n\r\n"
            "File Name;ASX Code;Date;desk\r\nA.PDF;MV8;22.07.2025;Métaux\r\n;;;\r\n"
        ).encode("cp1252"),
        "path\tTicker\tdate\tdesk\nin\\a.pdf\t MV8 \t7/22/25\tMétaux".encode("utf-16"),
        '\ufefffile,ticker,date,desk,title\na,MV8,"July 22, 2025",Métaux,\n',
        "file,ticker,date,desk\na.pdf,MV8,22-Jul-25,Métaux\n",
        "file,ticker,date,desk\na.pdf,MV8,2025-07-22T23:30:00+10:00,Métaux\n",
    ],
)
def test_what_the_file_gives_wins_and_the_rest_is_read_or_passed_through(load, content):
    facts = resolved(TEXT, known=load(content)).facts
    assert astuple(facts)[:5] == ("Zentary Ltd", "MV8", DAY, "Board Changes", {"desk": "Métaux"})


def test_parquet(tmp_path):
    pq.write_table(
        pa.table({"file": ["a.pdf"], "date": [DAY], "pages": [3], "title": [None]}),
        tmp_path / "m.parquet",
    )
    facts = resolved(TEXT, known=Metadata.load(str(tmp_path / "m.parquet"))).facts
    assert (facts.date, facts.title, facts.metadata) == (DAY, "Board Changes", {"pages": "3"})


def test_the_most_exact_name_of_a_document_is_used(load):
    known = load("file,title\na.pdf,Any\n2024/a.pdf,Old\nr7,Row")
    documents = [
        ("/x/2024/a.pdf", None),
        ("/x/2025/a.pdf", None),
        ("/x/ba.pdf", None),
        ("/x/rows.jsonl", "r7"),
    ]
    titles = [known.row(*document).get("title") for document in documents]
    assert titles == ["Old", "Any", None, "Row"]


@pytest.mark.parametrize(
    ("other", "day"), [("25/03/2025", "2025-02-01"), ("03/25/2025", "2025-01-02")]
)
def test_a_columns_other_dates_show_its_order(load, other, day):
    assert load(f"file,date\na.pdf,01/02/2025\nb.pdf,{other}").row("a.pdf") == {"date": day}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (
            "file,date\na.pdf,01/02/2025",
            "row 2, the date '01/02/2025' could be 2025-02-01 or 2025-01-02",
        ),
        ("file,date\na.pdf,July 2025", "not a whole date"),
        ("file,date\na.pdf,45860", "not a whole date"),
        ("ticker;date\nMV8;2025-07-22", "Columns found: 'ticker', 'date'"),
        ("file,title\na.pdf,One\nA.pdf,Two", "names 'A.pdf' again"),
        ("file,title\na.pdf,One, two", "more cells than the header"),
        ("file,title\n", "no row names a document"),
        (b"PAR1 cut short", "damaged Parquet"),
    ],
)
def test_an_unusable_file_is_refused(load, content, cause):
    with pytest.raises(ValueError, match=cause):
        load(content)


def test_the_file_wins_over_a_rows_fields_and_they_over_the_text(load):
    row = {"Title": "Row", "ticker": "ROW", "date": "1753142400000", "issuer": " ", "feed": "x"}
    facts = resolved(TEXT, known=load("file,title\na.pdf,File"), metadata=row).facts
    assert astuple(facts)[:5] == ("Zentary Ltd", "ROW", DAY, "File", {"feed": "x"})


def test_another_issuer_does_not_get_the_texts_ticker():
    assert resolved(TEXT, metadata={"issuer": "Morvath Ltd"}).facts.ticker is None
    assert resolved(TEXT, metadata={"issuer": "ZENTARY LIMITED"}).facts.ticker == "ZGX"


def test_a_rows_ambiguous_date_is_settled_by_the_text_or_else_reported():
    assert resolved(TEXT, metadata={"date": "04/03/2025"}).facts.date == datetime.date(2025, 4, 3)
    facts = resolved(TEXT, metadata={"date": "01/02/2025"}).facts
    assert facts.date is None
    assert facts.metadata["date"] == "01/02/2025"
    assert "could be 2025-02-01 or 2025-01-02" in facts.metadata["date_error"]
