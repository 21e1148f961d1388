from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from models.conjunctions.tagged_text import TaggedText

STEMS = st.sampled_from(["wirra", "basin", "and", "tane"])


@given(st.lists(st.sampled_from(["Wirra", "WIRRA", "Basin", "Basins", "&", "and"])), STEMS, STEMS)
def test_pairs_are_counted_by_their_stems(words, first, second):
    tagged = TaggedText.of(" ".join(words))
    assert tagged.pairs(first, second) == list(pairwise(tagged.stems)).count((first, second))
