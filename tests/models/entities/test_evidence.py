import pytest

from gazetteers.tagger import Gazetteers
from gazetteers.tokens import tokenize
from models.entities.evidence import document_flags, word_evidence
from models.entities.features import DOCUMENT, MORE_DOCUMENT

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


BRAND, LISTED, OF_COMPANY, OF_SITE, OF_LAW, HOST, PRODUCT, ACTS = range(8)


def flags_of_last_word(text, elsewhere=None):
    tokens = tokenize(text)
    return int(document_flags(tokens, Gazetteers.load().tag(tokens), elsewhere)[-1])


@pytest.mark.parametrize(
    ("elsewhere", "word", "expected"),
    [
        ("try zolvexa™ now", "zolvexa", {BRAND}),
        ("by zolvexa group limited", "zolvexa", {LISTED}),
        ("by Zolvexa (LSE: ZV)", "Zolvexa", {LISTED}),
        ("Zolvexa Mining Limited (“ZML”)", "ZML", {OF_COMPANY}),
        ("Zolvexa Salt Project (ZSP)", "ZSP", {OF_SITE}),
        ("Zembla Harbours Act (ZHA)", "ZHA", {OF_LAW}),
        ("ida@zolvexagold.example", "Zolvexa", {HOST}),
        ("our Zolvexa platform", "Zolvexa", {PRODUCT}),
        ("then Zolvexa announced", "Zolvexa", {ACTS}),
        ("try water™ now", "water", set()),
    ],
)
def test_brands_and_short_forms_carry_their_uses_in_any_case(elsewhere, word, expected):
    flags = flags_of_last_word(f"{elsewhere}. We like {word}") >> MORE_DOCUMENT
    assert {bit for bit in range(8) if flags >> bit & 1} == expected


def test_an_excerpt_has_the_flags_that_it_has_in_its_document():
    excerpt = "We like Vorley"
    whole = f"Vorley Gold Limited (“Vorley”) said so. {excerpt}"
    tokens = tokenize(whole)
    elsewhere = word_evidence(tokens, Gazetteers.load().tag(tokens))
    assert flags_of_last_word(excerpt, elsewhere) == flags_of_last_word(whole)
    assert flags_of_last_word(excerpt) != flags_of_last_word(whole)
