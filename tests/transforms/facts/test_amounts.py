import pytest
from hypothesis import given
from hypothesis import strategies as st

from transforms.facts.amounts import MONEY, parse_value


@pytest.mark.parametrize(
    ("value", "amount", "currency"),
    [
        ("A$4.5 million", 4_500_000, "AUD"),
        ("AUD$1.14m", 1_140_000, "AUD"),
        ("US $122,500", 122_500, "USD"),
        ("CAD $3,345,000", 3_345_000, "CAD"),
        ("$20M USD", 20_000_000, "USD"),
        ("EUR 150 thousand", 150_000, "EUR"),
        ("£1.2bn", 1_200_000_000, "GBP"),
        ("₹1,50,000", 150_000, "INR"),
        ("$7 million", 7_000_000, None),
        ("US$17.50 per share", None, "USD"),
        ("€1.250.000", None, "EUR"),
        ("SEK 4,5 million", None, "SEK"),
    ],
)
def test_a_sum_is_found_whole_and_parsed_as_far_as_it_is_clear(value, amount, currency):
    assert MONEY.search(f"bought for {value}, to be paid")[0] == value
    assert parse_value(value) == (amount, currency, None)


@pytest.mark.parametrize(
    ("value", "percent"),
    [("19.9%", 19.9), ("55 %", 55), ("51 per cent", 51), ("250%", None), ("lead manager", None)],
)
def test_a_percentage(value, percent):
    assert parse_value(value) == (None, None, percent)


@given(st.integers(0, 10**12))
def test_any_whole_sum_reads_back(number):
    assert parse_value(f"NZ${number:,}") == (number, "NZD", None)
