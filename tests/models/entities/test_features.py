import pytest
from hypothesis import given
from hypothesis import strategies as st

from gazetteers.tokens import tokenize
from models.entities.features import LAYOUT, layout_flags

AFTER_EARLY_END, ENDS_EARLY, AFTER_TAB, IN_CAPITALS = range(4)
WRAPPED = "The shares were bought on market during the quarter by Vorley\nGold Limited, as before."


def having(bit, text):
    tokens = tokenize(text)
    flags = layout_flags(text, tokens)[:-1].tolist()
    return [word for word, own in zip(tokens.words, flags, strict=False) if own >> LAYOUT + bit & 1]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_the_lines_of_a_signature_end_early_and_a_wrapped_line_does_not(line_end):
    signature = line_end.join(["Ida Quill", "Vorley Gold Limited", "Port Zembla 6000"])
    assert having(ENDS_EARLY, signature) == ["Quill", "Limited"]
    assert having(AFTER_EARLY_END, signature) == ["Vorley", "Port"]
    assert having(ENDS_EARLY, WRAPPED.replace("\n", line_end)) == []


def test_tabs_and_lines_in_capitals_are_marked():
    text = "IDA QUILL\t\t500\nOwen\tTANE\n."
    assert having(AFTER_TAB, text) == ["500", "TANE"]
    assert having(IN_CAPITALS, text) == ["IDA", "QUILL", "500"]


@given(st.text("aB \t\n\r\f."))
def test_any_text_has_a_flag_for_each_token_and_only_in_these_bits(text):
    tokens = tokenize(text)
    flags = layout_flags(text, tokens)
    assert len(flags) == len(tokens)
    assert not (flags & ~(0b1111 << LAYOUT)).any()
