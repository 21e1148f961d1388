import pytest

from gazetteers.plurals import singular


@pytest.mark.parametrize(
    ("plural", "one"),
    [
        ("Basins", "Basin"), ("FACILITIES", "FACILITY"), ("Tranches", "Tranche"),
        ("Branches", "Branch"), ("Businesses", "Business"), ("Leases", "Lease"),
        ("Surveys", "Survey"), ("MREs", "MRE"), ("Appendices", "Appendix"),
        ("Chairmen", "Chairman"),
    ],
)  # fmt: skip
def test_a_plural_is_made_singular_in_its_own_case(plural, one):
    assert singular(plural) == one


@pytest.mark.parametrize(
    "word", ["Basin", "Business", "Series", "Gas", "Campus", "Analysis", "Logistics", "HMS"]
)
def test_other_words_are_kept(word):
    assert singular(word) == word
