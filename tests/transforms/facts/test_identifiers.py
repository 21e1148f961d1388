import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.transforms.marked import resolved

OURS = "[ORG Zentary Gold Limited] (the Company)"
# Invented numbers, with the right check digits
ABN, ACN, OTHER_ABN = "49 999 000 127", "999 000 127", "52 999 000 777"
ISIN, LEI = "AU00999ZGX01", "999900ZENTARYGOLD000"


def identifiers(marked, **fields):
    return resolved(marked, **fields).facts.identifiers


def test_each_scheme_is_read_without_its_spaces():
    text = f"{OURS} ABN {ABN} | A.C.N. {ACN}\nISIN: {ISIN}\nLEI number: {LEI}"
    wanted = {"ABN": ABN, "ACN": ACN, "ISIN": ISIN, "LEI": LEI}
    assert identifiers(text) == {scheme: own.replace(" ", "") for scheme, own in wanted.items()}


@pytest.mark.parametrize(("scheme", "number"), [("ABN", ABN), ("LEI", LEI), ("ISIN", ISIN)])
@given(data=st.data())
def test_a_number_with_one_wrong_digit_is_left_out(scheme, number, data):
    place = data.draw(st.sampled_from([at for at, char in enumerate(number) if char.isdigit()]))
    digit = data.draw(st.sampled_from("0123456789".replace(number[place], "")))
    assert identifiers(f"{OURS} {scheme} {number[:place]}{digit}{number[place + 1 :]}") == {}


def test_another_companys_number_is_not_the_issuers():
    registry = f"Its registry is [ORG Harl Pty Ltd] ABN {OTHER_ABN}."
    assert identifiers(f"{OURS} advises. {registry}") == {}
    assert identifiers(f"ABN {ABN}\n\n{OURS} advises. {registry}") == {"ABN": ABN.replace(" ", "")}


def test_two_numbers_that_could_both_be_the_issuers_give_none():
    assert identifiers(f"ABN {ABN}\nABN {OTHER_ABN}\n\n{OURS}") == {}


def test_the_cik_of_a_filings_header_has_ten_digits():
    assert identifiers(OURS, metadata={"cik": "1234"}) == {"CIK": "0000001234"}


def test_any_companys_number_or_ticker_is_kept_if_it_follows_the_name():
    text = (
        f"{OURS} ([ORG ASX]: ZGX) bought [ORG Harl Pty Ltd] (ABN {OTHER_ABN}). [ORG Harl] is owned "
        f"by [ORG Morvath plc] ([ORG LSE]: MVH). Write to [ORG Brell Ltd] and quote ACN {ACN}."
    )
    assert set(resolved(text).companies.identifiers) == {
        ("zentary gold ltd", "ticker", "ASX:ZGX"),
        ("harl pty ltd", "ABN", OTHER_ABN.replace(" ", "")),
        ("morvath plc", "ticker", "LSE:MVH"),
    }
