import pytest

from gazetteers.tagger import Gazetteers
from recipe.forms import parse
from transforms.reconcile.repeats import spread_names
from transforms.records.analysis import Analysis
from transforms.records.document import Document
from transforms.records.entity import Entity, reading_order
from transforms.segment import segment
from transforms.tag import tag_candidates


def spread(marked, *confidences):
    example = parse(marked)
    entities = [
        Entity(start, end, kind, example.text[start:end], example.text[start:end], confidence)
        for (start, end, kind), confidence in zip(example.spans, confidences, strict=True)
    ]
    analysis = Analysis(Document("a", text=example.text), entities=reading_order(entities))
    found = spread_names(tag_candidates(segment(analysis), Gazetteers.load())).entities
    return [(entity.type, entity.name) for entity in found]


def test_a_sure_name_is_found_where_the_model_passed_over_it():
    found = spread("[ORG Vorley Gold] rose. Vorley\nGold fell. Vorley", 0.95)
    assert found == [("ORG", "Vorley Gold")] * 2


@pytest.mark.parametrize(
    ("marked", "confidence"),
    [
        ("[ORG Vorley] rose. Vorley fell", 0.6),
        ("[ORG Summit] rose. Summit talks", 0.99),
        ("[ORG VGX] rose. Code: VGX", 0.99),
        ("[ORG Vorley Gold] rose. Vorley\n\nGold", 0.99),
    ],
)
def test_doubt_an_ordinary_word_a_ticker_or_a_blank_line_adds_nothing(marked, confidence):
    assert len(spread(marked, confidence)) == 1


@pytest.mark.parametrize(("confidence", "expected"), [(0.5, "ASSET"), (0.9, "LOC")])
def test_a_doubted_mention_takes_its_names_type_and_a_sure_one_keeps_its_own(confidence, expected):
    marked = "[ASSET Tallowmere], [ASSET Tallowmere], [ASSET Tallowmere], [LOC Tallowmere]"
    assert spread(marked, 0.99, 0.99, 0.99, confidence)[-1] == (expected, "Tallowmere")
