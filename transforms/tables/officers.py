"""One row for each position that a person holds."""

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
)


def _rows(analysis: Analysis) -> Iterator[Row]:
    for position in analysis.positions:
        yield {
            "entity_id": position.entity_id,
            "person": position.person,
            "role": position.role,
            "organisation": position.organisation,
            "organisation_from_issuer": position.organisation_from_issuer,
            "event": position.event,
            "page": page_of(analysis.document, analysis.entities[position.entity_id].start),
        }


OFFICERS = Table("officers", _SCHEMA, _rows)
