"""What the shipped weights must get right, through all the steps.

None of these sentences was trained on.
"""

import pytest

from pipeline import Ampersand


@pytest.fixture(scope="module")
def ampersand():
    return Ampersand(device="cpu")


def test_one_sentence_gives_an_officer_a_completed_name_and_a_company_with_an_ampersand(ampersand):
    text = (
        "Kestrel Bank of Tasmania Chair Ana Reyes thanked John and Mary Okafor of "
        "Harl & Pennifold Pty Ltd."
    )
    rows = ampersand.tag(text).tables()["entities"].to_pylist()
    assert [(row["depth"], row["type"], row["name"]) for row in rows] == [
        (0, "OFFICER", "Kestrel Bank of Tasmania Chair Ana Reyes"),
        (1, "ROLE", "Kestrel Bank of Tasmania Chair"),
        (2, "ORG", "Kestrel Bank of Tasmania"),
        (3, "LOC", "Tasmania"),
        (1, "PER", "Ana Reyes"),
        (0, "PER", "John Okafor"),
        (0, "PER", "Mary Okafor"),
        (0, "ORG", "Harl & Pennifold Pty Ltd"),
    ]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (
            "A deed between Orvane & Tellick Pty Ltd and Brasmere Ltd.",
            ["Orvane & Tellick Pty Ltd", "Brasmere Ltd"],
        ),
        ("Brasmere Ltd & Quorvath Ltd signed.", ["Brasmere Ltd", "Quorvath Ltd"]),
        ("Shares were issued to Owen and Priya Strake.", ["Owen Strake", "Priya Strake"]),
        ("1 MR OWEN STRAKE & MRS PRIYA STRAKE 2,400,000", ["OWEN STRAKE", "PRIYA STRAKE"]),
        ("Drilling in the Wirra and Tane Basins went on.", ["Wirra Basin", "Tane Basin"]),
        ("\U0001f680\u200b Bras\u200bmere\nHoldings Limited rose.", ["Brasmere Holdings Limited"]),
    ],
)
def test_names_are_split_and_completed(ampersand, text, names):
    entities = ampersand.tag(text).entities
    assert [entity.name for entity in entities] == names
    assert all(text[entity.start : entity.end] == entity.text for entity in entities)
