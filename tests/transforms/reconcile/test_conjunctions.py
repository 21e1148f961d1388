import re
from dataclasses import replace
from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from models.conjunctions.names import describe
from models.conjunctions.records import Copy, Join
from transforms.reconcile.conjunctions import settle_conjunctions
from transforms.records.analysis import Analysis
from transforms.records.document import Document
from transforms.records.entity import Entity, reading_order
from transforms.segment import segment


def reconciled(text, labels, entities, *, classifier=0.8, crf=0.9, copy=None):
    """The whole text is one candidate. An entity is a type, then its text or two offsets."""
    offsets = [match.start() for match in re.finditer(r"\band\b|&", text)]
    joins = [
        Join(offset, label, classifier, copy=copy)
        for offset, label in zip(offsets, labels, strict=True)
    ]
    commas = [match.start() for match in re.finditer(",", text)]
    row = describe(text, (0, len(text)), "", joins, commas)
    spans = [
        (kind, *(at if len(at) == 2 else re.search(re.escape(at[0]), text).span()))
        for kind, *at in entities
    ]
    found = reading_order(
        Entity(start, end, kind, text[start:end], text[start:end], crf)
        for kind, start, end in spans
    )
    analysis = segment(Analysis(Document("a.txt", text=text)))
    return settle_conjunctions(replace(analysis, conjunctions=(row,), entities=found))


def outcome(analysis):
    (row,) = analysis.conjunctions
    return row.label, row.names, [(entity.type, entity.name) for entity in analysis.entities]


def test_a_confident_name_makes_its_conjunction_internal():
    found = reconciled("Brell and Tane", ["external"], [("ORG", "Brell and Tane")])
    assert outcome(found) == ("internal", ("Brell and Tane",), [("ORG", "Brell and Tane")])


def test_a_doubtful_name_is_cut_at_a_conjunction_that_surely_splits():
    text = "Brell Ltd and the Tane Trust"
    found = reconciled(text, ["external"], [("ORG", text)], classifier=0.99, crf=0.5)
    assert outcome(found) == (
        "external",
        ("Brell Ltd", "Tane Trust"),
        [("ORG", "Brell Ltd"), ("ORG", "Tane Trust")],
    )


def test_one_person_never_reaches_across_a_conjunction_that_splits():
    text = "Ian and Ann Tane"
    found = reconciled(text, ["right_copy"], [("PER", text)], crf=0.99, copy=Copy(None, 12))
    assert outcome(found) == (
        "right_copy",
        ("Ian Tane", "Ann Tane"),
        [("PER", "Ian Tane"), ("PER", "Ann Tane")],
    )


def test_two_confident_names_split_their_conjunction():
    found = reconciled("Brell & Tane", ["internal"], [("ORG", "Brell"), ("ORG", "Tane")])
    assert outcome(found) == ("external", ("Brell", "Tane"), [("ORG", "Brell"), ("ORG", "Tane")])


def test_two_doubtful_names_unite_over_a_conjunction_that_is_surely_internal():
    parts = [("PER", "Brell"), ("ORG", "Tane")]
    found = reconciled("Brell & Tane", ["internal"], parts, classifier=0.99, crf=0.5)
    assert outcome(found) == ("internal", ("Brell & Tane",), [("ORG", "Brell & Tane")])


def test_a_name_inside_the_whole_name_may_end_at_an_internal_conjunction():
    text = "Fiji and Tonga Bank"
    found = reconciled(text, ["internal"], [("ORG", text), ("LOC", "Fiji"), ("LOC", "Tonga")])
    assert outcome(found) == (
        "internal",
        (text,),
        [("ORG", text), ("LOC", "Fiji"), ("LOC", "Tonga")],
    )


def test_an_officer_may_hold_two_roles():
    text = "Chair and CEO Ann Tane"
    entities = [("OFFICER", text), ("ROLE", "Chair"), ("ROLE", "CEO"), ("PER", "Ann Tane")]
    found = reconciled(text, ["external"], entities)
    assert found.conjunctions[0].label == "external"
    assert len(found.entities) == 4


