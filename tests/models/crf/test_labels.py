import pytest

from models.crf.labels import Span, encode, label_names

# Former Hogwarts headmaster Albus Dumbledore
DUMBLEDORE = [
    Span(0, 5, "PER"),
    Span(0, 3, "ROLE"),
    Span(3, 5, "PER"),
    Span(1, 3, "ROLE"),
    Span(1, 2, "ORG"),
    Span(2, 3, "ROLE"),
]
TYPES = ("ORG", "PER", "ROLE")
OUTERMOST_FIRST = [
    "B-PER I-PER I-PER I-PER E-PER",
    "B-ROLE I-ROLE E-ROLE B-PER E-PER",
    "O B-ROLE E-ROLE O O",
    "O S-ORG S-ROLE O O",
    "O O O O O",
    "O O O O O",
]
INNERMOST_FIRST = [
    "O S-ORG S-ROLE B-PER E-PER",
    "O B-ROLE E-ROLE O O",
    "B-ROLE I-ROLE E-ROLE O O",
    "B-PER I-PER I-PER I-PER E-PER",
    "O O O O O",
    "O O O O O",
]


def printed(levels, order):
    labels = encode(DUMBLEDORE, 5, types=TYPES, levels=levels, order=order)
    return [" ".join(label_names(TYPES)[label] for label in level) for level in labels]


@pytest.mark.parametrize(
    ("order", "expected"), [("outermost", OUTERMOST_FIRST), ("innermost", INNERMOST_FIRST)]
)
def test_the_papers_sentence_encodes_as_printed(order, expected):
    assert printed(6, order) == expected


def test_spans_beyond_the_last_level_are_left_out():
    assert printed(2, "innermost") == INNERMOST_FIRST[:2]
