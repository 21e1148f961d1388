import datetime

from benchmarks.forms import judge
from benchmarks.output import Found
from benchmarks.verdicts import Verdict

DAY = datetime.date(2025, 4, 3)


def test_a_misread_number_is_both_missing_and_wrong():
    changes = [["acquired", 500, "issue"], ["disposed", 70, "lapse"]]
    notice = {"issuer": "Zentary Ltd", "director": "Ida Quill", "date": str(DAY)}
    row = {"director": "Ida May Quill", "changed_on": DAY, "nature": "on_market"}
    rows = [
        row | {"direction": "acquired", "quantity": 500},
        row | {"direction": "disposed", "quantity": 700},
    ]
    found = Found({"issuer": "ZENTARY LIMITED"}, director_interests=rows)
    assert list(judge([notice | {"changes": changes}], found)) == [
        ("`issuer`", Verdict.RIGHT),
        ("Numbers of securities", Verdict.RIGHT),
        ("`changed_on`", Verdict.RIGHT),
        ("`nature`", Verdict.WRONG),
        ("Numbers of securities", Verdict.MISSING),
        ("Numbers of securities", Verdict.WRONG),
    ]


def test_a_holders_figures_are_judged_only_where_they_are_labelled():
    notice = {"issuer": "Zentary", "holder": "Vorley", "date": None, "percent_after": 6}
    row = {"holder": "Harl Ltd", "changed_on": DAY, "percent_after": 6.0, "votes_after": 9}
    assert list(judge([notice], Found({"issuer": None}, substantial_holdings=[row]))) == [
        ("`issuer`", Verdict.MISSING),
        ("`holder`", Verdict.WRONG),
        ("Votes and percentages", Verdict.RIGHT),
    ]
