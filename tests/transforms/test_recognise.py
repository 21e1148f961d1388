from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from models.entities.tagger import Tagger
from pipeline.training.corpus import Corpus
from recipe.forms import parse
from transforms.confident import keep_confident
from transforms.recognise import nested, recognise
from transforms.records.entity import Entity


@pytest.fixture(scope="module")
def tagger():
    return Tagger.load(device="cpu")


def prepared(tagger, *texts):
    return Corpus.of("", [parse(text) for text in texts], tagger.network.config).analyses


def found(analysis):
    return [(entity.type, entity.text) for entity in analysis.entities]


def test_a_name_is_found_once_wherever_the_windows_fall_in_text_without_a_full_stop(tagger):
    texts = ["so it went on " * (shift // 4) + "and " * (shift % 4) for shift in range(160, 240)]
    texts = [f"{text}with Vorley Gold Limited which " + "went on and on " * 100 for text in texts]
    assert all(
        found(a) == [("ORG", "Vorley Gold Limited")]
        for a in recognise(prepared(tagger, *texts), tagger)
    )


def test_a_name_after_more_than_a_million_characters_is_found(tagger):
    (analysis,) = recognise(
        prepared(tagger, "The rest of the year was quiet. " * 38_000 + "Vorley Gold Limited"),
        tagger,
    )
    assert [(entity.start, entity.text) for entity in analysis.entities] == [
        (1_216_000, "Vorley Gold Limited")
    ]


def test_no_name_crosses_a_blank_line(tagger):
    wrapped, parted = recognise(
        prepared(tagger, "Vorley Gold\nLimited", "Vorley Gold\n\nLimited"), tagger
    )
    assert [entity.name for entity in wrapped.entities] == ["Vorley Gold Limited"]
    assert not any("\n" in entity.text for entity in parted.entities)


def test_a_document_that_makes_the_model_raise_fails_alone(tagger, monkeypatch):
    decode = tagger.decode

    def fussy(batch):
        if any("Poison" in passage.words for passage in batch):
            raise RuntimeError("bad token")
        return decode(batch)

    monkeypatch.setattr(tagger, "decode", fussy)
    good, bad, empty = recognise(
        prepared(tagger, "Vorley Gold Limited", "Poison Limited", ""), tagger
    )
    assert found(good) == [("ORG", "Vorley Gold Limited")]
    assert (bad.document.failure.code, bad.entities) == ("internal", ())
    assert (empty.document.failure, empty.entities) == (None, ())


def test_min_confidence_drops_what_is_below_it(tagger):
    (analysis,) = recognise(prepared(tagger, "Vorley Gold Limited"), tagger)
    (entity,) = analysis.entities
    assert keep_confident(analysis, entity.confidence).entities == (entity,)
    assert keep_confident(analysis, entity.confidence + 1e-9).entities == ()


def entity(start, end, confidence):
    return Entity(start, end, "ORG", "", "", confidence)


def test_of_two_crossing_entities_the_more_confident_stays():
    assert nested([entity(0, 5, 0.6), entity(3, 8, 0.9), entity(0, 2, 0.1)]) == (
        entity(0, 2, 0.1),
        entity(3, 8, 0.9),
    )


@given(st.lists(st.tuples(st.integers(0, 9), st.integers(1, 6), st.floats(0, 1)), max_size=10))
def test_kept_entities_never_cross_or_repeat(drawn):
    kept = nested(entity(start, start + size, confidence) for start, size, confidence in drawn)
    assert bool(kept) == bool(drawn)
    for a, b in combinations(kept, 2):
        assert a.end <= b.start or (
            a.start <= b.start and b.end <= a.end and (a.start, a.end) != (b.start, b.end)
        )
