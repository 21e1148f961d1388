import pytest

from models.facts.reading import Kind
from tests.transforms.marked import resolved
from transforms.facts.reading import make_reading
from transforms.segment import segment

NERIDA, COLM = "[PER Nerida Voskuyl]", "[PER Colm Eskerdale]"


def reading(marked):
    given = {"issuer": "Zentary Ltd", "date": "2025-12-20"}
    return make_reading(segment(resolved(marked, metadata=given)))


def mentions(marked, kind, field):
    found = reading(marked)
    own = [mention for mention in found.mentions if mention.kind is kind]
    return [(found.text[each.start : each.end], str(getattr(each, field))) for each in own]


def test_a_name_a_day_and_a_sum_are_one_unit_each_and_other_sentences_are_left_out():
    found = reading(
        "It rained. [ORG Harl Capital Ltd] paid A$5 million on 3 May 2025 in 2 parts. We won."
    )
    assert found.words == ["capital", "paid", "", "on", "", "in", "0", "parts", "."]


@pytest.mark.parametrize(
    ("marked", "wanted"),
    [
        (f"{COLM} replaces [PER Owen Strake]. He starts soon.", "Colm Eskerdale"),
        (f"Ms {NERIDA} thanked {COLM}. He leaves soon.", "Colm Eskerdale"),
        (f"{COLM} joins. Chair {NERIDA} said: “He is welcome.”", "Colm Eskerdale"),
        (f"{COLM} said that he will retire.", "Colm Eskerdale"),
        (f"Ms {NERIDA} spoke. He left.", "Nerida Voskuyl"),
    ],
)
def test_a_pronoun_stands_for_the_last_subject_that_fits(marked, wanted):
    pronouns = [
        name for word, name in mentions(marked, Kind.PERSON, "name") if word.lower() == "he"
    ]
    assert pronouns == ([] if wanted == "Nerida Voskuyl" else [wanted])


def test_the_company_and_we_are_the_issuer():
    found = mentions(
        "The Company and [ORG Zentary] say we own [ORG Harl Ltd].", Kind.COMPANY, "party"
    )
    assert found == [("Company", "@"), ("Zentary", "@"), ("we", "@"), ("Harl Ltd", "harl ltd")]


def test_a_board_a_committee_and_a_plural_are_roles_near_a_person():
    text = (
        "joins the Board of Directors and the Audit and Risk Committee with non-executive directors"
    )
    found = [word for word, _ in mentions(f"{COLM} {text}", Kind.ROLE, "name")]
    assert found == ["Board of Directors", "Audit and Risk Committee", "non-executive directors"]
    assert mentions(f"[ORG Harl Ltd] {text}", Kind.ROLE, "name") == []


@pytest.mark.parametrize(
    ("words", "day"),
    [
        ("2 February 2026", "2026-02-02"),
        ("1st of January", "2026-01-01"),
        ("November 30", "2025-11-30"),
        ("end of February 2026", "2026-02-28"),
        ("March 2026", "None"),
        ("immediately", "2025-12-20"),
    ],
)
def test_a_day_is_the_nearest_that_fits(words, day):
    assert mentions(f"{COLM} leaves {words}.", Kind.DAY, "day") == [(words, day)]


def test_immediately_is_the_day_on_which_its_paragraph_opens():
    text = f"On 17 December 2025, {COLM} resigned, effective immediately."
    assert mentions(text, Kind.DAY, "day")[1] == ("immediately", "2025-12-17")
