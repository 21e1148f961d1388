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


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("The fee is payable to ACN 655 201 934 Pty Ltd.", "ACN 655 201 934 Pty Ltd"),
        ("Its parent is Quorvath Holdings S.à r.l., a private firm.", "Quorvath Holdings S.à r.l"),
        ("We thank Encik Hamzan bin Yusrat for his service.", "Hamzan bin Yusrat"),
        ("orvixa Limited (ASX: OVX) reported higher sales.", "orvixa Limited"),
        ("She then joined Brasmere Ltd as chief financial officer.", "chief financial officer"),
        (
            "Our counsel is Tellick, Orvane, Dask & Strake LLP.",
            "Tellick, Orvane, Dask & Strake LLP",
        ),
        ("A permit is due under the Reefs and Lagoons Act 1987.", "Reefs and Lagoons Act 1987"),
        ("BRASMERE LIMITED HAS APPOINTED MS IDA QUILL AS A DIRECTOR.", "IDA QUILL"),
        ("The\xa0buyer\xa0is\xa0Brasmere\xa0Gold\xa0Limited.", "Brasmere Gold Limited"),
    ],
)
def test_a_name_is_found_without_its_usual_capitals_and_spaces(ampersand, text, name):
    assert name in [entity.name.rstrip(".") for entity in ampersand.tag(text).entities]


def test_no_name_runs_from_one_line_of_an_address_block_into_the_next(ampersand):
    lines = ["Ida Quill", "Brasmere Gold Limited", "Quorvath Nominees Pty Ltd"]
    entities = ampersand.tag("\n".join(["Yours faithfully\n", *lines])).entities
    assert [entity.name for entity in entities] == lines
