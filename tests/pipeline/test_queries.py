"""Run the code on docs/queries.md against an output whose answers are known."""

import re
from dataclasses import replace
from pathlib import Path

import duckdb
import pytest

from models.conjunctions.names import describe
from models.conjunctions.records import Join
from pipeline import link
from tests.pipeline.outputs import analyses, write_output
from tests.transforms.marked import resolved
from transforms.reconcile.joined import tie_conjunctions
from transforms.segment import segment

PAGE = (Path(__file__).parents[2] / "docs" / "queries.md").read_text(encoding="utf-8")
_, SETUP, *SECTIONS = re.split(r"^## ", PAGE, flags=re.MULTILINE)
ANSWERS = {
    "Board changes": [
        ("2025-03-04", "Zentary Gold Limited", "Nerida Voskuyl", "Chair", "joins", "2025-04-01"),
        ("2025-03-04", "Zentary Gold Limited", "Perrin Ashgrove", "Chair", "leaves", "None"),
    ],
    "Who bought what, and the sentence that says so": [
        (
            "Harl & Pennifold Ltd",
            "Morvath Haulage Pty Ltd",
            "4500000.0",
            "AUD",
            "Harl has agreed to acquire Morvath Haulage Pty Ltd for A$4.5 million.",
        )
    ],
    "Which directors bought on market": [
        ("2025-04-03", "Corvane Limited", "Ida Quill", "4000", "5000.0")
    ],
    "Who crossed 5%": [("2025-05-02", "Corvane Limited", "Vorley Pty Ltd", "above", "6.5")],
    "One person across companies": [
        ("Zentary Gold Limited", "Chair", "joins", "2025-03-04", "2025-03-04"),
        ("Harl & Pennifold Ltd", "Director", "holds", "2025-06-09", "2025-06-09"),
    ],
    "Who is named with a company": [
        ("Nerida Voskuyl", "2"),
        ("Colm Eskerdale", "1"),
        ("Harl & Pennifold Ltd", "1"),
        ("Marta Eskerdale", "1"),
        ("Morvath Haulage Pty Ltd", "1"),
        ("Perrin Ashgrove", "1"),
    ],
    "Names at a conjunction": [
        ("Colm and Marta Eskerdale", "Colm Eskerdale"),
        ("Colm and Marta Eskerdale", "Marta Eskerdale"),
    ],
    "Mentions by month": [("2025-03", "2"), ("2025-06", "1")],
}
NOTICES = [
    "Appendix 3Y\nName of entity\t[ORG Corvane Limited]\nName of Director\t[PER Ida Quill]\n"
    "Date of last notice\t1 May 2024\nDate of change\t3 April 2025\nNumber acquired\t4,000\n"
    "Value/Consideration\t$1.25 per share\nNature of change\tOn-market trade",
    "Form 603\nTo Company Name/Scheme\t[ORG Corvane Limited]\nName\t[ORG Vorley Pty Ltd]\n"
    "The holder became a substantial holder on\t2 May 2025\n"
    "2. Details of voting power\nOrdinary\t650,000\t650,000\t6.5%",
]


def code(section, language):
    [block] = re.findall(rf"```{language}\n(.*?)```", section, re.DOTALL)
    return block


def with_conjunctions(analysis, *candidates):
    text, rows = analysis.document.text, []
    for candidate in candidates:
        start = text.index(candidate)
        join = Join(text.index("and", start), "external", 0.9)
        rows.append(describe(text, (start, start + len(candidate)), "", [join], []))
    return tie_conjunctions(replace(segment(analysis), conjunctions=tuple(rows)))


@pytest.fixture(autouse=True)
def output(tmp_path, monkeypatch):
    first, *others = analyses()
    text = f"{first.document.text}\n\nTerms and Conditions"
    first = replace(first, document=replace(first.document, text=text))
    first = with_conjunctions(first, "Colm and Marta Eskerdale", "Terms and Conditions")
    notices = [resolved(own, uri=f"/in/{number}.txt") for number, own in enumerate(NOTICES)]
    write_output(tmp_path / "out", [first, *others, *notices])
    assert link.main([str(tmp_path / "out")]) == 0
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
