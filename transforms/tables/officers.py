"""One row for each position that a document gives a person."""

from collections.abc import Iterator

import pyarrow as pa

from transforms.records.analysis import Analysis
from transforms.tables.boxes import page_of
from transforms.tables.table import Row, Table, versioned

_SCHEMA = versioned(
    doc_id=pa.string(),
    entity_id=pa.int32(),
    person=pa.string(),
    role=pa.string(),
    organisation=pa.string(),
    organisation_from_issuer=pa.bool_(),
    event=pa.string(),
    page=pa.int32(),
    status=pa.string(),
    role_class=pa.string(),
    effective_date=pa.date32(),
    person_key=pa.string(),
    organisation_key=pa.string(),
    confidence=pa.float32(),
    start_char=pa.int32(),
    end_char=pa.int32(),
)


def _rows(analysis: Analysis) -> Iterator[Row]:
    for position in analysis.positions:
        # The mention may be in an earlier sentence, for which this one says "he" or "she".
        place = max(analysis.entities[position.entity_id].start, position.start)
        yield {
            "entity_id": position.entity_id,
            "person": position.person,
            "role": position.role,
            "organisation": position.organisation,
            "organisation_from_issuer": position.organisation_from_issuer,
            "event": position.event,
            "page": page_of(analysis.document, place),
            "status": position.status,
            "role_class": position.role_class,
            "effective_date": position.effective_date,
            "person_key": position.person_key,
            "organisation_key": position.organisation_key,
            "confidence": position.confidence,
            "start_char": position.start,
            "end_char": position.end,
        }


OFFICERS = Table("officers", _SCHEMA, _rows)
