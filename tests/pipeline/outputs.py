"""A small output folder, made from entities that are written by hand."""

import pyarrow.parquet as pq

from gazetteers.registers import Register
from tests.transforms.marked import parse, stated
from transforms.records.analysis import Analysis
from transforms.records.document import Document, Failure
from transforms.tables.schemas import to_tables

SCRIPT = "</script><img src=x onerror='document.title=`hacked`'>{{ 7 * 7 }}"
FIRST_PAGE = """4 March 2025

Board Changes

[ORG Zentary Gold Limited] (ASX: ZGX) is pleased to announce that it has appointed \
[PER Nerida Voskuyl] as [ROLE Chair], effective 1 April 2025.
[PER Perrin Ashgrove] has resigned as [ROLE Chair].

"""
SECOND_PAGE = (
    "[ORG Zentary] issued shares to [PER Colm=Colm Eskerdale] and [PER@0.55 Marta Eskerdale]."
)
LATER = """9 June 2025

Supply Agreement

[ORG Harl & Pennifold Ltd] (ASX: HPL) is pleased to supply [ORG ZENTARY GOLD LTD], said
[OFFICER [ROLE [ORG Harl] Director] [PER Nerida Voskuyl]].
[ORG Harl] has agreed to acquire [ORG Morvath Haulage Pty Ltd] for A$4.5 million."""


def analyses():
    register = Register((("ZENTARY GOLD LIMITED", "ZGX"),))
    offsets = (0, len(parse(FIRST_PAGE).document.text))
    given = {"title": SCRIPT, "issuer": SCRIPT, SCRIPT: SCRIPT}
    locked = Failure("encrypted", f"It needs a password {SCRIPT}")
    return [
        stated(
            FIRST_PAGE + SECOND_PAGE,
            register,
            uri="/in/board.pdf",
            page_offsets=offsets,
            unread_pages=(2,),
        ),
        stated(LATER, register, uri="/in/supply.txt"),
        stated(
            f'[OFFICER [ROLE "{SCRIPT}] [PER Eve {SCRIPT}]] {SCRIPT}',
            uri="/in/a.jsonl",
            record_id=SCRIPT,
            metadata=given,
        ),
        Analysis(Document("/in/locked.pdf", failure=locked)),
    ]


def write_output(folder, found=None):
    """Two parts, as a run of two units writes."""
    found = analyses() if found is None else found
    for part, some in enumerate([found[:1], found[1:]]):
        for name, table in to_tables(some, run_id="run", model_id="model").items():
            (folder / name).mkdir(parents=True, exist_ok=True)
            pq.write_table(table, folder / name / f"{part}.parquet")
    (folder / "_SUCCESS").touch()
    return folder
