import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.transforms.marked import resolved, stated
from transforms.facts.forms.consideration import parse_consideration
from transforms.facts.forms.fields import Field
from transforms.facts.forms.quantities import quantities_in, readings

TOP = "Name of entity\n[ORG Zentary Gold Limited]\nName of Director\nMr [PER Colm Eskerdale]\n"
HOLDERS = """Form 604
To Company Name/Scheme\t[ORG Zentary Gold Limited] (ASX: ZGX)
1. Details of substantial holder (1)
Name\t[ORG Vorley Capital Pty Ltd] (the Company)
There was a change in the interests of the substantial holder on\t03/04/2025
2. Previous and present voting power
{}
3. Changes in relevant interests
Signature
[OFFICER [PER Owen Strake]\n[ROLE Company Secretary]]
Date: 7 April 2025"""


def field(text):
    return Field(text, 0, len(text))


def change(**values):
    labels = {
        "interest": "Direct or indirect interest",
        "holders": "Nature of indirect interest",
        "day": "Date of change",
        "before": "No. of securities held prior to change",
        "acquired": "Number acquired",
        "disposed": "Number disposed",
        "paid": "Value/Consideration",
        "after": "No. of securities held after change",
        "nature": "Nature of change",
    }
    values = {"day": "3 April 2025", **values}
    rows = "".join(f"{label}\n{values.get(name, '')}\n" for name, label in labels.items())
    return stated(
        f"Appendix 3Y\nAppendix 3Y Page 1\n01/01/2011\n{TOP}Date of last notice\n1 May 2024\n{rows}"
    )


@pytest.mark.parametrize(
    ("words", "numbers"),
    [
        ("136", [136]),
        ("Nil", []),
        ("(25,000) options", [25_000]),
        ("1.5 million shares", [1_500_000]),
        ("One ordinary share", [1]),
        ("2 000 000 shares", [2_000_000]),
        ("Shares: 500\nOptions: 2025", [500]),
        ("1. 40,000 Class 2 rights (Tranche 1)\n2. 9 shares", [40_000, 9]),
        ("5,000 options at $0.40 (40 cents), expiring 30 June 2027, on a 20-day VWAP", [5000]),
        ("300 shares held by Harl Pty Ltd ACN 000 111 222 under Listing Rule 10.11", [300]),
        ("700 shares on the exercise of 700 options", [700]),
        ("Direct 100\nIndirect: 200 shares\n300 shares\n500 shares in all", [200, 300]),
        ("1 Formerly held by a custodian.", []),
    ],
)
def test_the_quantities_of_a_field(words, numbers):
    assert [own.number for own in readings(quantities_in(field(words)))[0]] == numbers


@pytest.mark.parametrize(
    ("words", "day"),
    [
        ("(a) 30 July 2025\n(b) 24 July 2025", "2025-07-24"),
        ("3, 4 and 7 July 2025", "2025-07-03"),
        ("28 - 29 July 2025", "2025-07-28"),
        ("30 December to 2 January 2026", "2025-12-30"),
        ("29\n/\n07\n/\n2025", "2025-07-29"),
        ("Various", "None"),
    ],
)
def test_the_first_day_of_a_field(words, day):
    assert str(field(words).first_day()) == day


@pytest.mark.parametrize(
    ("words", "paid"),
    [
        ("$74.97 per share", (74.97, None, None)),
        ("A$20,000 ($0.02 each)", (0.02, 20_000, "AUD")),
        ("3.5 cents per share", (0.035, None, None)),
        ("$30,000 Performance Rights", (None, 30_000, None)),
        ("$74.97", (None, None, None)),
        ("$1.10 per share and $1.20 per share", (None, None, None)),
        ("Nil cash; estimated valuation $7,500", (None, None, None)),
    ],
)
def test_only_a_clear_price_or_total_is_parsed(words, paid):
    assert parse_consideration(words) == paid


