from pathlib import Path

import pytest

from benchmarks import analyst
from benchmarks.output import Found
from benchmarks.verdicts import (
    Verdict,
    judge_answers,
    judge_header,
    judge_names,
    judge_officers,
    same_company,
)
from recipe.files import write_records
from tests.benchmarks.test_entities import page

RIGHT, WRONG, MISSING = Verdict
STORED_OUTPUT = str(Path(__file__).parents[1] / "stored/output_1/out")
TICKERS = {"a": "VGL", "b": "HRL", "c": None, "d": "ZGX", "e": None}
OUTPUT = {name: Found({"ticker": ticker}) for name, ticker in TICKERS.items()}
WANTED = {"a": "VGL", "b": "VGL", "c": "VGL", "d": "", "e": ""}


def verdicts(cases):
    return [case.verdict for case in cases]


@pytest.mark.parametrize(
    ("found", "is_same"),
    [
        ("HARL AND PENNIFOLD PTY. LTD.", True),
        ("The Harl & Pennifold Group", True),
        ("Harl & Penny", False),
        ("Limited", False),
        ("", False),
    ],
)
def test_an_issuer_may_differ_by_its_legal_form_and_last_words(found, is_same):
    assert same_company(found, "Harl & Pennifold Limited") == is_same


def test_a_document_without_a_label_is_not_judged():
    labels = [{"id": name, "ticker": ticker or None} for name, ticker in WANTED.items()]
    assert verdicts(judge_header(labels, OUTPUT, "ticker")) == [RIGHT, WRONG, MISSING]


def test_an_empty_answer_asks_for_a_null():
    answers = [{"file": name, "ticker": ticker} for name, ticker in WANTED.items()]
    cases = judge_answers(answers, OUTPUT, "ticker")
    assert verdicts(cases) == [RIGHT, WRONG, MISSING, WRONG, RIGHT]


def test_a_short_name_that_is_asked_twice_is_judged_by_two_mentions():
    mention = {"page": 1, "type": "ORG", "text": "Vorley"}
    entities = [{**mention, "canonical_name": name} for name in ("Vorley Gold Ltd", None)]
    answer = {"file": "a.pdf", "page": "1", "short": "Vorley", "full": "Vorley Gold Limited"}
    answers = [answer, answer, {**answer, "page": "2"}]
    cases = judge_names(answers, {"a.pdf": Found({}, entities=entities)})
    assert verdicts(cases) == [RIGHT, WRONG, MISSING]


def test_an_officer_is_matched_by_canonical_name_and_by_role_without_its_organisation():
    labelled = page(
        "[OFFICER [ROLE Chair of [ORG Vorley]] [PER Quill]] met "
        "[OFFICER [PER Tom Marsh], [ROLE CFO]] and [OFFICER [ROLE Director] [PER Una Reyes]]"
    )
    found = Found(
        {},
        entities=[{"text": "Quill", "canonical_name": "Ida Quill"}],
        officers=[{"person": "Ida Quill", "role": "Chair"}, {"person": "Tom Marsh", "role": "CEO"}],
    )
    assert verdicts(judge_officers([labelled], {"a.pdf": found})) == [RIGHT, WRONG, MISSING]


def test_a_runs_folder_is_scored_against_gold_pages_and_answers(tmp_path, capsys):
    officer = "[OFFICER [PER Imogen Thackeray], [ROLE Managing Director]]"
    write_records(tmp_path / "gold.jsonl", [page(officer, file="board-change.pdf")])
    (tmp_path / "facts.csv").write_text("file,ticker,date\nboard-change.pdf,QBK,2020-01-01\n")
    (tmp_path / "names.csv").write_text("file,page,short,full\nboard-change.pdf,1,Nobody,\n")
    analyst.main([STORED_OUTPUT, f"--gold={tmp_path / 'gold.jsonl'}", f"--answers={tmp_path}"])
    assert capsys.readouterr().out.splitlines()[2:] == [
        "| `ticker` | Answered | 1 | 1 | 0 | 0 |",
        "| `date` | Answered | 1 | 0 | 1 | 0 |",
        "| `canonical_name` | Answered | 1 | 0 | 0 | 1 |",
        "| `officers` | PDFs | 1 | 1 | 0 | 0 |",
    ]
