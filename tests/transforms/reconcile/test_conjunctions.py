import re
from dataclasses import replace
from itertools import combinations
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gazetteers.tagger import Gazetteers
from gazetteers.tokens import tidy
from models.conjunctions.names import describe
from models.conjunctions.reconciler import Reconciler
from models.conjunctions.records import Copy, Join
from recipe.forms import parse_names
from transforms.reconcile.conjunctions import settle_conjunctions
from transforms.reconcile.joined import tie_conjunctions
from transforms.records.analysis import Analysis
from transforms.records.document import Document
from transforms.records.entity import Entity, reading_order
from transforms.segment import segment
from transforms.tag import tag_candidates


def analysis_of(text, spans, labels, *, classifier=0.7, crf=0.9, copy=None):
    """The whole text is one candidate, whose conjunctions the classifier gave these labels."""
    offsets = [match.start() for match in re.finditer(r"(?i)\band\b|&", text)]
    joins = [
        Join(offset, label, classifier, copy=copy)
        for offset, label in zip(offsets, labels, strict=True)
    ]
    commas = [match.start() for match in re.finditer(",", text)]
    row = describe(text, (0, len(text)), "", joins, commas)
    found = reading_order(
        Entity(start, end, kind, text[start:end], tidy(text[start:end]), crf)
        for start, end, kind in spans
    )
    analysis = tag_candidates(segment(Analysis(Document("a.txt", text=text))), Gazetteers.load())
    return replace(analysis, conjunctions=(row,), entities=found)


def settled(analysis):
    """By an arbiter that repeats the classifier, so that a test chooses how sure it is."""
    chances = [join.probabilities for join in analysis.conjunctions[0].joins]
    arbiter = SimpleNamespace(probabilities=lambda rows: chances)
    return settle_conjunctions(analysis, replace(Reconciler.load(), arbiter=arbiter))


def outcome(marked, label, **options):
    analysis = settled(analysis_of(*parse_names(marked), [label], **options))
    (row,) = analysis.conjunctions
    return row.label, row.names, [(entity.type, entity.name) for entity in analysis.entities]


def test_a_name_makes_its_doubtful_conjunction_internal():
    found = outcome("[ORG Brell and Tane]", "external", classifier=0.35)
    assert found == ("internal", ("Brell and Tane",), [("ORG", "Brell and Tane")])


def test_a_name_is_cut_at_a_conjunction_that_surely_splits():
    assert outcome("[ORG Brell Ltd and the Tane Trust]", "external", classifier=0.99) == (
        "external",
        ("Brell Ltd", "Tane Trust"),
        [("ORG", "Brell Ltd"), ("ORG", "Tane Trust")],
    )


def test_one_person_never_reaches_across_a_conjunction_that_splits():
    assert outcome("[PER Ian and Ann Tane]", "right_copy", crf=0.99, copy=Copy(None, 12)) == (
        "right_copy",
        ("Ian Tane", "Ann Tane"),
        [("PER", "Ian Tane"), ("PER", "Ann Tane")],
    )


def test_two_names_split_their_doubtful_conjunction():
    found = outcome("[ORG Brell] & [ORG Tane]", "internal")
    assert found == ("external", ("Brell", "Tane"), [("ORG", "Brell"), ("ORG", "Tane")])


def test_two_names_unite_over_a_conjunction_that_is_surely_internal():
    found = outcome("[PER Brell] & [ORG Tane]", "internal", classifier=0.99)
    assert found == ("internal", ("Brell & Tane",), [("ORG", "Brell & Tane")])


@pytest.mark.parametrize(
    ("marked", "entities"),
    [
        ("Brell & Co", [("ORG", "Brell & Co")]),
        (
            "[LOC Fiji] Sand and [ORG Gravel Board]",
            [("ORG", "Fiji Sand and Gravel Board"), ("LOC", "Fiji")],
        ),
        ("Reefs and [LAW Lagoons Act]", [("LAW", "Reefs and Lagoons Act")]),
        ("Terms and Conditions", []),
        ("[LOC Health] and Safety", []),
    ],
)
def test_a_surely_internal_candidate_is_a_name_if_its_form_or_a_part_shows_its_type(
    marked, entities
):
    assert outcome(marked, "internal", classifier=0.99)[2] == entities


