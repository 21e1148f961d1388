import csv
import datetime
import os
import shutil
import signal
from dataclasses import replace
from urllib.parse import unquote

import openpyxl
import pyarrow.parquet as pq
import pytest

from pipeline import query
from pipeline.launch.runners import direct
from pipeline.query.watch import read_watch_list
from tests.pipeline.jobs import ROOT, STORED, beam_workers, call, write_texts

FORMULAS = ['=HYPERLINK("http://example.test")', "+1", "@SUM(A1)", " -2", "<r><t>x</t></r>", "{=1}"]


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    """The samples, of which a second run has added one, and a copy of another."""
    folder = tmp_path_factory.mktemp("query")
    source = shutil.copytree(ROOT / "samples", folder / "in #1")
    (source / "new-chair.pdf").unlink()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(direct, "start_workers", beam_workers)
        assert call(source, folder / "out") == 0
        shutil.copy(ROOT / "samples/new-chair.pdf", source)
        shutil.copy(source / "board-change.pdf", source / "again.pdf")
        assert call(source, folder / "out") == 0
    return folder / "out"


@pytest.fixture
def ask(out, tmp_path):
    def rows(*arguments):
        assert query.main([str(out), *map(str, arguments), f"--output={tmp_path}/a.parquet"]) == 0
        return pq.read_table(tmp_path / "a.parquet").to_pylist()

    return rows


def changed(rows):
    return sorted(f"{row['person']} {row['change']}" for row in rows)


def test_the_readme_shows_the_table_that_is_printed(out, capsys, monkeypatch):
    monkeypatch.setattr("sys.stdout.isatty", lambda: False)
    assert query.main([str(out), "changes"]) == 0
    assert capsys.readouterr().out in (ROOT / "README.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "question", ["changes", "trades", "holdings", "relations", "deals", "mentions", "people"]
)
def test_the_samples_answer_each_question_with_its_proof(ask, question):
    rows = ask(question.upper())
    assert rows
    for row in rows:
        assert all(row[column] for column in "date ticker title source page sentence".split())


@pytest.mark.parametrize("columns", [40, 80, 120])
def test_a_table_fits_its_terminal_and_breaks_no_word(out, capsys, monkeypatch, columns):
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    monkeypatch.setattr(shutil, "get_terminal_size", lambda *_: os.terminal_size((columns, 24)))
    assert query.main([str(out), "changes", "--limit=3"]) == 0
    *table, last = capsys.readouterr().out.splitlines()
    assert {"Non-Executive", "2025-07-01", "Quillbrook"} <= set(" ".join(table).split())
    assert max(map(len, table)) <= max(columns, 60)
    assert last.startswith("The first 3.")


@pytest.mark.parametrize(
    "typed",
    ["YCG", "asx:ycg", "YCG.AX", "yarrowee", "YARROWEE COPPER & GOLD LTD", "Yarrowee Copper (YCG)"],
)
def test_a_company_as_people_type_it(ask, typed):
    assert changed(ask("changes", "--party", typed)) == [
        "Declan Pryor joins",
        "Odette Farrowby leaves",
    ]


@pytest.mark.parametrize("typed", ["Mr Declan J. Pryor", "PRYOR, Declan", "pryor"])
def test_a_person_as_people_type_them(ask, typed):
    assert changed(ask("changes", "--party", typed)) == [
        "Declan Pryor joins",
        "Declan Pryor leaves",
    ]


def test_a_former_name_and_an_id_find_their_party(ask):
    [mention, *_] = ask("mentions", "--party", "Corvane Petroleum")
    assert mention["party"] == "Corvane Energy Ltd"
    assert ask("mentions", "--party", mention["party_id"])[0] == mention


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["changes", "--party", "Quilbrok Minerals"], "Quillbrook Minerals Limited (QBK)"),
        (["changes", "--party", "Renwick"], "could be"),
        (["chnages"], "did you mean changes?"),
        (["select nothing from changes"], "nothing"),
        (["changes", "--output", "a.xls"], "must end in .xlsx"),
        (["changes", "--watch", "none.txt"], "no such file"),
    ],
)
def test_a_wrong_call_says_what_is_nearest(out, capsys, arguments, said):
    assert query.main([str(out), *arguments]) == 2
    assert said in capsys.readouterr().err


def test_ctrl_c_ends_a_question_with_status_130(out):
    earlier = signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_REAL, 1.5)
    try:
        assert query.main([str(out), "select sum(hash(range)) from range(1e15::bigint)"]) == 130
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, earlier)


def test_an_answer_is_not_written_among_the_tables(out):
    assert query.main([str(out), "changes", f"--output={out}/officers/mine.parquet"]) == 2


def test_a_watch_list_reports_its_strangers_and_answers_for_the_rest(ask, tmp_path, capsys):
    (tmp_path / "watch.txt").write_text("Nobody Mining\nThackeray, Farrowby\n")
    rows = ask("changes", "--watch", tmp_path / "watch.txt")
    assert changed(rows) == ["Imogen Thackeray joins", "Odette Farrowby leaves"]
    said = capsys.readouterr().err
    assert "'Nobody Mining' matches no party" in said
    assert "'Farrowby' is taken for Odette Farrowby" in said


