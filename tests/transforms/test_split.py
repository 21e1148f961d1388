import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gazetteers.tagger import Gazetteers
from models.conjunctions.classifier import ConjunctionClassifier
from transforms.records.analysis import Analysis
from transforms.records.document import Document
from transforms.segment import segment
from transforms.split import split_conjunctions
from transforms.tag import tag_candidates

CLASSIFIER = ConjunctionClassifier.load()


def rows(text):
    tagged = tag_candidates(segment(Analysis(Document("a.txt", text=text))), Gazetteers.load())
    return split_conjunctions(tagged, CLASSIFIER, Gazetteers.load()).conjunctions


@pytest.mark.parametrize(
    ("text", "label", "names"),
    [
        ("issued to Colm and Marta Eskerdale", "right_copy", ["Colm Eskerdale", "Marta Eskerdale"]),
        ("held by Mr and Mrs Okafor", "right_copy", ["Mr Okafor", "Mrs Okafor"]),
        ("in the Cooper and Eromanga Basins.", "right_copy", ["Cooper Basin", "Eromanga Basin"]),
        (
            "the Wirra, Tane and Brell Prospects.",
            "right_copy",
            ["Wirra Prospect", "Tane Prospect", "Brell Prospect"],
        ),
        ("under Tranches A and B.", "left_copy", ["Tranche A", "Tranche B"]),
        ("drilled Red Gully North and South.", "left_copy", ["Red Gully North", "Red Gully South"]),
        ("WD & HO Wills Holdings Limited", "internal", ["WD & HO Wills Holdings Limited"]),
        (
            "by Veldmoor Gas and\nPipelines Limited",
            "internal",
            ["Veldmoor Gas and Pipelines Limited"],
        ),
        ("Zentary Ltd & Morvath Ltd signed", "external", ["Zentary Ltd", "Morvath Ltd"]),
        (
            "between Harl & Pennifold Pty Ltd and Zentary Ltd",
            "external",
            ["Harl & Pennifold Pty Ltd", "Zentary Ltd"],
        ),
        (
            "Perrin Ashgrove and Nerida Voskuyl. Ms Voskuyl retires",
            "external",
            ["Perrin Ashgrove", "Nerida Voskuyl"],
        ),
        (
            "MR JOHN MARSH & MRS ANA MARSH <MARSH SUPER FUND A/C>",
            "external",
            ["MR JOHN MARSH", "MRS ANA MARSH"],
        ),
        (
            "Harl & Pennifold, Zentary Ltd and Morvath Oil and Gas NL",
            "external",
            ["Harl & Pennifold", "Zentary Ltd", "Morvath Oil and Gas NL"],
        ),
    ],
)
def test_a_candidate_is_classified_and_its_names_completed(text, label, names):
    assert [(row.label, list(row.names)) for row in rows(text)] == [(label, names)]


def test_two_people_and_their_company_are_two_candidates():
    text = (
        "Kestrel Bank of Tasmania Chair Ana Reyes thanked "
        "John and Mary Okafor of Harl & Pennifold Pty Ltd."
    )
    assert [row.names for row in rows(text)] == [
        ("John Okafor", "Mary Okafor"),
        ("Harl & Pennifold Pty Ltd",),
    ]


def test_the_pattern_has_one_tag_for_a_multi_word_entry():
    (row,) = rows("by Fiji and New Zealand Holdings Limited")
    assert row.pattern == "Loc and Loc Org CompDesig"


def test_a_heading_above_a_candidate_is_no_part_of_it():
    (row,) = rows(
        "Next Steps\n"
        "Brell Ltd and Tane Ltd will now begin the work that was agreed between them in the year."
    )
    assert row.names == ("Brell Ltd", "Tane Ltd")


def test_the_rest_of_the_document_is_evidence():
    def internal(rest):
        found = rows(f"It was sold to Quorra Paper and Brell Mills in the year. {rest}")
        return found[0].joins[0].chances[0]

    apart = "In turn, Quorra Paper paid a fee. The fee of Brell Mills was lower."
    together = (
        "We thank Quorra Paper and Brell Mills (QPBM), and wish Quorra Paper and Brell Mills well."
    )
    assert internal(apart) < internal("") < internal(together)


def test_an_endless_list_is_cut_into_rows():
    found = rows(" and ".join(["Brell"] * 200))
    assert sum(len(row.joins) for row in found) == 199
    assert max(len(row.joins) for row in found) <= 16


WORDS = [
    "and", "and", "&", "AND", ",", "of", "the", "The", "A", "Mr.", "Ltd", "Brell", "Basins",
    "North", "2", "\n", "-", "Tane", "Tane,", "Ann’s", "\n\n", "a", "＆",
]  # fmt: skip


@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=30))
def test_rows_are_well_formed_for_any_text(parts):
    text = " ".join(parts)
    found = rows(text)
    assert [row.start for row in found] == sorted({row.start for row in found})
    for row in found:
        for join in row.joins:
            assert row.start < join.offset < row.end
            assert text[join.offset] in "aA&＆"
        assert 0 <= row.confidence <= 1
        assert all(row.names)
        assert (len(row.names) == 1) == (row.label == "internal")


def test_a_run_does_not_import_scikit_learn():
    script = (
        "import sys\n"
        "from transforms.split import *\n"
        "from models.conjunctions.tagged_text import TaggedText\n"
        "assert ConjunctionClassifier.load().read(TaggedText.of('Brell and Tane'))\n"
        "assert 'sklearn' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
