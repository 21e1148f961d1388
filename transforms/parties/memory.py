"""What one linking leaves for the next, so that parties and their ids last.

A party stays whole while all its documents and its corrections are as they were, whatever new
documents say. An id belongs to one node, and a party goes by the oldest id among its nodes.
"""

import pyarrow as pa

from gazetteers import files
from transforms.parties.clusters import Clusters
from transforms.store.database import Database, add_view, run_script, stream
from transforms.store.folder import OutputFolder
from transforms.store.linked import Stamp, linked_path, read_stamp
from transforms.tables.table import versioned

MEMORY_SCHEMAS = {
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
with unchanged as (
    select node, count(*) as documents from refs join docs using (doc)
    where read_at <= {latest} group by node
)
select node, min(node) over party, reason
from earlier.nodes was left join nodes using (print)
left join unchanged using (node) left join node_corrections now using (node)
window party as (partition by party_id)
qualify bool_and(
    node is not null and was.documents = coalesce(unchanged.documents, 0)
    and was.corrections is not distinct from now.corrections
) over party"""


def recall(database: Database, folder: OutputFolder) -> Stamp | None:
    """Make the views `earlier.ids` and `earlier.nodes`. Gives the stamp of the nodes."""
    database.execute("create schema earlier")
    stamps = {table: read_stamp(folder, table) for table in MEMORY_SCHEMAS}
    if not stamps["ids"] and files.exists(path := linked_path(folder, "ids")):
        raise files.StorageError(
            f"{path} is damaged; restore it from a copy, or delete it and accept new party ids"
        )
    for table, schema in MEMORY_SCHEMAS.items():
        paths = [linked_path(folder, table)] if stamps[table] else []
        add_view(database, f"earlier.{table}", paths, schema)
    return stamps["nodes"]


def keep_parties(database: Database, clusters: Clusters, earlier: Stamp | None) -> None:
    """Join the nodes of the `earlier` linking's parties that still stand."""
    database.execute(_CORRECTIONS)
    if earlier:
        for node, lead, reason in stream(database, _KEPT.format(latest=earlier.latest)):
            clusters.join(node, lead, reason)
            clusters.explain(node, reason)


def give_ids(database: Database) -> None:
    """Make `party_ids`, and the memory's tables in the schema `linked`."""
    run_script(database, __package__, "ids.sql")
