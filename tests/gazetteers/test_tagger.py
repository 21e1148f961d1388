import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gazetteers import tags
from gazetteers.tagger import Gazetteers
from gazetteers.tokens import tokenize
from gazetteers.wordlists import SHIPPED


def tagged(text, gazetteers=None):
    bits = (gazetteers or Gazetteers.load()).tag(tokenize(text))
    return [set(tags.names_of(int(value))) for value in bits]


@pytest.mark.parametrize(
    ("word", "tag"),
    [
        ("Perth", "Loc"), ("Commission", "Org"), ("Fiona", "GivenName"), ("Nguyen", "FamilyName"),
        ("J", "Initial"), ("Treasurer", "CompPos"), ("KQZ", "Abbrev"), ("Dr", "PersDesig"),
        ("Pty", "CompDesig"), ("Sons", "Son"), ("Northern", "Dir"), ("E45", "AlphaNum"),
        ("October", "Month"), ("of", "Of"), ("the", "Det"), ("Quorvath", "InitCapped"),
    ],
)  # fmt: skip
def test_each_of_the_papers_tags_is_found_in_title_case_and_in_capitals(word, tag):
    assert tag in tagged(word)[0]
    assert tag in tagged(word.upper())[0]


@pytest.mark.parametrize("word", ["Of", "Sale", "March", "Gold", "Board", "North", "Us", "Aim"])
def test_an_ordinary_word_is_not_a_place_a_person_or_a_company(word):
    assert not tagged(word)[0] & {"Loc", "FamilyName", "OrgName"}


def test_a_word_may_have_several_tags():
    assert {"Loc", "GivenName"} <= tagged("Victoria")[0]


def test_lower_case_words_can_be_positions_but_not_names():
    assert tagged("perth")[0] == set()
    assert all("CompPos" in found for found in tagged("non-executive director"))


@pytest.mark.parametrize(
    "text", ["Antigua and Barbuda", "ANTIGUA & BARBUDA", "Antigua and\nBarbuda"]
)
def test_a_multi_word_entry_is_one_place(text):
    found = tagged(text)
    assert all("Loc" in each for each in found)
    assert ["Continues" in each for each in found] == [False, True, True]


def test_no_entry_crosses_a_blank_line():
    assert "Continues" not in tagged("New\n\nZealand")[1]


def test_the_longest_entry_wins_and_keeps_the_tags_of_those_inside():
    found = tagged("Reserve Bank of New Zealand")
    assert ["Continues" in each for each in found] == [False, True, True, True, True]
    assert {"Org", "Loc"} <= found[-1]


@pytest.mark.parametrize(
    "text", ["Quorvath & Brell Ltd", "Quorvath and Brell, Limited", "QUORVATH & BRELL LTD"]
)
def test_a_registered_name_matches_however_it_is_written(text):
    gazetteers = Gazetteers.load(organisations=["QUORVATH AND BRELL LIMITED."])
    assert all("OrgName" in each for each in tagged(text, gazetteers))
    assert "OrgName" not in tagged(text)[0]


def test_every_list_names_its_source_and_licence():
    lists = list(SHIPPED.rglob("*.txt"))
    assert lists
    for path in lists:
        text = path.read_text(encoding="utf-8")
        assert re.search(r"^# Source: .*Licence: ", text, re.MULTILINE), path


PARTS = ["New", "South", "Wales", "St", ".", ",", "&", "Ltd", "\n\n"]


@given(st.lists(st.sampled_from(PARTS) | st.text(max_size=4)))
def test_any_text_gets_24_bits_a_token_and_never_starts_inside_an_entry(parts):
    tokens = tokenize(" ".join(parts))
    bits = Gazetteers.load().tag(tokens)
    assert len(bits) == len(tokens)
    assert not (bits >> 24).any()
    assert not (bits[:1] & tags.CONTINUES).any()