def test_each_place_of_a_list_borrows_the_head_made_singular():
    places = [("LOC", "Wirra"), ("LOC", "Brell"), ("LOC", "Tane Basins")]
    copy = Copy(None, 22, singular=True)
    found = reconciled("Wirra, Brell and Tane Basins", ["right_copy"], places, copy=copy)
    names = [entity.name for entity in found.entities]
    assert names == ["Wirra Basin", "Brell Basin", "Tane Basin"]
    assert found.entities[2].text == "Tane Basins"


def test_the_right_name_borrows_the_start_of_the_left():
    mines = [("ASSET", "Wirra Hill North"), ("ASSET", "South")]
    found = reconciled("Wirra Hill North and South", ["left_copy"], mines, copy=Copy(start_ends=10))
    assert [entity.name for entity in found.entities] == ["Wirra Hill North", "Wirra Hill South"]


def test_a_name_borrows_only_what_lies_inside_its_sibling():
    exchanges = [("ORG", "LSE"), ("ORG", "TSX")]
    found = reconciled("LSE and TSX Notice", ["right_copy"], exchanges, copy=Copy(None, 12))
    assert outcome(found) == (
        "right_copy",
        ("LSE Notice", "TSX Notice"),
        [("ORG", "LSE"), ("ORG", "TSX")],
    )
    people = [("PER", "Ian"), ("PER", "Ann Tane")]
    found = reconciled("Ian and Ann Tane of Brell", ["right_copy"], people, copy=Copy(None, 12))
    assert found.entities[0].name == "Ian Tane"


def test_a_role_is_never_completed():
    roles = [("ROLE", "Chair"), ("ROLE", "CEO of Brell")]
    found = reconciled("Chair and CEO of Brell", ["right_copy"], roles, copy=Copy(None, 14))
    assert [entity.name for entity in found.entities] == ["Chair", "CEO of Brell"]


def test_a_lone_given_name_that_only_the_crf_knows_borrows_the_surname():
    found = reconciled("Oriv and Yeva Tane", ["external"], [("PER", "Oriv"), ("PER", "Yeva Tane")])
    assert outcome(found) == (
        "right_copy",
        ("Oriv Tane", "Yeva Tane"),
        [("PER", "Oriv Tane"), ("PER", "Yeva Tane")],
    )


def test_a_lone_surname_borrows_nothing():
    found = reconciled("Tane and Yeva Tane", ["external"], [("PER", 0, 4), ("PER", "Yeva Tane")])
    assert outcome(found)[2] == [("PER", "Tane"), ("PER", "Yeva Tane")]


def crosses(one, other):
    return (
        one[0] < other[0] < one[1] < other[1]
        or other[0] < one[0] < other[1] < one[1]
        or one == other
    )


TEXT = "Aa Bb and Cc and Dd Ee & Ff Gg"
WORDS = [match.span() for match in re.finditer(r"[A-Z][a-z]", TEXT)]
TYPES = ["ORG", "PER", "LOC", "ROLE", "OFFICER"]


@given(
    st.lists(st.sampled_from(["internal", "external"]), min_size=3, max_size=3),
    st.lists(st.tuples(st.sampled_from(TYPES), st.sampled_from(WORDS), st.sampled_from(WORDS))),
    st.sampled_from([0.6, 0.999]),
    st.sampled_from([0.3, 0.6, 0.99]),
)
def test_the_two_tables_always_agree_and_entities_still_nest(labels, drawn, classifier, crf):
    entities = []
    for kind, one, other in drawn:
        span = min(one, other)[0], max(one, other)[1]
        if not any(crosses(span, (start, end)) for _, start, end in entities):
            entities.append((kind, *span))
    found = reconciled(TEXT, labels, entities, classifier=classifier, crf=crf)
    for a, b in combinations(found.entities, 2):
        assert not crosses((a.start, a.end), (b.start, b.end))
    for entity in found.entities:
        assert entity.text == TEXT[entity.start : entity.end]
        assert 0 < entity.confidence <= 1
    names = [entity for entity in found.entities if entity.type != "OFFICER"]
    for join in found.conjunctions[0].joins:
        across = any(name.start < join.offset < name.end for name in names)
        before, after = join.offset - 1, TEXT.index(" ", join.offset) + 1
        beside = any(name.end == before or name.start == after for name in names)
        if across:
            assert join.label == "internal"
        elif beside:
            assert join.label != "internal"