@pytest.mark.parametrize(
    ("content", "watched"),
    [
        (b"# mine\r\nASX\r\n\r\nBrell, Inc\r\n", [["ASX"], ["Brell, Inc"]]),
        (b'My list\nName\n"Brell, Inc"\nSoci\xe9t\xe9,\n', [["Brell, Inc"], ["Société"]]),
        (b"Mine;;\nHeld;Company;ASX code\n5;Harl;HRL\n;Brell;\n", [["HRL", "Harl"], ["Brell"]]),
    ],
)
def test_a_watch_list_as_people_save_it(tmp_path, content, watched):
    (tmp_path / "watch.csv").write_bytes(content)
    assert read_watch_list(str(tmp_path / "watch.csv")) == watched


@pytest.mark.parametrize("flags", [["--new"], ["--since", "23 June 2025"], ["--since=23/6/25"]])
def test_new_and_since_narrow_sql_too(ask, flags):
    assert changed(ask("changes", *flags)) == ["Declan Pryor joins", "Odette Farrowby leaves"]
    counts = "select (select count(*) from documents) a, (select count(*) from changes) b"
    assert ask(counts, *flags) == [{"a": 1, "b": 2}]


def test_a_date_that_could_be_two_is_refused(out, capsys):
    with pytest.raises(SystemExit, match="2"):
        query.main([str(out), "changes", "--since", "3/4/2025"])
    assert "2025-04-03 or 2025-03-04" in capsys.readouterr().err


def test_a_workbook_has_dates_numbers_filters_and_a_link(out, tmp_path):
    assert query.main([str(out), "trades", "--new", f"--output={tmp_path}/none.xlsx"]) == 0
    assert openpyxl.load_workbook(tmp_path / "none.xlsx").sheetnames == ["trades", "notes"]
    assert query.main([str(out), "trades", f"--output={tmp_path}/new/a.XLSX"]) == 0
    sheet = openpyxl.load_workbook(tmp_path / "new/a.XLSX").active
    cells = {heading.value: cell for heading, cell in zip(*sheet.rows, strict=True)}
    assert cells["changed_on"].value == datetime.datetime(2025, 3, 12)
    assert (cells["quantity"].value, cells["confidence"].value) == (300_000, 0.99)
    assert cells["sentence"].value == "Number acquired 300,000"
    assert sheet.auto_filter.ref == sheet.dimensions
    link = cells["source"].hyperlink
    assert unquote(link.target).lower() == f"file://{out.parent}/in #1/appendix-3y.pdf".lower()
    assert link.location == "page=1"


def test_text_never_becomes_a_formula_or_a_control_code(out, tmp_path, capsys):
    sql = f'select unnest({FORMULAS}) as "=A1", -2 as source, now() as time, [1, 2] as list'
    for ending in ("xlsx", "csv"):
        assert query.main([str(out), sql, f"--output={tmp_path}/a.{ending}"]) == 0
    cells = next(openpyxl.load_workbook(tmp_path / "a.xlsx").active.columns)
    assert [cell.value.strip() for cell in cells] == ["=A1", *map(str.strip, FORMULAS)]
    assert {cell.data_type for cell in cells} == {"s"}
    rows = list(csv.reader((tmp_path / "a.csv").read_text("utf-8-sig").splitlines()))
    assert [row[0][0] for row in rows] == list("'''''<{")
    assert (rows[1][1], rows[1][3]) == ("-2", "1; 2")
    assert query.main([str(out), "select chr(27) || '[2J[red]' as text"]) == 0
    assert r"\x1b[2J[red]" in capsys.readouterr().out


def test_a_run_says_what_it_found_and_a_resumed_one_loses_no_news(tmp_path, monkeypatch, capsys):
    def stopping(orders, lock=None):
        beam_workers(replace(orders, units=orders.units[:1]))
        raise KeyboardInterrupt

    text = "Harl Limited (ASX: HRL) announces that it has appointed {} as Director.".format
    source, out = write_texts(tmp_path / "in", a=text("Ida Quill")), tmp_path / "out"
    monkeypatch.setattr(direct, "start_workers", beam_workers)
    assert call(source, out) == 0
    write_texts(source, b=text("Colm Eskerdale"), c=text("Nerida Voskuyl"), d=text("Ida Quill") * 2)
    with monkeypatch.context() as patch:
        patch.setattr(direct, "start_workers", stopping)
        assert call(source, out, "--unit_documents=2") == 130
    capsys.readouterr()
    assert call(source, out) == 0
    said = capsys.readouterr().out
    assert "2 changes, 0 trades, 0 holdings, 0 deals" in said
    assert f"python -m pipeline.query {out} changes --new" in said


def test_an_output_of_format_1_is_answered_as_it_is(tmp_path):
    target = f"--output={tmp_path}/a.parquet"
    assert query.main([str(STORED / "output_1/out"), "changes", "--party=QBK", target]) == 0
    rows = pq.read_table(tmp_path / "a.parquet").to_pylist()
    assert changed(rows) == ["Declan Pryor leaves", "Imogen Thackeray joins"]
    assert all(row["sentence"] for row in rows)
