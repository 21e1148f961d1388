"""The two tables that linking derives from all the others, and replaces whole."""

import pyarrow as pa

from transforms.tables.table import versioned

LINKED_SCHEMAS = {
    "parties": versioned(
        party_id=pa.string(),
        type=pa.string(),
        name=pa.string(),
        category=pa.string(),
        aliases=pa.list_(pa.string()),
        former_names=pa.list_(pa.string()),
        register_code=pa.string(),
        identifiers=pa.map_(pa.string(), pa.string()),
        documents=pa.int32(),
        first_date=pa.date32(),
        last_date=pa.date32(),
        former_ids=pa.list_(pa.string()),
    ),
    "party_links": versioned(
        doc_id=pa.string(),
        type=pa.string(),
        name_key=pa.string(),
        party_id=pa.string(),
        reason=pa.string(),
    ),
}
