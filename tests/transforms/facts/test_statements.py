"""What the shipped facts model reads, given the right entities."""

from dataclasses import astuple

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.transforms.marked import resolved, shipped_facts_model, stated
from transforms.facts import step
from transforms.segment import segment

NERIDA, COLM = "[PER Nerida Voskuyl]", "[PER Colm Eskerdale]"
HARL, MORVATH = "[ORG Harl Gas Ltd]", "[ORG Morvath Pty Ltd]"
GIVEN = {"issuer": "Zentary Ltd", "date": "2025-03-04"}


def positions(marked):
    found = stated(marked, metadata=GIVEN).positions
    parts = [(p.person, p.status, p.role, p.organisation, p.effective_date) for p in found]
    return sorted(" ".join(str(part).split()[0] for part in own if part) for own in parts)


@pytest.mark.parametrize(
    ("marked", "wanted"),
    [
        (f"[OFFICER [ROLE Chair] {NERIDA}] said so.", ["Nerida holds Chair Zentary"]),
        (
            f"[OFFICER {NERIDA}\n[ROLE President] and [ROLE CEO]]",
            ["Nerida holds CEO Zentary", "Nerida holds President Zentary"],
        ),
        (f"said [OFFICER {COLM}, [ROLE CFO of {HARL}]].", ["Colm holds CFO Harl"]),
        (
            f"We have appointed Ms {NERIDA} as [ROLE Chair] from 1 April.",
            ["Nerida joins Chair Zentary 2025-04-01"],
        ),
        (
            f"{HARL} has appointed {NERIDA} as its new [ROLE CEO].",
            ["Nerida joins CEO Harl"],
        ),
        (
            f"Mr {COLM} has resigned from the Board with immediate effect.",
            ["Colm leaves Board Zentary 2025-03-04"],
        ),
        (
            f"{NERIDA} will replace {COLM} as [ROLE Chair].",
            ["Colm leaves Chair Zentary", "Nerida joins Chair Zentary"],
        ),
        (
            f"{NERIDA} and {COLM} have retired as Directors.",
            ["Colm leaves Director Zentary", "Nerida leaves Director Zentary"],
        ),
        (
            f"We have appointed Ms {NERIDA} as [ROLE CFO]. "
            f"She was formerly [ROLE Treasurer of {HARL}].",
            ["Nerida held Treasurer Harl", "Nerida joins CFO Zentary"],
        ),
        (
            f"The Board has nominated {COLM} for election as a [ROLE Director].",
            ["Colm proposed Director Zentary"],
        ),
        (
            f"Directors\n{NERIDA}\n{COLM} (resigned 20 January 2025)",
            ["Colm leaves Director Zentary 2025-01-20", "Nerida holds Director Zentary"],
        ),
        (f"{COLM} has not resigned as [ROLE Chair].", ["Colm holds Chair Zentary"]),
        (f"{COLM} became [ROLE CFO of {HARL}] in 2004 and left in 2009.", ["Colm held CFO Harl"]),
        (f"{COLM} has appointed a new [ROLE CEO].", []),
        (f"The resolution to elect {COLM} as a [ROLE Director] was defeated.", []),
    ],
)
def test_positions(marked, wanted):
    assert positions(marked) == wanted


def test_a_committees_chair_is_not_the_boards_and_an_auditor_is_not_the_clients_officer():
    text = (
        f"{NERIDA} has been appointed [ROLE Chair of the Audit Committee].\n\n"
        "Auditor’s Independence Declaration\n\n[ORG Pellam Strake LLP]\nChartered Accountants\n\n"
        f"[OFFICER {COLM}\n[ROLE Partner]]"
    )
    nerida, colm = stated(text, metadata=GIVEN).positions
    assert (nerida.role_class, colm.organisation) == ("committee", "Pellam Strake LLP")


