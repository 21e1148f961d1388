import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.transforms.parties.linked import appoints, by, linked
from transforms.names.keys import name_key
from transforms.parties.person_names import likeness, read_person

HARL, MORVATH, DROSSEL = "Harl Limited", "Morvath Gold Limited", "Drossel Foods Limited"


def test_one_employer_joins_the_forms_of_a_common_name(tmp_path):
    names = ["Robert Brown", "Robert John Brown", "Bob Brown", "R J Brown", "BROWN, Robert"]
    out = linked(tmp_path, *(appoints(HARL, name) for name in names))
    assert out.groups("brown") == ["abcde"]
    assert out.party("c", "bob brown")["name"] == "Robert Brown"
    assert out.links["c", "bob brown"]["reason"].startswith("same employer, ")


def test_a_rare_name_joins_across_companies_and_a_common_one_does_not(tmp_path):
    people = ["Nerida Voskuyl", "John Smith", "Wei Zhang", "N Eskerdale"]
    out = linked(tmp_path, *(appoints(at, name) for name in people for at in (HARL, MORVATH)))
    assert out.groups("voskuyl") == ["ab"]
    assert out.links["a", "nerida voskuyl"]["reason"] == "rare name"
    assert [len(out.groups(word)) for word in ("smith", "zhang", "eskerdale")] == [2, 2, 2]


def test_colleagues_join_a_common_name_across_companies(tmp_path):
    board = "[PER Nerida Voskuyl] and [PER Colm Eskerdale] attended."
    out = linked(
        tmp_path,
        appoints(HARL, "John Smith", board),
        appoints(MORVATH, "John Smith", board),
        appoints(DROSSEL, "John Smith"),
    )
    assert out.groups("smith") == ["ab", "c"]


def test_an_auditor_or_a_registry_in_common_joins_nobody(tmp_path):
    advisers = "Thanks go to [ORG KPMG], [ORG Computershare], [ORG ASIC] and [ORG Deloitte]."
    out = linked(tmp_path, *(appoints(at, "John Smith", advisers) for at in (HARL, MORVATH)))
    assert out.groups("smith") == ["a", "b"]


def test_father_and_son_stay_apart_on_one_board(tmp_path):
    names = ["Colm Eskerdale Sr", "Colm Eskerdale Jr", "Colm Eskerdale", "Colm Eskerdale, Jnr."]
    out = linked(tmp_path, *(appoints(HARL, name) for name in names))
    assert out.groups("eskerdale") == ["a", "bd", "c"]


def test_a_name_that_fits_two_people_joins_neither(tmp_path):
    names = ["Colm A Eskerdale", "Colm B Eskerdale", "Colm Eskerdale", "Cara Voskuyl"]
    out = linked(
        tmp_path, *(appoints(HARL, name) for name in [*names, "Colm Voskuyl", "C Voskuyl"])
    )
    assert out.groups("eskerdale") == ["a", "b", "c"]
    assert out.groups("voskuyl") == ["d", "e", "f"]


def test_an_article_about_two_companies_does_not_chain_their_namesakes(tmp_path):
    article = f"Traders like [ORG {HARL}] and [ORG {MORVATH}], a letter to [PER Peter Cook] shows."
    out = linked(tmp_path, appoints(HARL, "Peter Cook"), appoints(MORVATH, "Peter Cook"), article)
    assert out.ids["a", "peter cook"] != out.ids["b", "peter cook"]


def test_chinese_and_spanish_order(tmp_path):
    names = ["Zhang Wei Lun", "Weilun Zhang", "Inés Valcárcel Ortuño", "Ines Valcarcel"]
    out = linked(tmp_path, *(by(HARL, f"It thanks [PER {name}].") for name in names))
    assert (out.groups("zhang"), out.groups("valcarcel")) == (["ab"], ["cd"])


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Paul Eskerdale", "Paula Eskerdale"),
        ("Ian Eskerdale", "John Eskerdale"),
        ("Rajesh Eskerdale", "Ramesh Eskerdale"),
        ("Colm Perrin Eskerdale", "Perrin Eskerdale"),
        ("Inés Valcárcel Ortuño", "Inés Valcárcel Ruiz"),
        ("Zhang Wei Lun", "Zhang Wei Ming"),
    ],
)
def test_names_that_are_not_one_persons(one, other):
    assert likeness(name_key(one, "PER"), name_key(other, "PER")) is None


def test_a_person_whom_older_rules_renamed_by_stacked_cells_has_their_own_name():
    assert read_person("R Ashgrove R Voskuyl")[:2] == ("R Voskuyl", "r voskuyl")


WORDS = "colm c bob robert wei lun zhang tan van bin valcarcel eskerdale jr 李".split()
keys = st.lists(st.sampled_from(WORDS), min_size=1, max_size=5).map(" ".join)


@given(keys, keys)
def test_likeness_is_the_same_both_ways(one, other):
    assert likeness(one, other) == likeness(other, one)
