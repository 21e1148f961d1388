import datetime
import re
import shutil

import pyarrow.parquet as pq
import pytest

from pipeline import link
from pipeline.report import main
from pipeline.report.folder import name_page
from pipeline.report.timeline import timeline
from tests.pipeline.outputs import write_output


@pytest.fixture
def output(tmp_path):
    return write_output(tmp_path / "out")


def report(output, *flags):
    site = output.parent / "site"
    assert main([str(output), "--site", str(site), *flags]) == 0
    return site


def test_a_whole_report_has_no_note_and_no_markup_from_a_document(output):
    assert link.main([str(output)]) == 0
    site = report(output)
    assert 'class="note"' not in (site / "index.html").read_text()
    assert len(list(site.glob("documents/*.html"))) == 3
    assert not [path for path in site.rglob("*.*") if "<img" in path.read_text()]


def test_a_part_is_called_a_part_and_earlier_pages_go(output):
    (report(output) / "names" / "mine.html").touch()
    site = report(output, "--max_documents=1", "--max_names=2")
    assert (len(list(site.glob("documents/*"))), len(list(site.glob("names/*")))) == (1, 2 + 1)
    assert "latest 1 of 3 documents" in (site / "index.html").read_text()
    assert "Only 2 of 9 companies and people" in (site / "index.html").read_text()
    assert "Supply Agreement" in next(site.glob("documents/*")).read_text()


def test_an_unfinished_output_is_called_so(output):
    (output / "_SUCCESS").unlink()
    assert "unfinished" in (report(output) / "index.html").read_text()


def test_an_output_without_the_newer_columns_and_tables_is_read(output):
    shutil.rmtree(output / "officers")
    for path in output.glob("documents/*"):
        pq.write_table(pq.read_table(path).drop_columns(["title", "date", "metadata"]), path)
    assert "board.pdf" in (report(output) / "documents.html").read_text()


def test_an_output_without_documents(tmp_path):
    site = report(write_output(tmp_path / "out", []))
    assert "None was found" in (site / "index.html").read_text()


def test_a_damaged_table_is_named(output, capsys):
    (output / "entities" / "1.parquet").write_bytes(b"PAR1")
    assert main([str(output), "--site", str(output.parent / "site")]) == 1
    assert "entities/1.parquet" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("source", "site", "cause"),
    [("none", "site", "not the output"), ("out", "out", "neither empty")],
)
def test_a_wrong_call_writes_nothing(output, capsys, source, site, cause):
    with pytest.raises(SystemExit, match="2"):
        main([str(output.parent / source), "--site", str(output.parent / site)])
    assert cause in capsys.readouterr().err
    assert not list(output.parent.rglob("*.html"))


def test_a_bookmark_of_the_first_release_leads_to_the_partys_page(output):
    bookmark = report(output) / name_page("PER nerida voskuyl")
    assert not bookmark.exists()
    bookmark.touch()
    report(output)
    [target] = re.findall('href="(.*?)"', bookmark.read_text())
    assert "<h1>Nerida Voskuyl</h1>" in (bookmark.parent / target).read_text()


def test_a_timeline_keeps_its_empty_periods():
    def periods(*counts):
        return timeline([(datetime.date.fromisoformat(day), count) for day, count in counts])

    days = {"31 Jan 2025": 2, "1 Feb 2025": 0, "2 Feb 2025": 1}
    assert periods(("2025-01-31", 2), ("2025-02-02", 1)) == ("Day", days)
    months = {"Dec 2024": 5, "Jan 2025": 0, "Feb 2025": 1}
    assert periods(("2024-12-01", 2), ("2024-12-09", 3), ("2025-02-28", 1)) == ("Month", months)
    unit, years = periods(("2010-05-01", 2), ("2025-02-28", 1))
    assert (unit, len(years), years["2010"], years["2025"]) == ("Year", 16, 2, 1)
