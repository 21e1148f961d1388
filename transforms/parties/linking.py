"""Link an output's parties: the steps in order."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Self

import numpy as np
import pyarrow as pa

from gazetteers.registers import Register
from transforms.parties import company_names, corrected, memory, person_names
from transforms.parties.clusters import Clusters
from transforms.parties.companies import join_companies
from transforms.parties.corrections import Correction, read_corrections
from transforms.parties.people import join_people
from transforms.parties.references import gather_references
from transforms.parties.short_names import join_short_names
from transforms.store.database import Database, add_table, open_database, run_script
from transforms.store.linked import Stamp, current_stamp, digest_of_parts, write_linked
from transforms.store.mirror import mirrored
from transforms.store.reading import OutputReader
from transforms.store.withheld import add_every_fact, withhold
from transforms.tables.parties import LINKED_SCHEMAS

LINK_RULES = 1  # raise it when the same output would be linked, or a name read, otherwise
_COUNTS = """
select type, count(distinct root) from members where documents > 0 group by type
union all select 'wrong', count(distinct fact_id) from wrong"""


@dataclass(frozen=True, slots=True)
class Given:
    """What a user knows of the parties."""

    register: Register = field(default_factory=Register)
    corrections: Sequence[Correction] = ()

    @classmethod
    def load(cls, registers: Sequence[str], corrections: str | None) -> Self:
        """Raises ValueError, naming the file and the cause, if one is unusable."""
        return cls(Register.load(registers), read_corrections(corrections) if corrections else ())

    @property
    def digest(self) -> str:
        return sha256(repr((self.register.companies, self.corrections)).encode()).hexdigest()[:16]


def load_lists() -> None:
    """Load what reading names needs, as a launcher can while it waits for its job."""
    company_names.read_company("Zentary Gold Limited")
    person_names.likeness("bob voskuyl", "robert voskuyl")


def update_parties(reader: OutputReader, given: Given, *, afresh: bool = False) -> Stamp:
    """Bring a locked output's `parties` and `party_links` up to date, and apply its corrections."""
    stamp = current_stamp(reader)
    if stamp and (stamp.given, stamp.rules) == (given.digest, LINK_RULES) and not afresh:
        return stamp
    with mirrored(reader) as local, open_database(local) as database:
        stamp = find_parties(database, local, given, afresh=afresh)
        withhold(database, reader)
        order = dict(reversed(LINKED_SCHEMAS.items()))
        write_linked(database, reader.folder, memory.MEMORY_SCHEMAS | order, stamp)
    return stamp


def find_parties(
    database: Database, reader: OutputReader, given: Given, *, afresh: bool = False
) -> Stamp:
    """Make `linked.parties` and `linked.party_links` in the database, and write nothing.

    `afresh` weighs all the evidence again, where otherwise a party that was found before stays.
    """
    database.execute("create schema linked")
    add_every_fact(database, reader.folder)
    earlier = memory.recall(database, reader.folder, None if afresh else LINK_RULES)
    run_script(database, __package__, "documents.sql")
    gather_references(database, given.register)
    corrected.match_corrections(database, given.corrections)
    run_script(database, __package__, "nodes.sql")
    corrected.find_corrected_nodes(database)

    clusters = memory.kept_parties(database, earlier)
    faults = corrected.correct_clusters(database, clusters)
    for join in (join_companies, join_short_names, join_people):
        join(database, clusters)
        _add_roots(database, clusters)

    corrected.match_facts_by_party(database)
    memory.give_ids(database)
    run_script(database, __package__, "rows.sql")
    faults |= corrected.idle_lines(database, given.corrections)
    [(latest,)] = database.sql("select coalesce(max(read_at), 0) from docs").fetchall()
    return Stamp(
        parts=digest_of_parts(reader),
        given=given.digest,
        rules=LINK_RULES,
        latest=latest,
        counts=dict(sorted(database.sql(_COUNTS).fetchall())),
        notes=[f"Line {line} {fault}" for line, fault in sorted(faults.items())],
    )


def _add_roots(database: Database, clusters: Clusters) -> None:
    nodes = np.arange(len(clusters.reasons), dtype=np.int32)
    roots, reasons = clusters.roots(), pa.array(clusters.reasons, pa.string())
    add_table(database, "roots", pa.table({"node": nodes, "root": roots, "reason": reasons}))
