import pytest

from tests.transforms.marked import parse
from transforms.confident import keep_confident


@pytest.mark.parametrize(
    ("marked", "kept"),
    [
        ("[OFFICER [ROLE Chair] [PER Ida Quill]]", ["OFFICER", "ROLE", "PER"]),
        ("[OFFICER@0.7 [ROLE Chair] [PER Ida Quill]]", ["ROLE", "PER"]),
        ("[OFFICER [ROLE@0.7 Chair] [PER Ida Quill]]", ["PER"]),
        ("[OFFICER [ROLE Chair] [PER@0.7 Ida Quill]]", ["ROLE"]),
        ("[OFFICER [ROLE@0.7 Chair] [PER@0.7 Ida Quill]]", []),
        ("[OFFICER [ROLE@0.7 [ORG Vorley] Chair] [PER Ida Quill]]", ["ORG", "PER"]),
        ("[OFFICER [ROLE [ORG@0.7 Vorley] Chair] [PER Ida Quill]]", ["OFFICER", "ROLE", "PER"]),
        ("[OFFICER [ROLE@0.7 Chair] and [ROLE CEO] [PER Ida Quill]]", ["ROLE", "PER"]),
        ("[OFFICER [ROLE Chair] and [ROLE@0.7 CEO] [PER Ida Quill]]", ["OFFICER", "ROLE", "PER"]),
    ],
)
def test_an_officer_stays_only_with_its_person_and_a_position_at_its_ends(marked, kept):
    assert [entity.type for entity in keep_confident(parse(marked), 0.8).entities] == kept
