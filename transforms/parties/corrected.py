"""Apply the corrections: find what each line names, and join, part or withhold it."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any
from unicodedata import normalize

import pyarrow as pa

from transforms.names.keys import name_key
from transforms.parties.clusters import Clusters, Side
from transforms.parties.company_names import read_company
from transforms.parties.corrections import DIFFERENT, SAME, WRONG, Correction
from transforms.store.database import Database, add_rows, run_script, stream

_SIDES = {
    **dict.fromkeys(("line", "side", "names"), pa.int32()),
    **dict.fromkeys(("kind", "wording", "fact", "detail", "file"), pa.string()),
    **dict.fromkeys(("company_key", "short_stem", "person_key", "asset_key"), pa.string()),
}
_CORRECTED_NODES = """
create table corrected as
select distinct line, side, kind, wording, node, refs.type
from matches join sides using (line, side) join refs using (doc, type, name_key)
union
select line, side, kind, wording, node, type
from sides join nodes on key = company_key where is_listed and file is null"""
# A user knows a party by its name, which need not be how the fact's document spells it.
_BY_PARTY = """
insert into matches
select distinct line, side, doc, type, name_key
from (
    select distinct line, side, root from called join refs using (doc, type, name_key)
    join roots using (node)
)
join roots using (root) join refs using (node) join sides using (line, side) join docs using (doc)
where kind = 'wrong' and is_in(file, doc_id, uri, record_id);
create or replace table wrong as from named_wrong"""


def match_corrections(database: Database, corrections: Sequence[Correction]) -> None:
    """Make `matches` and `wrong`, and take what is no name out of `refs`."""
    add_rows(database, "sides", [row for own in corrections for row in _sides(own)], _SIDES)
    run_script(database, __package__, "matches.sql")


def find_corrected_nodes(database: Database) -> None:
    database.execute(_CORRECTED_NODES)


def correct_clusters(database: Database, clusters: Clusters) -> dict[int, str]:
    """Join and part what the lines say. Gives, by line, why one could not be followed."""
    different = f"select line, side, node from corrected where kind = '{DIFFERENT}'"
    for line, side, node in stream(database, different):
        clusters.put_on(node, Side(line, side == 0))
    faults = {}
    same = f"""
        select line, type, list(distinct node order by node) from corrected where kind = '{SAME}'
        group by all having count(distinct side) = 2 order by line, type"""
    for line, _, (lead, *others) in stream(database, same):
        for node in others:
            if not clusters.join(node, lead, "correction"):
                faults[line] = f"contradicts line {clusters.line_between(node, lead)}"
    two_types = f"""
        select line from corrected where kind = '{SAME}' group by line
        having count(distinct side) = 2 and count(distinct (side, type)) = count(distinct type)"""
    for [line] in stream(database, two_types):
        faults[line] = "names a company and a person, who cannot be one party"
    return faults


def match_facts_by_party(database: Database) -> None:
    database.execute(_BY_PARTY)


def idle_lines(database: Database, corrections: Sequence[Correction]) -> dict[int, str]:
    """Why each line that matches nothing does not."""
    found = "select line, side from matches union select line, side from corrected order by all"
    matched = {
        line: {side for _, side in rows}
        for line, rows in groupby(stream(database, found), itemgetter(0))
    }
    withholding = {line for [line] in stream(database, "select distinct line from wrong")}
    faults: dict[int, str] = {}
    for own in corrections:
        for side, (name, file) in enumerate(_names(own)):
            if side not in matched.get(own.line, ()):
                where = f"{file!r} does not name" if file else "no document names"
                faults.setdefault(own.line, f"matches nothing: {where} {name!r}")
        if own.kind == WRONG and own.line not in withholding:
            faults.setdefault(own.line, f"matches nothing: {own.name!r} has no such fact")
    return faults


def _names(correction: Correction) -> list[tuple[str, str]]:
    """Its one or two names, each with the file that it is meant in."""
    other_file = correction.file if correction.kind == WRONG else correction.other_file
    names = [(correction.name, correction.file), (correction.other, other_file)]
    return names if correction.other else names[:1]


def _sides(correction: Correction) -> Iterator[tuple[Any, ...]]:
    names = _names(correction)
    for side, (name, file) in enumerate(names):
        company = read_company(name)
        path = normalize("NFC", file).lower().replace("\\", "/").removeprefix("./").lstrip("/")
        yield (
            *(correction.line, side, len(names)),
            *(correction.kind, correction.wording, correction.fact),
            *(correction.detail or None, path or None),
            *(company.key, None if company.form else company.stem),
            *(name_key(name, "PER"), name_key(name, "ASSET")),
        )