@pytest.mark.parametrize(
    ("marked", "crf", "entities"),
    [
        (
            "[PER Wirra] and [ASSET Tane Prospects]",
            0.6,
            [("ASSET", "Wirra Prospect"), ("ASSET", "Tane Prospect")],
        ),
        (
            "[PER Wirra] and [ASSET Tane Prospects]",
            0.95,
            [("PER", "Wirra"), ("ASSET", "Tane Prospects")],
        ),
        (
            "[PER Wirra] and [ASSET Tane Prospect]",
            0.6,
            [("PER", "Wirra"), ("ASSET", "Tane Prospect")],
        ),
        (
            "[PER Wirra] and [ORG Tane Resources]",
            0.6,
            [("PER", "Wirra"), ("ORG", "Tane Resources")],
        ),
    ],
)
def test_a_shared_plural_head_gives_a_doubted_name_its_type(marked, crf, entities):
    assert outcome(marked, "external", crf=crf)[2] == entities


def test_a_name_inside_the_whole_name_may_end_at_an_internal_conjunction():
    name = "Fiji and Tonga Bank"
    found = outcome("[ORG [LOC Fiji] and [LOC Tonga] Bank]", "internal")
    assert found == ("internal", (name,), [("ORG", name), ("LOC", "Fiji"), ("LOC", "Tonga")])


def test_an_officer_may_hold_two_roles():
    label, _, entities = outcome("[OFFICER [ROLE Chair] and [ROLE CEO] [PER Ann Tane]]", "external")
    assert (label, len(entities)) == ("external", 4)


def test_a_row_may_share_words_that_no_entity_borrows():
    assert outcome("[ORG LSE] and [ORG TSX] Notice", "right_copy", copy=Copy(None, 12)) == (
        "right_copy",
        ("LSE Notice", "TSX Notice"),
        [("ORG", "LSE"), ("ORG", "TSX")],
    )


@pytest.mark.parametrize(
    ("marked", "label"),
    [
        ("[ORG Brell and Tane Limited]", "internal"),
        ("[ORG Brell Limited] and [ORG Tane Limited]", "external"),
    ],
)
def test_the_shipped_arbiter_follows_sure_entities_against_a_doubtful_class(marked, label):
    other = "external" if label == "internal" else "internal"
    before = analysis_of(*parse_names(marked), [other], classifier=0.6, crf=0.99)
    after = settle_conjunctions(before)
    assert (after.conjunctions[0].label, after.entities) == (label, before.entities)


@pytest.mark.parametrize(
    "marked",
    [
        "[LOC Wirra=Wirra Basin], [LOC Brell=Brell Basin] and [LOC Tane Basins=Tane Basin]",
        "[ASSET Wirra Hill North] and [ASSET South=Wirra Hill South]",
        "[LOC East=East Kansas] and [LOC West Kansas]",
        "[PER Oriv=Oriv Tane] and [PER Yeva Tane]",
        "[PER Ian=Ian Tane] and [PER Ann Tane] of Brell",
        "[PER Ian=Ian Tane] and [PER Ann\nTane]",
        "MR [PER IAN=IAN TANE] & MRS [PER ANN TANE]",
        "[PER Ian=Ian van Tane] and [PER Ann van Tane]",
        # Nothing is borrowed in these.
        "[PER Tane] and [PER Yeva Tane]",
        "[PER Ian Brell] and [PER Ann Tane]",
        "[ROLE Chair] and [ROLE CEO of Brell]",
        "[ORG Ostrel] and [ORG VGL Chile]",
        "[ORG Ostrel] and [ORG Vorley Gold Limited]",
        "[LOC Fiji] and [LOC Solomon Islands]",
    ],
)
def test_names_are_completed_from_their_siblings_and_never_invented(marked):
    text, names = parse_names(marked)
    found = settle_conjunctions(analysis_of(text, names, ["external"]))
    wanted = [name or tidy(text[start:end]) for (start, end, _), name in names.items()]
    assert [entity.name for entity in found.entities] == wanted


@pytest.mark.parametrize(
    ("marked", "label", "names"),
    [
        ("[ORG [LOC Fiji] and [LOC Tonga] Bank]", "internal", ["Fiji and Tonga Bank"]),
        ("[LOC Fiji], [LOC Samoa] and the [LOC Azores]", "external", ["Fiji", "Samoa", "Azores"]),
        ("[ROLE [ORG Brell] Chair] and [ROLE CEO]", "external", ["Brell Chair", "CEO"]),
        ("Location and Access", "external", []),
        ("[ORG LSE] and Media Release", "right_copy", []),
    ],
)
def test_a_row_has_the_ids_of_its_names_and_a_heading_has_none(marked, label, names):
    text, spans = parse_names(marked)
    found = tie_conjunctions(analysis_of(text, spans, [label], copy=Copy(None, len(text) - 7)))
    assert [found.entities[id].name for id in found.conjunctions[0].entity_ids] == names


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
        if not any(crosses(span, (start, end)) for start, end, _ in entities):
            entities.append((*span, kind))
    found = settled(analysis_of(TEXT, entities, labels, classifier=classifier, crf=crf))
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
