"""What one linking leaves for the next, so that parties and their ids last.

A party stays whole while all its documents and its corrections are as they were, whatever new
documents say. An id belongs to one node, and a party goes by the oldest id among its nodes. The
spellings are kept as they were read, so that a day's linking reads only the day's new ones.
"""

import pyarrow as pa

from gazetteers import files
from transforms.parties import company_names, person_names
from transforms.parties.clusters import BY_NAME, Clusters
from transforms.store.database import Database, add_view, run_script
from transforms.store.folder import OutputFolder
from transforms.store.linked import Stamp, linked_path, read_stamp
from transforms.tables.table import versioned

MEMORY_SCHEMAS = {
    "companies": versioned(name=pa.string(), **company_names.COLUMNS),
    "people": versioned(name=pa.string(), **person_names.COLUMNS),
    "ids": versioned(party_id=pa.string(), age=pa.int64(), print=pa.uint64()),  # 1 is the oldest
    "nodes": versioned(
        print=pa.uint64(),
        key=pa.string(),
        party_id=pa.string(),
        reason=pa.string(),
        documents=pa.int32(),
        corrections=pa.string(),  # a digest of the lines that name it
    ),
}
_CORRECTIONS = """
create table node_corrections as
select node, md5(string_agg(distinct wording, '|' order by wording)) as corrections
from corrected group by node"""
_KEPT = """
create table kept as
with unchanged as (
    select node, count(*) as documents from refs join docs using (doc)
    where read_at <= getvariable('linked_until') group by node
)
select node, min(node) over party as lead, reason
from earlier.nodes was left join nodes using (print)
left join unchanged using (node) left join node_corrections now using (node)
window party as (partition by party_id)
qualify bool_and(
    node is not null and was.documents = coalesce(unchanged.documents, 0)
    and was.corrections is not distinct from now.corrections
) over party and getvariable('linked_until') is not null"""
_AS_KEPT = f"""
select coalesce(lead, node) as lead, coalesce(reason, '{BY_NAME}') as reason
from nodes left join kept using (node) order by node"""


def recall(database: Database, folder: OutputFolder, rules: int | None) -> Stamp | None:
    """Make the views of the schema `earlier`. Gives the stamp of its nodes, if of these rules."""
    database.execute("create schema earlier")
    stamps = {table: read_stamp(folder, table) for table in MEMORY_SCHEMAS}
    if not stamps["ids"] and files.exists(path := linked_path(folder, "ids")):
        raise files.StorageError(
            f"{path} is damaged; restore it from a copy, or delete it and accept new party ids"
        )
    current = {table: stamp for table, stamp in stamps.items() if stamp and stamp.rules == rules}
    for table, schema in MEMORY_SCHEMAS.items():
        is_usable = stamps[table] if table in ("ids", "nodes") else table in current
        paths = [linked_path(folder, table)] if is_usable else []
        add_view(database, f"earlier.{table}", paths, schema)
    return current.get("nodes")


def kept_parties(database: Database, earlier: Stamp | None) -> Clusters:
    """The nodes, joined as in the `earlier` linking's parties that still stand. Makes `kept`."""
    database.execute(f"set variable linked_until = {earlier.latest if earlier else 'null'}")
    database.execute(_CORRECTIONS)
    database.execute(_KEPT)
    nodes = database.sql(_AS_KEPT).fetchnumpy()
    return Clusters(nodes["lead"].tolist(), nodes["reason"].tolist())


def give_ids(database: Database) -> None:
    """Make `party_ids`, and the memory's tables in the schema `linked`."""
    run_script(database, __package__, "ids.sql")