def test_the_arithmetic_chooses_between_a_total_and_a_third_quantity():
    acquired = "1,000 shares\n2,000 shares\n3,000 shares"
    for after, wanted in [("13,000", [1000, 2000]), ("16,000", [1000, 2000, 3000])]:
        rows = change(before="10,000", acquired=acquired, after=after).director_interests
        assert [own.quantity for own in rows] == wanted


def test_the_arithmetic_sets_the_confidence():
    afters = ["10,500", "10,500 shares\n77,000 options", "", "12,345"]
    rows = [change(before="10,000", acquired="500", after=own).director_interests for own in afters]
    assert [own.confidence for [own] in rows] == [0.99, 0.95, 0.85, 0.6]


def test_each_lettered_part_has_its_own_holders_price_and_nature():
    analysis = change(
        interest="(a) Indirect\n(b) Direct",
        holders="(a) [PER Owen=Owen Strake] and [PER Priya Strake] <[ORG Strake Super Fund] A/C>",
        acquired="(a) 1,000 shares\n(b) 2,000 performance rights",
        paid="(a) $4.10 per share\n(b) Nil",
        nature="(a) On-market trade\n(b) Grant under the incentive plan",
    )
    joint, own = analysis.director_interests
    assert (joint.security, joint.price, joint.nature) == ("shares", 4.1, "on_market")
    assert joint.registered_holders == ("Owen Strake", "Priya Strake")
    assert joint.registered_holder_keys == ("owen strake", "priya strake")
    assert [analysis.entities[id].text for id in joint.registered_holder_ids] == [
        "Owen",
        "Priya Strake",
    ]
    assert (own.registered_holders, own.consideration, own.nature) == (
        ("Colm Eskerdale",),
        "Nil",
        "issue",
    )
    assert analysis.document.text[own.start : own.end] == "2,000 performance rights"


def test_a_notice_that_cannot_be_read_gives_a_warning_and_no_number():
    analysis = change(before="10,000", acquired="See the attached table", after="12,000")
    assert analysis.director_interests == ()
    assert "form 3Y, its numbers of securities could not be read" in analysis.warning
    assert change(acquired="Nil", disposed="-").warning is None


def test_a_directors_notice_settles_the_header_and_the_officers():
    analysis = change(acquired="500")
    facts, [position] = analysis.facts, analysis.positions
    assert (facts.issuer, facts.kind, facts.date) == (
        "Zentary Gold Limited",
        "director_interest",
        None,
    )
    assert (position.person, position.status, position.role) == (
        "Colm Eskerdale",
        "holds",
        "Director",
    )


@pytest.mark.parametrize(
    ("form", "label", "status"),
    [
        ("3X", "Date of appointment", "joins"),
        ("3Z", "Date that director ceased to be\ndirector", "leaves"),
    ],
)
def test_an_initial_or_final_notice_gives_holdings_and_a_change(form, label, status):
    analysis = stated(
        f"Appendix {form}\n{TOP}{label}\n1 May 2025\n"
        "Part 1\nNumber & class of securities\n4,000 ordinary shares\n"
        "Part 2\nName of holder & nature of interest\nNumber & class of securities\n"
        "[ORG Harl Pty Ltd]\n9,000 options\n[ORG Morvath Pty Ltd]\n250 shares\nPart 3\nN/A"
    )
    assert [
        (own.direction, own.quantity, *own.registered_holders)
        for own in analysis.director_interests
    ] == [
        ("held", 4000, "Colm Eskerdale"),
        ("held", 9000, "Harl Pty Ltd"),
        ("held", 250, "Morvath Pty Ltd"),
    ]
    [position] = analysis.positions
    assert (position.status, str(position.effective_date)) == (status, "2025-05-01")


