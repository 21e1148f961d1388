"""Take facts out of their tables, and keep them so that they can be put back.

    _ampersand/withheld/TABLE.parquet    the table's columns, and the `reading` of the document

A row is in its table, or withheld, or for a moment in both: each is written to its new place before
it leaves the old one. A withheld row counts only while its document has not been read again.
"""

import pyarrow as pa
import pyarrow.compute as pc

from gazetteers import files
from transforms.store.database import Database, add_view
from transforms.store.folder import WITHHELD, OutputFolder
from transforms.store.linked import mark_unlinked
from transforms.store.merge import without_ids
from transforms.store.parquet import conform, row_groups
from transforms.store.reading import OutputReader
from transforms.tables.schemas import SCHEMAS

FACT_TABLES = ("officers", "relations", "director_interests", "substantial_holdings")

# It stays the same when a file is moved, which `doc_id` does not.
_READINGS = """
create view readings as
select doc_id, md5(concat_ws('|', parse_filename(uri), record_id, sha256, epoch_us(processed_at)))
    as reading
from stored.documents"""
_STORED = "select *, hash(fact) as fact_id, false as is_withheld from stored.{table} fact"
_HIDDEN = """
with hidden as (
    select readings.doc_id, fact.* exclude (doc_id, reading)
    from withheld.{table} fact join readings using (reading)
    except from stored.{table} where doc_id in (
        select readings.doc_id from readings semi join withheld.{table} using (reading)
    )
)
select *, hash(fact), true from hidden fact"""


def add_every_fact(database: Database, folder: OutputFolder) -> None:
    """Make the tables `every.officers` and so on: withheld rows too, and each with a `fact_id`."""
    database.execute(f"create schema withheld; create schema every; {_READINGS}")
    present = folder.parts_in(WITHHELD)
    for table in FACT_TABLES:
        database.execute(f"create table every.{table} as {_STORED.format(table=table)}")
        if table in present:
            path = folder.part_path(WITHHELD, table)
            add_view(database, f"withheld.{table}", [path], _schema(table))
            database.execute(f"insert into every.{table} {_HIDDEN.format(table=table)}")


def withhold(database: Database, reader: OutputReader) -> None:
    """Leave in the tables just the facts whose `fact_id` is not in `wrong`."""
    if not database.sql("from wrong limit 1").fetchall() and not reader.folder.parts_in(WITHHELD):
        return
    for table in FACT_TABLES:
        facts = database.sql(f"""
            select *, fact_id in (select fact_id from wrong) as is_wrong from every.{table}
            where doc_id in (
                select doc_id from every.{table}
                where is_withheld or fact_id in (select fact_id from wrong)
            )""")
        facts = facts.join(database.table("readings"), "doc_id").order("doc_id, start_char")
        rows = facts.to_arrow_table()
        if not len(rows):
            continue
        is_wrong, is_withheld = pc.field("is_wrong"), pc.field("is_withheld")
        path, schema = reader.folder.part_path(WITHHELD, table), _schema(table)
        if moving := rows.filter(is_wrong != is_withheld)["doc_id"].to_pylist():
            mark_unlinked(reader.folder)
            reader.folder.write_table(path, conform(rows.filter(is_wrong | is_withheld), schema))
            right = rows.filter(pc.field("doc_id").isin(moving) & ~is_wrong)
            _replace_rows(reader, table, set(moving), right)
            reader.folder.write_table(path, conform(rows.filter(is_wrong), schema))


def _schema(table: str) -> pa.Schema:
    return SCHEMAS[table].append(pa.field("reading", pa.string()))


def _replace_rows(reader: OutputReader, table: str, doc_ids: set[str], rows: pa.Table) -> None:
    """A part's file keeps its own schema, which may be that of an older format."""
    for part in reader.parts:
        own = doc_ids.intersection(reader.table("documents", part, ["doc_id"])[0].to_pylist())
        path = reader.folder.part_path(table, part)
        if own and files.exists(path):
            stored = pa.concat_tables(row_groups(path))
            new = conform(rows.filter(pc.field("doc_id").isin(own)), stored.schema)
            reader.folder.write_table(path, pa.concat_tables([without_ids(own)(stored), new]))
