"""JSON Lines and Parquet."""

import gzip
import io
import json
from datetime import date

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from transforms.extract.extractor import Extractor
from transforms.extract.settings import ExtractSettings

TWO = '{"id": "a", "text": "Una"}\n{"id": 7, "text": "Ivo"}\n'


def summary(documents):
    return [
        (document.record_id, document.failure.code if document.failure else document.text)
        for document in documents
    ]


def parquet(**columns):
    pq.write_table(pa.table(columns), saved := io.BytesIO())
    return saved.getvalue()


def many(count):
    rows = ({"id": number, "text": f"Row {number**5}"} for number in range(count))
    return "".join(json.dumps(row) + "\n" for row in rows).encode()


@pytest.mark.parametrize(
    "saved",
    [
        TWO,
        TWO.strip(),
        "\ufeff" + TWO.replace("\n", "\r\n"),
        TWO.replace("\n", "\r"),
        "\n" + TWO.replace("\n", "\n \n\ufeff"),
        TWO.replace('"id"', '"ID"').replace('"text"', '"Text "').replace("7", "7.0"),
    ],
)
def test_json_lines_are_read_however_they_were_saved(extractor, saved):
    data, expected = saved.encode(), [("a", "Una"), ("7", "Ivo")]
    assert summary(extractor.read("a.jsonl", data)) == expected
    assert summary(extractor.read("a.jsonl.gz", gzip.compress(data))) == expected


def test_each_bad_line_fails_alone_and_every_row_has_its_own_id(extractor):
    rows = [
        (b'{"id": "a", "text": "One\xe2\x80\xa8line"}', ("a", "One\u2028line")),
        (b'{"id": "b", "text": ', ("line 2", "damaged")),
        (b'{"id": "a", "text": "Again"}', ("line 3", "damaged")),
        (b'{"text": "No id"}', ("line 4", "No id")),
        (b'{"id": "c", "body": "Misnamed"}', ("c", "no_text")),
        (b'{"id": "d", "text": 5}', ("d", "damaged")),
        (b'{"id": "e", "text": ""}', ("e", "empty")),
        (b'{"id": "f", "text": "Zo\xeb"}', ("line 8", "encoding")),
        (b"[" * 100_000, ("line 9", "damaged")),
        (b'"text"', ("line 10", "damaged")),
        (b'{"id": "g\\ud83d", "text": "A\\ud83d B"}', ("g\ufffd", "A\ufffd B")),
    ]
    documents = list(extractor.read("a.jsonl", b"\n".join(line for line, _ in rows)))
    assert summary(documents) == [expected for _, expected in rows]
    assert documents[2].failure.message == "Line 3: An earlier row has the same id, 'a'"
    assert "'body'" in documents[4].failure.message


def test_other_fields_become_metadata(extractor):
    [document] = extractor.read(
        "a.jsonl", b'{"id": "a", "text": "Una", "ticker": "PCB", "tags": ["x"], "none": null}'
    )
    assert document.metadata == {"ticker": "PCB", "tags": '["x"]'}


@pytest.mark.parametrize("indent", [None, 2])
def test_plain_json_is_refused_once(extractor, indent):
    data = json.dumps([{"id": "a", "text": "Una"}], indent=indent).encode()
    assert summary(extractor.read("a.jsonl", data)) == [(None, "unsupported")]


def test_a_gzip_file_cut_short_keeps_the_rows_before_the_cut(extractor):
    *whole, last = extractor.read("a.jsonl.gz", gzip.compress(many(3000))[:-4000])
    assert len(whole) > 1000
    assert not any(document.failure for document in whole)
    assert "cut short" in last.failure.message


def test_a_gzip_bomb_is_refused_before_it_is_all_read(extractor):
    stream = io.BytesIO(gzip.compress(b" " * 1_000_000) * 2000)
    [document] = extractor.read("a.jsonl.gz", stream)
    assert "--max_gzip_ratio" in document.failure.message
    assert stream.tell() < 200_000


def test_a_stream_is_read_as_its_rows_are_wanted_and_the_byte_limit_is_for_each_line():
    stream = io.BytesIO(b'{"id": "long", "text": "%s"}\n' % (b"x" * 200) + many(20_000))
    documents = Extractor(ExtractSettings(max_bytes=100)).read("a.jsonl", stream)
    assert summary([next(documents), next(documents)]) == [("line 1", "too_large"), ("0", "Row 0")]
    documents.close()
    assert stream.tell() < 50_000


def test_a_failing_stream_is_not_blamed_on_the_document(extractor):
    class Outage(io.BytesIO):
        def read1(self, size=-1):
            raise ConnectionError

    with pytest.raises(ConnectionError):
        list(extractor.read("a.jsonl", Outage()))


def test_parquet_rows_are_documents(extractor):
    data = parquet(id=[1, 2, 2, None], text=["Una", None, "Ivo", "Li"], date=[date(2025, 3, 4)] * 4)
    documents = list(extractor.read("a.parquet", data))
    assert summary(documents) == [
        ("1", "Una"),
        ("2", "no_text"),
        ("row 3", "damaged"),
        ("row 4", "Li"),
    ]
    assert documents[0].metadata == {"date": "2025-03-04"}


def test_parquet_text_may_be_binary_or_a_dictionary(extractor):
    binary = parquet(id=[b"a", b"b"], text=[b"Una", b"Zo\xeb"])
    assert summary(extractor.read("a.parquet", binary)) == [("a", "Una"), ("row 2", "encoding")]
    coded = parquet(id=["a"], text=pa.array(["Una"]).dictionary_encode())
    assert summary(extractor.read("a.parquet", coded)) == [("a", "Una")]


def test_parquet_without_text_names_its_columns(extractor):
    [document] = extractor.read("a.parquet", parquet(id=["a", "b"], body=["Una", "Ivo"]))
    assert "id, body" in document.failure.message


def test_rows_left_unread_do_not_leak_into_the_next_file(extractor):
    next(extractor.read("a.parquet", parquet(id=range(2000), text=["Una"] * 2000)))
    assert summary(extractor.read("b.parquet", parquet(id=["z"], text=["Ivo"]))) == [("z", "Ivo")]
