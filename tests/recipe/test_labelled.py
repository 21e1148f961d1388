import pytest

from recipe.documents import FOLDS, issuer_fold
from recipe.forms import parse, parse_names
from recipe.joined import candidates_among
from recipe.projection import projected

SIGNED = parse("[OFFICER [PER Ida Quill] [ROLE Chair]] of the firm, at [LOC Port Zembla] today")


def labels(example):
    return [(kind, example.text[start:end]) for start, end, kind in example.spans]


def test_labels_follow_blocks_that_another_reading_puts_elsewhere():
    moved = projected(SIGNED, "at Port\nZembla today\n\nIda Quill\tChair of the firm,")
    assert labels(moved) == [
        ("PER", "Ida Quill"),
        ("ROLE", "Chair"),
        ("OFFICER", "Ida Quill\tChair"),
        ("LOC", "Port\nZembla"),
    ]


def test_a_parted_officer_is_dropped_and_a_lost_name_loses_the_page():
    parted = projected(SIGNED, "Ida Quill of the firm, at Port Zembla today Chair")
    assert [kind for kind, _ in labels(parted)] == ["PER", "ROLE", "LOC"]
    assert projected(SIGNED, "Ida Quill Chair of the firm, at Port\n\nZembla today") is None


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("by [ORG Harl & Tane Ltd] now", [("Harl & Tane Ltd", "internal")]),
        ("in [LOC Ys], [LOC Ur] and [LOC Oz], [LOC Mu]", [("Ys, Ur and Oz", "external")]),
        ("to [PER Ian=Ian Tane] & [PER Ann Tane]", [("Ian & Ann Tane", "right_copy")]),
        ("at [ASSET Ur East] and [ASSET West=Ur West]", [("Ur East and West", "left_copy")]),
        ("an [ORG LSE] and [ORG TSX] Notice", []),
        ("as [ROLE [ORG Harl] Chair] and [ROLE CEO]", []),
    ],
)
def test_names_give_the_class_of_their_conjunction_where_it_is_certain(marked, expected):
    text, names = parse_names(marked)
    found = candidates_among(text, names, "a")
    assert [(text[each.start : each.end], each.label) for each in found] == expected


def test_an_issuers_documents_share_a_fold():
    assert len({issuer_fold(f"asx:note-{n}", "Vorley (ASX: VGL)") for n in range(30)}) == 1
    assert len({issuer_fold(f"edgar_8k:77_8K_{n}.txt", "") for n in range(30)}) == 1
    assert len({issuer_fold(f"asx:note-{n}", "") for n in range(30)}) == FOLDS
