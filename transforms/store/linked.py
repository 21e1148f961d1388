"""The files that linking writes, and what they record of the output that they were made from.

    parties/ampersand.parquet, party_links/ampersand.parquet    each replaced whole
    _ampersand/linked/*.parquet                                 what the next linking builds on

All are ready before the first is replaced, and `parties` is the last. The next linking knows
by their stamps if a kill came between.
"""

import json
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass, field
from hashlib import sha256

import pyarrow as pa
import pyarrow.parquet as pq

from gazetteers import files
from transforms.store.database import BATCH, Database
from transforms.store.folder import LINKED, WITHHELD, OutputFolder
from transforms.store.parquet import COMPRESSION, DamagedFile, opened
from transforms.store.reading import OutputReader
from transforms.tables.parties import LINKED_SCHEMAS

_STAMP_KEY = b"ampersand_linked"


@dataclass(frozen=True, slots=True)
class Stamp:
    parts: str  # a digest of the output's parts
    given: str  # a digest of the registers and the corrections
    rules: int
    latest: int = 0  # the latest `processed_at`, in microseconds
    counts: Mapping[str, int] = field(default_factory=dict)  # of parties by type, and of "wrong"
    notes: list[str] = field(default_factory=list)  # on the lines of the corrections


def digest_of_parts(reader: OutputReader) -> str:
    """A part's name is never used for other documents."""
    return sha256(" ".join(reader.parts).encode()).hexdigest()[:16]


def linked_path(folder: OutputFolder, table: str) -> str:
    is_public = table in LINKED_SCHEMAS  # and so in a folder that may be the user's too
    return folder.part_path(table, "ampersand") if is_public else folder.part_path(LINKED, table)


def read_stamp(folder: OutputFolder, table: str) -> Stamp | None:
    """None if the file is missing or damaged."""
    try:
        with opened(linked_path(folder, table)) as file:
            stored = (file.schema_arrow.metadata or {}).get(_STAMP_KEY)
    except (FileNotFoundError, DamagedFile):
        return None
    return Stamp(**json.loads(stored)) if stored else None


def current_stamp(reader: OutputReader) -> Stamp | None:
    """The stamp of both tables, if they were made together from the output as it is now."""
    if files.exists(_unfinished(reader.folder)):
        return None
    first, second = (read_stamp(reader.folder, table) for table in LINKED_SCHEMAS)
    return first if first and first == second and first.parts == digest_of_parts(reader) else None


def mark_unlinked(folder: OutputFolder) -> None:
    """To be called before a correction changes a part, which keeps its name."""
    folder.write(_unfinished(folder), b"")


def write_linked(
    database: Database, folder: OutputFolder, schemas: Mapping[str, pa.Schema], stamp: Stamp
) -> None:
    """Write the tables of the database's schema `linked`, and replace the files in this order."""
    stamped = {_STAMP_KEY: json.dumps(asdict(stamp))}

    def to_bytes(table: str) -> bytes:
        schema, sink = schemas[table], pa.BufferOutputStream()
        schema = schema.with_metadata(schema.metadata | stamped)
        with (
            database.cursor() as cursor,
            pq.ParquetWriter(sink, schema, compression=COMPRESSION) as writer,
        ):
            rows = cursor.table(f"linked.{table}").select(*schema.names)
            for batch in rows.to_arrow_reader(5 * BATCH):
                writer.write_batch(batch.cast(schema))
        return sink.getvalue().to_pybytes()

    with ThreadPoolExecutor(2) as threads:
        paths = [linked_path(folder, table) for table in schemas]
        contents = dict(zip(paths, threads.map(to_bytes, schemas), strict=True))
    files.write_together(contents, scratch=folder.scratch)
    files.remove(_unfinished(folder))


def remove_linked(folder: OutputFolder) -> None:
    for table in LINKED_SCHEMAS:
        files.remove(linked_path(folder, table))
    for private in (LINKED, WITHHELD):
        for name in folder.parts_in(private):
            files.remove(folder.part_path(private, name))


def _unfinished(folder: OutputFolder) -> str:
    return folder.path(f"{LINKED}/unfinished")
