from unicodedata import category

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gazetteers.tokens import Gap, tidy, tokenize


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("O'Hare's U.S. arm", "O'Hare 's U.S. arm"),
        ("(ASX:VGL)", "( ASX : VGL )"),
        ("Vorley Limited1 paid 1,234.50.", "Vorley Limited 1 paid 1,234.50 ."),
        ("McVey, H2Go and VX-20", "McVey , H2Go and VX - 20"),
        ("the U.S and U.S.A, a U.S.based firm", "the U.S and U.S.A , a U.S. based firm"),
        ("Tove S.à r.l. and A.B.Quill", "Tove S.à r.l. and A.B. Quill"),
        ("T&Cs of B&Q. Vorley&Tane", "T&Cs of B&Q . Vorley & Tane"),
        ("VeldraTM and Veldra™", "Veldra TM and Veldra ™"),
        (
            "see www.vorley.example/a. or i.q@vorley.example",
            "see www.vorley.example/a . or i.q@vorley.example",
        ),
    ],
)
def test_tokens_end_where_names_can(text, words):
    assert tokenize(text).words == words.split()


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_line_ends_of_every_system_give_the_same_gaps(line_end):
    gaps = tokenize(f"a b,{line_end}c{line_end} {line_end}d\fe").gaps.tolist()
    assert gaps == [Gap.BLOCK, Gap.SPACE, Gap.NONE, Gap.LINE, Gap.BLOCK, Gap.BLOCK]


@pytest.mark.parametrize("after", ["", " x", "\n", "\r\n", "\t", "\xa0x", ",", ".", "’s", ":", "/"])
@pytest.mark.parametrize("word", ["AgriVorley", "McVey", "eVeldra", "VORLEYco", "Vorley"])
def test_a_word_is_one_token_whatever_follows_it(word, after):
    assert tokenize(word + after).words[0] == word


def test_a_long_run_of_carriage_returns_is_one_blank_line():
    assert tokenize("a" + "\r" * 200_000 + "b").gaps.tolist() == [Gap.BLOCK, Gap.BLOCK]


@pytest.mark.parametrize("text", ["Veldra™ Pro", "Veldra®Pro", "Veldra ℠ Pro", "Veldra Pro™"])
def test_a_name_has_no_trade_mark_sign(text):
    assert tidy(text) == "Veldra Pro"


@given(st.text())
def test_tokens_slice_the_text_and_leave_out_nothing_visible(text):
    tokens = tokenize(text)
    spans = zip(tokens.starts, tokens.ends, strict=True)
    assert [text[start:end] for start, end in spans] == tokens.words
    gaps = zip([0, *tokens.ends], [*tokens.starts, len(text)], strict=True)
    between = "".join(text[start:end] for start, end in gaps)
    assert all(char.isspace() or category(char) in ("Cc", "Cf", "Cn") for char in between)


@given(st.text("abA ."))
def test_an_answer_for_each_distinct_word_reaches_all_its_tokens(text):
    tokens = tokenize(text)
    assert tokens.each(str.upper, object).tolist() == [word.upper() for word in tokens.words]
    assert sorted(tokens.distinct) == sorted(set(tokens.words))


def test_tidying_undoes_ligatures_invisible_characters_and_odd_spaces():
    assert tidy("Paci\ufb01c\u00a0Vor\u200bley\n Limited") == "Pacific Vorley Limited"
