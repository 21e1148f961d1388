import pytest

from gazetteers.tagger import Gazetteers
from tests.transforms.marked import parse
from transforms.reconcile.run_together import part_companies
from transforms.segment import segment
from transforms.tag import tag_candidates


@pytest.mark.parametrize(
    "names",
    [
        ["Brell A/S", "Tane GmbH"],
        ["Brell B.V.", "Tane Gold Pty Ltd", "Wirra Holdings Inc"],
        ["Brell Trading Co., Ltd"],
        ["Brell, Tane & Wirra LLP"],
        ["Brell Limited, Perth Branch"],
    ],
)
def test_a_comma_parts_only_names_that_each_have_a_legal_form(names):
    analysis = tag_candidates(
        segment(parse(f"Paid to [ORG {', '.join(names)}]")), Gazetteers.load()
    )
    assert [entity.name for entity in part_companies(analysis).entities] == names
