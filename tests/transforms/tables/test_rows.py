import datetime

import numpy as np
import pyarrow.parquet as pq

from transforms.records.analysis import Analysis
from transforms.records.conjunction import Conjunction, Join
from transforms.records.document import Document, Failure, WordBoxes
from transforms.records.entity import Entity
from transforms.records.facts import Facts, Position
from transforms.store.extracted import read_extracted, to_extracted
from transforms.tables.schemas import SCHEMAS, to_tables

TEXT = "Corvane\fChair Ilse and Owen"
WORDS = WordBoxes(
    spans=np.array([(0, 7), (8, 13), (14, 18), (19, 22), (23, 27)], np.int32),
    pages=np.array([1, 2, 2, 2, 2], np.int32),
    boxes=np.array(
        [(10, 5, 50, 15), *((x, 20, x + 25, 30) for x in (10, 40, 70, 100))], np.float32
    ),
)
PDF = Document(
    "/a.pdf",
    text=TEXT,
    page_offsets=(0, 8),
    words=WORDS,
    running_spans=((0, 7),),
    metadata={"k": "v"},
)


def entity(start, end, kind):
    return Entity(start, end, kind, TEXT[start:end], TEXT[start:end], 0.5)


def table(analysis, name, *columns):
    found = to_tables([analysis], run_id="run", model_id="model")[name]
    return [tuple(row.values()) for row in found.select(columns).to_pylist()]


def test_entities_know_their_parent_page_and_whether_they_are_in_a_header():
    entities = (
        entity(0, 7, "ORG"),
        entity(8, 18, "OFFICER"),
        entity(8, 13, "ROLE"),
        entity(14, 18, "PER"),
    )
    analysis = Analysis(PDF, entities=entities)
    assert table(
        analysis, "entities", "entity_id", "parent_id", "depth", "page", "in_running_text"
    ) == [
        (0, None, 0, 1, True),
        (1, None, 0, 2, False),
        (2, 1, 1, 2, False),
        (3, 1, 1, 2, False),
    ]
    assert table(analysis, "entities", "boxes")[1] == (
        [{"page": 2, "x0": 10, "top": 20, "x1": 65, "bottom": 30}],
    )


def test_text_without_pages_has_nulls():
    analysis = Analysis(Document("/a.txt", text=TEXT), entities=(entity(0, 7, "ORG"),))
    assert table(analysis, "entities", "page", "boxes") == [(None, None)]
    assert table(analysis, "documents", "page_offsets", "status", "error") == [(None, "ok", None)]


def test_conjunctions_officers_and_facts_become_rows():
    analysis = Analysis(
        PDF,
        entities=(entity(14, 18, "PER"),),
        conjunctions=(
            Conjunction(
                14,
                27,
                "GivenName and GivenName",
                "external",
                0.5,
                (Join(19, "external", 0.5),),
                ("Ilse", "Owen"),
            ),
        ),
        positions=(Position(0, "Ilse", "Chair", "Corvane", True, "appointed"),),
        facts=Facts("Corvane", "CVM", datetime.date(2025, 3, 4), "Board", {"desk": "mining"}),
    )
    assert table(analysis, "conjunctions", "text", "page", "joins", "names") == [
        (
            "Ilse and Owen",
            2,
            [{"start_char": 19, "label": "external", "confidence": 0.5}],
            ["Ilse", "Owen"],
        )
    ]
    assert table(analysis, "officers", "person", "role", "event", "page") == [
        ("Ilse", "Chair", "appointed", 2)
    ]
    assert table(analysis, "documents", "ticker", "date", "metadata", "model_id") == [
        ("CVM", datetime.date(2025, 3, 4), [("desk", "mining")], "model")
    ]


def test_a_failed_document_is_a_row_with_its_cause():
    analysis = Analysis(Document("/a.pdf", failure=Failure("encrypted", "It needs a password")))
    assert table(analysis, "documents", "status", "error_code", "error", "text") == [
        ("failed", "encrypted", "It needs a password", None)
    ]


def test_no_documents_give_empty_tables_with_their_schemas():
    assert {
        name: found.schema for name, found in to_tables([], run_id="r", model_id="m").items()
    } == SCHEMAS


def test_a_stored_document_comes_back_whole_from_any_row_group(tmp_path):
    failed = Document("/b.jsonl", "7", failure=Failure("empty", "The row is empty"))
    pq.write_table(
        to_extracted([failed, failed, PDF], "xyz"), tmp_path / "part.parquet", row_group_size=2
    )
    (first, _), (second, version) = read_extracted(str(tmp_path / "part.parquet"), [1, 2])
    assert (first, version) == (failed, "z")
    assert repr(second) == repr(PDF)
