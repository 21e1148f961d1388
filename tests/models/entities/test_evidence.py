import pytest

from gazetteers.tagger import Gazetteers
from gazetteers.tokens import tokenize
from models.entities.evidence import document_flags
from models.entities.features import DOCUMENT

COMPANY, HONORIFIC, ASSET, SHORT_FORM = 2, 4, 6, 8


def evidence_for_last_word(text):
    tokens = tokenize(text)
    flags = int(document_flags(tokens, Gazetteers.load().tag(tokens))[-1]) >> DOCUMENT
    return {bit for bit in (COMPANY, HONORIFIC, ASSET, SHORT_FORM) if flags >> bit & 1}


@pytest.mark.parametrize(
    ("elsewhere", "expected"),
    [
        ("Nothing here", set()),
        ("VORLEY GOLD LIMITED", {COMPANY}),
        ("Ms Ida Vorley", {HONORIFIC}),
        ("Dr. Vorley", {HONORIFIC}),
        ("Vorley Gold Project", {ASSET}),
        ("It (“Vorley”) said", {SHORT_FORM}),
        ("Vorley\n\nOther Limited", set()),
    ],
)
def test_a_word_carries_what_the_rest_of_the_document_says_of_it(elsewhere, expected):
    assert evidence_for_last_word(f"{elsewhere}. We like Vorley") == expected
