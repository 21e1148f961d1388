import datetime

import pytest

from tests.transforms.parties.linked import ABN, ACN, OTHER_ABN, Linked, by, linked, news
from transforms.parties.company_names import read_company


def test_spellings_and_short_forms_are_one_party_and_each_says_why(tmp_path):
    out = linked(
        tmp_path,
        by("Zentary Gold Resources Limited", ticker="ZGX"),
        news("ZENTARY GOLD RESOURCES LTD"),
        news("Zentary Gold Resources"),
        news("Zentary"),
        news("Zentary Gold Resource Limited"),
        "Shares of [ORG Zentary Gold] (ASX: ZGX) rose.",
    )
    assert out.groups("zentary") == ["abcdef"]
    reasons = [row["reason"] for (_, key), row in sorted(out.links.items()) if "zentary" in key]
    assert reasons == ["name", "name", "legal form", "short form", "spelling", "ticker"]
    party = out.party("d", "zentary")
    assert (party["name"], party["documents"]) == ("Zentary Gold Resources Limited", 6)
    assert {"Zentary", "Zentary Gold"} < set(party["aliases"])
    assert party["identifiers"] == [("ticker", "ASX:ZGX")]


def test_a_group_and_its_members_stay_apart(tmp_path):
    names = [
        "Zentary Limited",
        "Zentary Pty Ltd",
        "Zentary plc",
        "Zentary Holdings Limited",
        "Zentary Operations Pty Ltd",
        "Zentary Investments",
        "Zentary (NZ) Limited",
        "Zentary Income Fund",
        "Zentary Income Fund No 2",
        "Zentary Growth Fund",
        "Zentary Foundation",
    ]
    assert len(linked(tmp_path, *map(news, names)).groups("zentary")) == len(names)


def test_a_subsidiary_or_a_branch_does_not_join_by_its_parents_ticker(tmp_path):
    out = linked(
        tmp_path,
        by("Zentary Gold Limited", ticker="ZGX"),
        "Work by [ORG Zentary Mining Pty Ltd] (ASX: ZGX) began.",
        "Work by [ORG Zentary Perth] (ASX: ZGX) began.",
        by("Zentary Gold plc", ticker="ZGX"),
    )
    assert out.groups("zentary") == ["a", "b", "c", "d"]


def test_a_short_name_of_two_companies_joins_only_that_of_its_issuer(tmp_path):
    out = linked(
        tmp_path,
        by("Harl Limited", "Its partner is [ORG Zentary Gold Limited]."),
        by("Morvath Limited", "Its partner is [ORG Zentary Energy Limited]."),
        by("Harl Limited", "It paid [ORG Zentary]."),
        by("Morvath Limited", "It paid [ORG Zentary]."),
        news("Zentary"),
    )
    assert out.groups("zentary") == ["ac", "bd", "e"]


def test_an_acronym_follows_a_definition_in_another_document(tmp_path):
    defined = "The [ORG Office of Water and Soil Research] ([ORG OWSR]) wrote."
    out = linked(tmp_path, defined, news("OWSR"))
    assert out.ids["b", "owsr"] == out.ids["a", "office of water and soil research"]
    assert out.links["b", "owsr"]["reason"] == "defined"


def test_a_defined_short_form_holds_elsewhere_unless_it_may_be_a_groups_name(tmp_path):
    out = linked(
        tmp_path,
        'A deal with [ORG Morvath Haulage Pty Ltd] ("[ORG Morvath]") was signed.',
        'A deal with [ORG Zentary Securities Inc] ("[ORG Zentary]") was signed.',
        news("Morvath", "Zentary"),
    )
    assert (out.groups("morvath"), out.groups("zentary")) == (["ac"], ["b", "c"])


def test_initials_that_nobody_defines_hold_only_for_one_issuer(tmp_path):
    out = linked(
        tmp_path,
        by("Harl Limited", "It paid the [ORG Westmere Institute of Soil Research]."),
        by("Harl", "It thanks [ORG WISR]."),
        news("WISR"),
    )
    institute = out.ids["a", "westmere institute of soil research"]
    assert out.ids["b", "wisr"] == institute != out.ids["c", "wisr"]


def test_three_letters_or_a_plain_word_need_more_than_one_definition(tmp_path):
    out = linked(
        tmp_path,
        by("Harl Limited", "The [ORG Office of Water and Soil] ([ORG OWS]) wrote."),
        by("Harl Limited", "It paid [ORG OWS]."),
        news("OWS", "Lantern"),
        by("Lantern Resources Limited", "[ORG Lantern] rose."),
    )
    assert out.ids["b", "ows"] == out.ids["a", "office of water and soil"] != out.ids["c", "ows"]
    assert out.groups("lantern") == ["c", "d"]


