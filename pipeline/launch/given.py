"""Find the finished documents whose line in the metadata file has changed."""

from collections.abc import Iterator, Mapping, Set

from transforms.metadata import Metadata
from transforms.store.extracted import parse_given
from transforms.store.folder import OutputFolder
from transforms.store.ledger import Ledger
from transforms.store.parquet import read_columns
from transforms.store.state import State
from transforms.tables.documents import DOCUMENTS, GIVEN_COLUMNS, given_fields


def with_changed_lines(
    folder: OutputFolder, state: State, finished: Ledger, metadata: Metadata, inputs: Set[str]
) -> set[str]:
    """A line that has gone counts only for `inputs`: the file may list just the day's documents."""
    changed, unrecorded = set(), {}
    for doc_id, entry in finished.items():
        if entry.failed:
            continue
        earlier = parse_given(entry.given) if entry.given else None
        line = metadata.line(entry.uri, entry.record_id, earlier)
        if line is None:
            if earlier and doc_id in inputs:
                changed.add(doc_id)
        elif entry.given is None:
            unrecorded[doc_id] = line.fields
        elif earlier is None or line.fields != earlier.fields:
            changed.add(doc_id)
    return changed | set(_not_shown(folder, state, unrecorded))


def _not_shown(
    folder: OutputFolder, state: State, lines: Mapping[str, Mapping[str, str]]
) -> Iterator[str]:
    """Format 1 stored no lines, but the documents table shows what each said."""
    for part in state.parts if lines else ():
        path = folder.part_path(DOCUMENTS.name, part)
        for row in read_columns(path, DOCUMENTS.schema, ["doc_id", *GIVEN_COLUMNS]).to_pylist():
            if not lines.get(row["doc_id"], {}).items() <= given_fields(row).items():
                yield row["doc_id"]