@pytest.mark.parametrize(
    ("marked", "wanted"),
    [
        (f"{MORVATH} is a wholly owned subsidiary of {HARL}.", ["Morvath subsidiary Harl"]),
        (f"{HARL} holds a 19.9% stake in the Company.", ["Harl shareholder Zentary 19.9%"]),
        (
            f"We have sold {MORVATH} to {HARL} for A$3m.",
            ["Harl acquires Morvath A$3m", "Zentary sells Morvath A$3m"],
        ),
        (
            "Drilling has begun at the Company's 80% owned [ASSET Mulga Flat Project].",
            ["Zentary operates Mulga 80%"],
        ),
        (f"{HARL} acted as underwriter to the offer.", ["Harl advises Zentary underwriter"]),
        (f"{HARL} has signed a supply agreement with {MORVATH}.", ["Harl agreement Morvath"]),
        (f"{HARL} (formerly {MORVATH}) is listed.", ["Morvath renamed Harl"]),
        (f"Shares in {HARL} and {MORVATH} fell.", []),
    ],
)
def test_relations(marked, wanted):
    found = stated(marked, metadata=GIVEN).relations
    ends = [(own.subject, own.object) for own in found]
    ends = [
        sorted(two) if own.relation == "agreement" else two
        for own, two in zip(found, ends, strict=True)
    ]
    parts = [
        (one, own.relation, other, own.value) for own, (one, other) in zip(found, ends, strict=True)
    ]
    assert sorted(" ".join(part.split()[0] for part in own if part) for own in parts) == wanted


PIECES = [
    NERIDA,
    COLM,
    HARL,
    MORVATH,
    "[ROLE Chair]",
    f"[ROLE CEO of {HARL}]",
    "[ASSET Mulga Mine]",
]
PIECES += "he|She|we|the Company|Board|Audit Committee|appointed|resigned as|bought".split("|")
PIECES += ["and", ",", ".", "(", "“", "\n\n", "\f"]
PIECES += [
    "On 3 May 2025",
    "31 June",
    "29 February",
    "today",
    "$5m",
    "5%",
    "2024",
    "auditor",
    "said",
]
texts = st.lists(st.sampled_from(PIECES), max_size=120).map(" ".join)


def facts_of(analysis):
    rows = map(astuple, (*analysis.positions, *analysis.relations))
    return [
        [pytest.approx(own, abs=1e-3) if isinstance(own, float) else own for own in row]
        for row in rows
    ]


@given(st.lists(texts, min_size=1, max_size=3))
def test_any_text_is_read_alike_alone_and_among_others_and_its_rows_point_into_it(marked):
    analyses = [segment(resolved(own, metadata=GIVEN)) for own in marked]
    together = step.read_statements(analyses, shipped_facts_model())
    for analysis, found in zip(analyses, together, strict=True):
        [alone] = step.read_statements([analysis], shipped_facts_model())
        assert found.warning is None
        assert [list(astuple(row)) for row in (*found.positions, *found.relations)] == facts_of(
            alone
        )
        for row in (*found.positions, *found.relations):
            assert 0 <= row.start < row.end <= len(analysis.document.text)
        assert all(found.entities[row.entity_id].type == "PER" for row in found.positions)


def test_a_document_that_the_step_fails_on_keeps_its_header_and_harms_no_other(monkeypatch):
    make_reading = step.make_reading
    monkeypatch.setattr(
        step,
        "make_reading",
        lambda own: 1 / 0 if "Colm" in own.document.text else make_reading(own),
    )
    marked = [f"{name} has resigned as [ROLE Chair]." for name in (COLM, NERIDA)]
    analyses = [segment(resolved(own, metadata=GIVEN)) for own in marked]
    broken, sound = step.read_statements(analyses, shipped_facts_model())
    assert "statements step failed" in broken.warning
    assert (broken.facts.issuer, broken.positions) == ("Zentary Ltd", ())
    assert (sound.warning, len(sound.positions)) == (None, 1)
