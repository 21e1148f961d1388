import pytest

from tests.transforms.marked import parse
from transforms.reconcile.officer_spans import mend_officers


def spans(analysis):
    return {(entity.start, entity.end, entity.type) for entity in analysis.entities}


@pytest.mark.parametrize(
    ("found", "expected"),
    [
        (
            "[ROLE Chair] and [ROLE CEO], Dr [PER Ida Quill]",
            "[OFFICER [ROLE Chair] and [ROLE CEO], Dr [PER Ida Quill]]",
        ),
        (
            "[OFFICER [PER Ida Quill], CEO of [ORG Vorley]]",
            "[OFFICER [PER Ida Quill], [ROLE CEO of [ORG Vorley]]]",
        ),
        (
            "[OFFICER [ORG Vorley] Chair, Ms [PER Ida Quill]]",
            "[OFFICER [ROLE [ORG Vorley] Chair], Ms [PER Ida Quill]]",
        ),
        (
            "[OFFICER Today [ROLE Chair] [PER Ida Quill]]",
            "Today [OFFICER [ROLE Chair] [PER Ida Quill]]",
        ),
        ("[OFFICER [PER Ida Quill], [ORG Vorley]]", "[PER Ida Quill], [ORG Vorley]"),
        ("[OFFICER [ROLE Chair] said]", "[ROLE Chair] said"),
    ],
)
def test_an_officer_is_made_to_follow_its_person_and_positions(found, expected):
    assert spans(mend_officers(parse(found))) == spans(parse(expected))


@pytest.mark.parametrize(
    "found",
    [
        "[OFFICER [PER Ida Quill] AO ([ROLE Chair]])",
        "[PER Ida Quill] as [ROLE Chair]",
        "[PER Ida Quill]. [ROLE Chair]",
        "[PER Ida Quill]\n\n[ROLE Chair]",
        "[PER Ida Quill]\n[ROLE Chair]\n[PER Noor Haddam]",
    ],
)
def test_what_is_right_or_in_doubt_is_left(found):
    assert spans(mend_officers(parse(found))) == spans(parse(found))
