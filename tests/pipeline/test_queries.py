"""Run the code on docs/queries.md against an output whose answers are known."""

import re
from pathlib import Path

import duckdb
import pytest

from tests.pipeline.outputs import write_output

PAGE = (Path(__file__).parents[2] / "docs" / "queries.md").read_text(encoding="utf-8")
_, SETUP, *SECTIONS = re.split(r"^## ", PAGE, flags=re.MULTILINE)
ANSWERS = {
    "Board changes": [
        ("2025-03-04", "Zentary Gold Limited", "Nerida Voskuyl", "Chair", "appointed"),
        ("2025-03-04", "Zentary Gold Limited", "Perrin Ashgrove", "Chair", "resigned"),
    ],
    "One person across companies": [
        ("Zentary Gold Limited", "Chair", "2025-03-04", "2025-03-04"),
        ("Harl & Pennifold Ltd", "Director", "2025-06-09", "2025-06-09"),
    ],
    "Who is named with a company": [
        ("nerida voskuyl", "2"),
        ("colm eskerdale", "1"),
        ("harl and pennifold ltd", "1"),
        ("marta eskerdale", "1"),
        ("perrin ashgrove", "1"),
    ],
    "Mentions by month": [("2025-03", "2"), ("2025-06", "1")],
}


def code(section, language):
    [block] = re.findall(rf"```{language}\n(.*?)```", section, re.DOTALL)
    return block


@pytest.fixture(autouse=True)
def output(tmp_path, monkeypatch):
    write_output(tmp_path / "out")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("section", SECTIONS, ids=lambda section: section.partition("\n")[0])
def test_duckdb_and_pandas_give_the_answer(section):
    in_sql = duckdb.connect().execute(code(SETUP, "sql") + code(section, "sql")).fetchall()
    scope = {}
    exec(code(SETUP, "python") + code(section, "python"), scope)
    in_pandas = scope["answer"].itertuples(index=False)
    for rows in (in_sql, in_pandas):
        found = [tuple(str(cell).removesuffix(" 00:00:00") for cell in row) for row in rows]
        assert found == ANSWERS[section.partition("\n")[0]]
