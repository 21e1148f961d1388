"""The list of the output tables."""

import datetime
from collections.abc import Sequence

import pyarrow as pa

from transforms.records.analysis import Analysis
from transforms.tables.conjunctions import CONJUNCTIONS
from transforms.tables.documents import DOCUMENTS
from transforms.tables.entities import ENTITIES
from transforms.tables.notices import DIRECTOR_INTERESTS, SUBSTANTIAL_HOLDINGS
from transforms.tables.officers import OFFICERS
from transforms.tables.relations import RELATIONS
from transforms.tables.table import build_table

TABLES = (
    DOCUMENTS,
    ENTITIES,
    CONJUNCTIONS,
    OFFICERS,
    RELATIONS,
    DIRECTOR_INTERESTS,
    SUBSTANTIAL_HOLDINGS,
)
SCHEMAS = {table.name: table.schema for table in TABLES}


def to_tables(
    analyses: Sequence[Analysis], *, run_id: str | None, model_id: str | None
) -> dict[str, pa.Table]:
    """Every table's rows for these documents, by name."""
    now = datetime.datetime.now(datetime.UTC)
    audit = {"run_id": run_id, "processed_at": now, "model_id": model_id}
    stamped = [(analysis, {"doc_id": analysis.document.doc_id, **audit}) for analysis in analyses]
    tables = {}
    for table in TABLES:
        rows = (row | stamp for analysis, stamp in stamped for row in table.rows(analysis))
        tables[table.name] = build_table(rows, table.schema)
    return tables
