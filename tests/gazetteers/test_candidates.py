import pytest

from gazetteers.candidates import find_stretches, spell
from gazetteers.tagger import Gazetteers
from gazetteers.tokens import tokenize


def stretches(text):
    tokens = tokenize(text)
    found = find_stretches(text, tokens, Gazetteers.load().tag(tokens), spell(tokens))
    return [text[stretch[0].start : stretch[-1].end] for stretch in found]


@pytest.mark.parametrize(
    "candidate",
    [
        "Brell and Tane",
        "Brell & Tane",
        "BRELL AND TANE",
        "Bank of the Quorra and the Tane Trust",
        "Brell, Tane, and Quorvath",
        "Brell & Tane and Quorvath",
        "Non-executive Chair and\nCo-founder",
        "Mr. J. Brell and Mrs. A.B. Tane",
        "Brell’s R&D and 29Metals",
        "Brell, Inc. and Tane Co., Ltd",
        "Stage 1 and Stage 2",
    ],
)
def test_a_candidate_is_found_whole(candidate):
    assert stretches(f"It was put to {candidate} in turn.") == [candidate]


@pytest.mark.parametrize(
    "text", ["", "and", "Brell and", "Brell and others", "R&D at AT&T", "Brell and\n\nTane"]
)
def test_a_candidate_needs_a_capitalised_word_on_each_side_of_a_conjunction(text):
    assert stretches(text) == []


def test_a_candidate_ends_with_its_sentence_or_block():
    assert stretches("Notice\n\nBrell and Tane. Ms Tane retires") == ["Brell and Tane"]
