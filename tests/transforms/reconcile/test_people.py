import pytest

from gazetteers.tagger import Gazetteers
from tests.transforms.marked import parse
from transforms.reconcile.people import mend_people
from transforms.segment import segment
from transforms.tag import tag_candidates


@pytest.mark.parametrize(
    ("marked", "names"),
    [
        ("[PER R Ashgrove\nR Voskuyl]", ["R Ashgrove", "R Voskuyl"]),
        ("[PER R Ashgrove P Voskuyl J Tane]", ["R Ashgrove", "P Voskuyl", "J Tane"]),
        ("[PER Colm Eskerdale\tMarta Voskuyl]", ["Colm Eskerdale", "Marta Voskuyl"]),
        ("[PER Colm Eskerdale Colm Voskuyl]", ["Colm Eskerdale", "Colm Voskuyl"]),
        ("[PER Colm Perrin\nEskerdale]", ["Colm Perrin Eskerdale"]),
        ("[PER Marta Elizabeth\nAnwen Voskuyl]", ["Marta Elizabeth Anwen Voskuyl"]),
        ("[PER Colm James\nPerrin Voskuyl]", ["Colm James Perrin Voskuyl"]),
        ("[PER R Thomas\nP Voskuyl]", ["R Thomas", "P Voskuyl"]),
        ("[PER Farid Zulkarn\nbin Hashmat]", ["Farid Zulkarn bin Hashmat"]),
        ("[PER Colm Perrin\nEskerdale Jr]", ["Colm Perrin Eskerdale Jr"]),
        ("[PER R P\nVan Tane]", ["R P Van Tane"]),
        ("[PER Colm Eskerdale], Sr. has left", ["Colm Eskerdale, Sr"]),
        ("[PER Colm Eskerdale] III (Chair)", ["Colm Eskerdale III"]),
        ("[PER Colm Eskerdale], Sr. Vice President", ["Colm Eskerdale"]),
        ("[PER Colm Eskerdale], [ROLE Sr. adviser]", ["Colm Eskerdale", "Sr. adviser"]),
    ],
)
def test_a_name_ends_where_its_person_does(marked, names):
    analysis = tag_candidates(segment(parse(marked)), Gazetteers.load())
    assert [entity.name for entity in mend_people(analysis).entities] == names
