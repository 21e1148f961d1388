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


@given(st.text())
def test_tokens_slice_the_text_and_leave_out_nothing_visible(text):
    tokens = tokenize(text)
    spans = zip(tokens.starts, tokens.ends, strict=True)
    assert [text[start:end] for start, end in spans] == tokens.words
    gaps = zip([0, *tokens.ends], [*tokens.starts, len(text)], strict=True)
    between = "".join(text[start:end] for start, end in gaps)
    assert all(char.isspace() or category(char) in ("Cc", "Cf", "Cn") for char in between)


def test_tidying_undoes_ligatures_invisible_characters_and_odd_spaces():
    assert tidy("Paci\ufb01c\u00a0Vor\u200bley\n Limited") == "Pacific Vorley Limited"