@pytest.mark.parametrize(
    ("table", "figures", "confidence"),
    [
        ("5,000,000\t5.00%\t7,000,000\t7.00%", (5_000_000, 5, 7_000_000, 7), 0.95),
        ("5,000,000\n7,000,000\n5.00\n7.00", (5_000_000, 5, 7_000_000, 7), 0.95),
        (
            "5,000,000 5% (based on 100,000,000 shares) 7,000,000 7%",
            (5_000_000, 5, 7_000_000, 7),
            0.95,
        ),
        ("1,000 1.0% 2,000 2.0%\nTotal 6,000 6.0% 8,000 8.0%", (6000, 6, 8000, 8), 0.95),
        ("5,000,000 5.00% 700,000 7.00%", (5_000_000, 5, 700_000, 7), 0.6),
        ("See Annexure A", (None,) * 4, 0.95),
    ],
)
def test_a_holders_votes(table, figures, confidence):
    analysis = resolved(HOLDERS.format(table))
    [row] = analysis.substantial_holdings
    assert (row.votes_before, row.percent_before, row.votes_after, row.percent_after) == figures
    assert (row.confidence, bool(analysis.warning)) == (confidence, figures[0] is None)


def test_a_holders_notice_is_its_targets_and_its_signatory_is_not_the_targets_officer():
    analysis = stated(HOLDERS.format("5,000,000 5.00% 7,000,000 7.00%"))
    facts, [relation] = analysis.facts, analysis.relations
    assert (facts.issuer, facts.ticker, str(facts.date)) == (
        "Zentary Gold Limited",
        "ZGX",
        "2025-04-07",
    )
    assert (relation.subject, relation.relation, relation.percent) == (
        "Vorley Capital Pty Ltd",
        "shareholder",
        7,
    )
    assert [own.person for own in analysis.positions if own.organisation != facts.issuer] == [
        "Owen Strake"
    ]


def test_a_company_that_slips_under_the_holders_label_is_not_the_holder():
    labels = "Form 605\nTo Company Name/Scheme\nACN/ARSN\n1. Details of substantial holder\nName\n"
    ceased = "\nThe holder ceased to be a substantial holder on 3/4/2025"
    both = resolved(f"{labels}[ORG Zentary Ltd]\n[ORG Vorley Pty Ltd]{ceased}")
    [row] = both.substantial_holdings
    assert (row.company, row.holder, row.confidence) == ("Zentary Ltd", "Vorley Pty Ltd", 0.6)
    assert str(row.changed_on) == "2025-04-03"
    alone = resolved(f"{labels}[ORG Zentary Ltd]{ceased}")
    assert not alone.substantial_holdings and "its holder and its company" in alone.warning


def test_values_that_come_apart_from_their_labels_are_taken_in_order_with_less_confidence():
    labels = "604 page 1/2 15 July 2001\nForm 604\nTo Company Name/Scheme\nACN/ARSN\n"
    labels += "1. Details of substantial holder\nName\nACN/ARSN\n"
    labels += "The previous notice was given on\nThe previous notice was dated\n"
    values = "[ORG Zentary Ltd]\n[ORG Vorley Pty Ltd]\n3/4/2025\n1/2/2025\n1/2/2025\n"
    values += "5,000,000\n5.0%\n7,000,000\n7.0%"
    [row] = resolved(f"{labels}3. Changes in relevant interests\n{values}").substantial_holdings
    assert (row.company, row.holder, str(row.changed_on)) == (
        "Zentary Ltd",
        "Vorley Pty Ltd",
        "2025-04-03",
    )
    assert (row.votes_after, row.confidence) == (7_000_000, 0.6)


LINES = [
    *TOP.splitlines(),
    *HOLDERS.splitlines()[:8],
    "Appendix 3Y",
    "Appendix 3X",
    "Part 1",
    "Part 2",
]
LINES += [
    "Date of last notice",
    "Date of appointment",
    "Number acquired",
    "Number disposed",
    "Class",
]
LINES += [
    "No. of securities held",
    "Note: If consideration is",
    "(a) 1,000 shares",
    "Total 9" * 9,
    "5%",
    "\f",
]


@given(st.lists(st.sampled_from(LINES), max_size=40))
def test_any_order_of_a_forms_lines_is_read_without_a_fault(lines):
    analysis = stated("\n".join(["Appendix 3Y", TOP, "Date of last notice", *lines]))
    assert "step failed" not in (analysis.warning or "")
    for row in (*analysis.director_interests, *analysis.substantial_holdings):
        assert 0 <= row.start < row.end <= len(analysis.document.text)
