import pytest

from tests.transforms.marked import resolved

NERIDA, COLM = "[PER Nerida Voskuyl]", "[PER Colm Eskerdale]"


def positions(marked):
    """The issuer is "Zentary Ltd", and a star marks an organisation that is taken from it."""
    found = resolved(marked, metadata={"issuer": "Zentary Ltd"}).positions
    return [described(position) for position in found]


def described(position):
    star = "*" if position.organisation_from_issuer else ""
    parts = [position.person.split()[0], position.role, position.organisation, star, position.event]
    return " ".join(filter(None, parts))


@pytest.mark.parametrize(
    ("marked", "wanted"),
    [
        (f"[OFFICER [ROLE Chair] {NERIDA}] said", ["Nerida Chair Zentary Ltd *"]),
        (
            f"[OFFICER {NERIDA}\n[ROLE MD] and [ROLE CEO]]",
            ["Nerida MD Zentary Ltd *", "Nerida CEO Zentary Ltd *"],
        ),
        (
            f"[ORG Harl Gas Ltd]. [OFFICER [ROLE [ORG Harl]’s CFO], {COLM}]",
            ["Colm CFO Harl Gas Ltd"],
        ),
        (
            f"[OFFICER {COLM}, [ROLE Head of Sales at [ORG Harl Ltd]]]",
            ["Colm Head of Sales Harl Ltd"],
        ),
        (f"[OFFICER {COLM}, [ROLE Chair]] of [ORG Harl Ltd]", ["Colm Chair Harl Ltd"]),
        (f"[OFFICER {COLM}, [ROLE Chair]] of a charity", ["Colm Chair"]),
        # where the tagger found only the parts
        (f"{COLM}\n[ROLE Secretary]", ["Colm Secretary Zentary Ltd *"]),
        (f"said [ROLE Chair] Ms {NERIDA}", ["Nerida Chair Zentary Ltd *"]),
        (
            f"[ORG Harl Gas Ltd] ([ORG Harl]). [OFFICER [ROLE Harl CEO] {COLM}]",
            ["Colm CEO Harl Gas Ltd"],
        ),
        (f"Name: {COLM}\nTitle: [ROLE Secretary]", ["Colm Secretary Zentary Ltd *"]),
        (f"{NERIDA} {COLM}\n[ROLE Chair] [ROLE Secretary]", []),
        # events
        (
            f"We have appointed Ms {NERIDA} as [ROLE Chair].",
            ["Nerida Chair Zentary Ltd * appointed"],
        ),
        (
            f"[ORG Harl Ltd] has appointed {NERIDA} as its new [ROLE CEO].",
            ["Nerida CEO Harl Ltd appointed"],
        ),
        (
            f"the appointment of geologist {COLM} to the Board as a [ROLE Director]",
            ["Colm Director Zentary Ltd * appointed"],
        ),
        (
            f"{COLM} has resigned as [ROLE Chair] of the Company.",
            ["Colm Chair Zentary Ltd * resigned"],
        ),
        (
            f"{COLM} will step down from the role of [ROLE CFO].",
            ["Colm CFO Zentary Ltd * resigned"],
        ),
        (f"the resignation of [OFFICER [ROLE CFO] {COLM}].", ["Colm CFO Zentary Ltd * resigned"]),
        (f"[OFFICER [ROLE CFO] {COLM}] has resigned.", ["Colm CFO Zentary Ltd * resigned"]),
        (
            f"{COLM} resigned as [ROLE CFO] and was appointed as [ROLE CEO].",
            ["Colm CFO Zentary Ltd * resigned", "Colm CEO Zentary Ltd * appointed"],
        ),
        (
            f"We appointed [OFFICER [ROLE CFO] {COLM}] as [ROLE CEO].",
            ["Colm CFO Zentary Ltd *", "Colm CEO Zentary Ltd * appointed"],
        ),
        (
            f"{NERIDA} and {COLM} have retired as [ROLE Directors].",
            ["Nerida Director Zentary Ltd * resigned", "Colm Director Zentary Ltd * resigned"],
        ),
        (
            f"We appointed {NERIDA} and {COLM} as [ROLE Chair] and [ROLE CEO] respectively.",
            ["Nerida Chair Zentary Ltd * appointed", "Colm CEO Zentary Ltd * appointed"],
        ),
        (
            f"{NERIDA} will replace {COLM} as [ROLE Chair].",
            ["Nerida Chair Zentary Ltd * appointed"],
        ),
        (f"{COLM} has not resigned as [ROLE Chair].", []),
        (f"{COLM} has appointed a new [ROLE CEO].", []),
        (f"{COLM} resigned. We seek someone as [ROLE Chair].", []),
        (f"{COLM} spoke to the [ROLE Chair].", []),
        # the directors' forms
        (f"Appendix 3X\nName of Director\n\n{COLM}", ["Colm Director Zentary Ltd * appointed"]),
        (
            f"Change of Director’s Interest Notice\nName of Director Mr {COLM}",
            ["Colm Director Zentary Ltd *"],
        ),
        (
            f"Final Director’s Interest Notice\nName of director: {COLM}",
            ["Colm Director Zentary Ltd * resigned"],
        ),
    ],
)
def test_positions(marked, wanted):
    assert positions(marked) == wanted


def test_a_position_has_one_row_which_points_at_the_mention_with_its_event():
    analysis = resolved(
        f"[OFFICER [ROLE Chair] {NERIDA}] spoke. Ms [PER Voskuyl] has resigned as [ROLE Chair]."
    )
    [position] = analysis.positions
    assert (position.person, position.event) == ("Nerida Voskuyl", "resigned")
    assert position.organisation is None
    assert analysis.entities[position.entity_id].text == "Voskuyl"
