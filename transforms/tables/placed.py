"""Rows for records whose fields are their table's columns, but for their place in the text."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict

from transforms.records.analysis import Analysis
from transforms.records.facts import Relation
from transforms.records.notices import DirectorInterest, SubstantialHolding
from transforms.tables.boxes import page_of
from transforms.tables.table import Row


def placed_rows(
    analysis: Analysis, records: Iterable[Relation | DirectorInterest | SubstantialHolding]
) -> Iterator[Row]:
    for record in records:
        page = page_of(analysis.document, record.start)
        yield asdict(record) | {"page": page, "start_char": record.start, "end_char": record.end}
