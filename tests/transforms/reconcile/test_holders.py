import pytest

from tests.transforms.marked import parse
from transforms.reconcile.holders import complete_holder_lists

FOUND = [f"[ORG {name} Nominees Ltd]" for name in ("Brell", "Tane", "Wirra", "Orrow", "Pell")]


def names(cells, gap="\t"):
    rows = (gap.join((str(rank), cell, "1,250,000", "2.50%")) for rank, cell in enumerate(cells, 1))
    return [entity.name for entity in complete_holder_lists(parse("\n".join(rows))).entities]


@pytest.mark.parametrize("gap", ["\t", "    ", "\n\n"], ids=["PDF", "text", "HTML"])
def test_every_row_of_a_list_of_holders_names_one(gap):
    found = names([*FOUND, "Quiet Ethical <Growth A/C>", "Other holders"], gap)
    assert found[5:] == ["Quiet Ethical"]


def test_a_ranked_table_of_other_things_is_left_alone():
    assert names([FOUND[0], "Copper", "Zinc", "Lead", "Gold", "Silver"]) == ["Brell Nominees Ltd"]
