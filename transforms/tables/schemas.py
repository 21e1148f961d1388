"""The Arrow schemas of the output tables. docs/output.md describes each column."""

import pyarrow as pa

FORMAT_VERSION = 1
FORMAT_KEY = "ampersand_format"


def versioned(*fields: tuple[str, pa.DataType]) -> pa.Schema:
    """A schema whose files carry the format version."""
    return pa.schema(fields, metadata={FORMAT_KEY: str(FORMAT_VERSION)})


BOX = pa.struct([("page", pa.int32()), *((side, pa.float32()) for side in ("x0", "top", "x1", "bottom"))])
JOIN = pa.struct([("start_char", pa.int32()), ("label", pa.string()), ("confidence", pa.float32())])

DOCUMENTS = versioned(
    ("doc_id", pa.string()),
    ("uri", pa.string()),
    ("record_id", pa.string()),
    ("sha256", pa.string()),
    ("status", pa.string()),
    ("error", pa.string()),
    ("error_code", pa.string()),
    ("issuer", pa.string()),
    ("ticker", pa.string()),
    ("date", pa.date32()),
    ("title", pa.string()),
    ("metadata", pa.map_(pa.string(), pa.string())),
    ("text", pa.string()),
    ("page_offsets", pa.list_(pa.int32())),
    ("unread_pages", pa.list_(pa.int32())),
    ("warning", pa.string()),
    ("run_id", pa.string()),
    ("processed_at", pa.timestamp("us", tz="UTC")),
    ("model_id", pa.string()),
)

ENTITIES = versioned(
    ("doc_id", pa.string()),
    ("entity_id", pa.int32()),
    ("parent_id", pa.int32()),
    ("depth", pa.int32()),
    ("type", pa.string()),
    ("start_char", pa.int32()),
    ("end_char", pa.int32()),
    ("text", pa.string()),
    ("name", pa.string()),
    ("canonical_name", pa.string()),
    ("name_key", pa.string()),
    ("register_code", pa.string()),
    ("page", pa.int32()),
    ("boxes", pa.list_(BOX)),
    ("in_running_text", pa.bool_()),
    ("confidence", pa.float32()),
)

CONJUNCTIONS = versioned(
    ("doc_id", pa.string()),
    ("start_char", pa.int32()),
    ("end_char", pa.int32()),
    ("text", pa.string()),
    ("page", pa.int32()),
    ("pattern", pa.string()),
    ("label", pa.string()),
    ("confidence", pa.float32()),
    ("joins", pa.list_(JOIN)),
    ("names", pa.list_(pa.string())),
)

OFFICERS = versioned(
    ("doc_id", pa.string()),
    ("entity_id", pa.int32()),
    ("person", pa.string()),
    ("role", pa.string()),
    ("organisation", pa.string()),
    ("organisation_from_issuer", pa.bool_()),
    ("event", pa.string()),
    ("page", pa.int32()),
)

SCHEMAS = {"documents": DOCUMENTS, "entities": ENTITIES, "conjunctions": CONJUNCTIONS, "officers": OFFICERS}
