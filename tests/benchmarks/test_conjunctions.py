from benchmarks.conjunctions import ablate
from benchmarks.conjunctions_pdfs import print_pdf_table, row_for
from benchmarks.output import Found
from pipeline import Ampersand
from transforms.reconcile import step as reconcile_step
from transforms.records.analysis import Analysis
from transforms.records.document import Document
from transforms.resources import Toolkit

TEXT = "The shares were issued to Owen and Priya Strake, who own Pellam & Strake Limited."


def candidate(text, label="external", names=(), kind="single"):
    place = {"file": "a.pdf", "page": 1, "start": 0, "end": len(text)}
    return {**place, "text": text, "label": label, "names": names, "kind": kind}


def row(text, label="external", names=(), page=1):
    return {"text": text, "label": label, "names": names, "page": page}


def test_a_candidates_row_is_the_nearest_in_length_over_its_last_conjunction():
    nearest = row("Harl and\nTane Basins")
    others = [
        row("Wirra & Harl and Tane Basins", page=2),
        row("Wirra & Harl and Morvath Basins"),
        row("Drilling Results From Wirra & Harl and Tane Basins"),
    ]
    wanted = candidate("Wirra & Harl and Tane Basins")
    assert row_for(wanted, [*others, nearest]) is nearest
    assert row_for(wanted, others[:2]) is None


def test_the_table_counts_a_candidate_without_a_row_as_wrong_and_lists_by_names_alone(capsys):
    candidates = [
        candidate("Harl & Co", "internal"),
        candidate("Zentary and Morvath"),
        candidate("Mr Owen and Priya Strake", "right_copy", ["Owen Strake", "Priya Strake"]),
        candidate("Gully North and South", "left_copy", ["Gully North", "Gully South"]),
        candidate("Ash, Elm and Oak", names=["Ash", "Elm", "Oak"], kind="list"),
    ]
    rows = [
        row("Zentary and Morvath"),
        row("Mr Owen and Priya Strake", "right_copy", ["Mr. Owen Strake", "PRIYA STRAKE"]),
        row("Gully North and South", names=["Gully North", "South"]),
        row("Elm and Oak", names=["Elm", "Oak"]),
    ]
    print_pdf_table(candidates, {"a.pdf": Found({}, conjunctions=rows)})
    assert capsys.readouterr().out.splitlines() == [
        "| Measure | Candidates | Result |",
        "|---|--:|--:|",
        "| Class accuracy, without lists | 4 | 50.0% |",
        "| F1, `internal` | 1 | 0.0 |",
        "| F1, `external` | 1 | 66.7 |",
        "| F1, `right_copy` | 1 | 100.0 |",
        "| F1, `left_copy` | 1 | 0.0 |",
        "| Every name right, copies | 2 | 50.0% |",
        "| Every name right, lists | 1 | 0.0% |",
    ]


def ablated():
    variants = ablate([Analysis(Document("text", text=TEXT))], Toolkit())
    return [analysis for [analysis] in variants.values()]


def test_the_shipped_row_is_the_job_and_only_it_settles_conjunctions():
    without, as_features, shipped = ablated()
    assert shipped.entities == Ampersand().tag(TEXT).entities
    assert [len(analysis.conjunctions) for analysis in (without, as_features, shipped)] == [0, 0, 2]


def test_every_row_keeps_the_rest_of_reconciling_and_the_later_steps(monkeypatch):
    mended = []

    def mend_officers(analysis):
        mended.append(analysis)
        return analysis

    monkeypatch.setattr(reconcile_step, "mend_officers", mend_officers)
    analyses = ablated()
    assert len(mended) == len(analyses)
    assert all(analysis.entities[-1].name_key for analysis in analyses)