def test_a_number_joins_names_and_the_earlier_one_is_former(tmp_path):
    out = linked(
        tmp_path,
        f"1 March 2021\n\n[ORG Morvath Nickel Limited] ACN {ACN} rose.",
        f"9 June 2024\n\n[ORG Zentary Gold Limited] (ABN {ABN}) fell.",
        news("Morvath Nickel Ltd"),
    )
    party = out.party("c", "morvath nickel ltd")
    assert (party["name"], party["documents"]) == ("Zentary Gold Limited", 3)
    assert [name.split()[0] for name in party["former_names"]] == ["Morvath"]
    assert dict(party["identifiers"]) == {"ABN": "49999000127", "ACN": "999000127"}
    dates = party["first_date"], party["last_date"]
    assert dates == (datetime.date(2021, 3, 1), datetime.date(2024, 6, 9))


def test_two_numbers_part_one_name(tmp_path):
    texts = [f"[ORG Harl Pty Ltd] ABN {number} rose." for number in (ABN, OTHER_ABN)]
    assert linked(tmp_path, *texts, news("Harl Pty Ltd")).groups("harl") == ["a", "b", "c"]


def test_a_letterheads_number_does_not_join_a_wrong_issuer(tmp_path):
    out = linked(
        tmp_path,
        f"[ORG Zentary Gold Limited] ABN {ABN} rose.",
        f"ABN {ABN}\n\n{by('Harl Registry Limited')}",
    )
    assert out.party("b", "harl registry ltd")["identifiers"] == []
    assert len(out.rows("parties")) == 2


def test_a_change_of_name_joins_and_a_reused_code_does_not(tmp_path):
    out = linked(
        tmp_path,
        by("Morvath Nickel Limited", ticker="MVN"),
        "[ORG Zentary Gold Limited] (formerly [ORG Morvath Nickel Limited]) has begun drilling.",
        by("Drossel Foods Limited", ticker="MVN"),
    )
    party = out.party("a", "morvath nickel ltd")
    assert (party["name"], party["former_names"]) == (
        "Zentary Gold Limited",
        ["Morvath Nickel Limited"],
    )
    assert out.links["a", "morvath nickel ltd"]["reason"] == "renamed"
    assert out.party("c", "drossel foods ltd")["documents"] == 1


def test_a_register_gives_its_codes_to_short_names_and_each_code_to_one_party(tmp_path):
    register = [
        ("ZENTARY BANKING CORPORATION", "ZBC"),
        ("QVB GROUP HOLDINGS LIMITED", "QVB"),
        ("BANK OF WESTMERE", "BOW"),
        ("HARL TRUST 1", "HRL"),
        ("HARL TRUST 2", "HRL"),
    ]
    out = linked(
        tmp_path,
        news("Zentary", "QVB", "Bank of Westmere", "Harl Trust 1", "Harl Trust 2"),
        news("Zentary Group", "Bank of Westmere Limited", "Harl Trust 2"),
        news("QVB"),  # with no sign that it is of this market
        register=register,
    )
    codes = [(row["register_code"] or "", row["documents"]) for row in out.rows("parties")]
    assert sorted(codes) == [("", 1), ("", 1), ("BOW", 2), ("HRL", 2), ("QVB", 1), ("ZBC", 2)]


def test_a_deals_placeholder_is_nobody_in_particular(tmp_path):
    assert linked(tmp_path, news("BidCo"), news("Bidco", "Harl")).groups("bidco") == ["a", "b"]


def test_an_exchange_or_a_regulator_is_one_party_under_all_its_names(tmp_path):
    names = ["ASX", "ASX Limited", "SEC", "U.S. Securities and Exchange Commission"]
    found = linked(tmp_path, *map(news, names)).rows("parties")
    assert sorted((row["category"], row["documents"]) for row in found) == [
        ("exchange", 2),
        ("government", 2),
    ]


@pytest.mark.parametrize(
    ("name", "category"),
    [
        ("Westmere Stock Exchange", "exchange"),
        ("Westmere Stock Exchange Services Pty Ltd", "company"),
        ("Department of Water and Soil", "government"),
        ("Federal Drossel Corporation", "company"),
        ("Harl Income Fund No. 2", "fund"),
        ("Harl Trust Company", "company"),
        ("Harl Super Pty Ltd", "company"),
        ("University of Westmere", "institution"),
    ],
)
def test_categories(name, category):
    assert read_company(name).category == category


def test_an_output_without_names_has_empty_tables(tmp_path):
    out = Linked(tmp_path).add(a="nothing here").link()
    assert out.rows("parties") == out.rows("party_links") == []
