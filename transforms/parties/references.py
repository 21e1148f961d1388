"""Gather an output's references to companies and people, and read each spelling once."""

from collections.abc import Callable, Mapping, Sequence
from itertools import islice
from typing import Any

import pyarrow as pa

from gazetteers.registers import Register
from transforms.parties import company_names, person_names
from transforms.store.database import BATCH, Database, add_rows, run_script, stream


def gather_references(database: Database, register: Register) -> None:
    """Make `refs`, and the tables that describe their spellings."""
    listed = [(name, code, place) for place, (name, code) in enumerate(register.companies)]
    columns = {"name": pa.string(), "code": pa.string(), "place": pa.int32()}
    add_rows(database, "listed", listed, columns)
    run_script(database, __package__, "references.sql")
    _read(database, "ORG", "companies", company_names.read_company, company_names.COLUMNS)
    _read(database, "PER", "people", person_names.read_person, person_names.COLUMNS)
    run_script(database, __package__, "keys.sql")


def _read(
    database: Database,
    type: str,
    table: str,
    read: Callable[[str], Sequence[Any]],
    columns: Mapping[str, pa.DataType],
) -> None:
    """Keys are made afresh from names, so that those of older rules link too."""
    database.execute(f"""
        create table {table} as select spelling, known.* exclude (name)
        from spellings join earlier.{table} known using (name) where type = '{type}';
        create view linked.{table} as from spellings join main.{table} using (spelling)""")
    new = f"select spelling, name from spellings anti join {table} using (spelling)"
    spellings = stream(database, f"{new} where type = '{type}'")
    while rows := [(spelling, *read(name)) for spelling, name in islice(spellings, BATCH)]:
        add_rows(database, table, rows, {"spelling": pa.int32(), **columns})
