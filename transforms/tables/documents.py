"""One row for each input document, failed ones too."""

from collections.abc import Iterator

import pyarrow as pa

from transforms.records.analysis import Analysis
from transforms.records.companies import Identifier
from transforms.tables.table import Row, Table, printable, versioned

_IDENTIFIER = pa.struct([(name, pa.string()) for name in Identifier._fields])
_SCHEMA = versioned(
    doc_id=pa.string(),
    uri=pa.string(),
    record_id=pa.string(),
    sha256=pa.string(),
    status=pa.string(),
    error=pa.string(),
    error_code=pa.string(),
    issuer=pa.string(),
    ticker=pa.string(),
    date=pa.date32(),
    title=pa.string(),
    metadata=pa.map_(pa.string(), pa.string()),
    text=pa.string(),
    page_offsets=pa.list_(pa.int32()),
    unread_pages=pa.list_(pa.int32()),
    warning=pa.string(),
    run_id=pa.string(),
    processed_at=pa.timestamp("us", tz="UTC"),
    model_id=pa.string(),
    kind=pa.string(),
    issuer_key=pa.string(),
    identifiers=pa.map_(pa.string(), pa.string()),
    named_identifiers=pa.list_(_IDENTIFIER),
)


def _rows(analysis: Analysis) -> Iterator[Row]:
    document, facts, failure = analysis.document, analysis.facts, analysis.document.failure
    yield {
        "uri": printable(document.uri),
        "record_id": document.record_id,
        "sha256": document.sha256,
        "status": "failed" if failure else "ok",
        "error": printable(failure.message) if failure else None,
        "error_code": failure.code if failure else None,
        "issuer": facts.issuer,
        "ticker": facts.ticker,
        "date": facts.date,
        "title": facts.title,
        "metadata": list(facts.metadata.items()),
        "text": None if failure else document.text,
        "page_offsets": document.page_offsets,
        "unread_pages": document.unread_pages,
        "warning": analysis.warnings and printable(analysis.warnings),
        "kind": facts.kind,
        "issuer_key": facts.issuer_key,
        "identifiers": list(facts.identifiers.items()),
        "named_identifiers": analysis.companies.identifiers,
    }


DOCUMENTS = Table("documents", _SCHEMA, _rows)


_HEADER = ("issuer", "ticker", "date", "title")
GIVEN_COLUMNS = (*_HEADER, "metadata")


def given_fields(row: Row) -> dict[str, str]:
    """What a row shows of all that a user can give, spelled as a user gives it."""
    return dict(row["metadata"] or ()) | {name: str(row[name]) for name in _HEADER if row[name]}
