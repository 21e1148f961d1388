from math import log1p

import pytest

from models.conjunctions.counts import Counts
from models.conjunctions.tagged_text import TaggedText


def test_a_phrase_counts_once_it_is_in_two_documents():
    texts = ["near Wirra Basins, oil and gas", "OIL & GAS in the Wirra Basin; gas and tin"]
    counts = Counts.count(map(TaggedText.of, texts))
    for key in ("oil & gas", "wirra basin", "^wirra basin$", "basin$"):
        assert counts(key) == pytest.approx(log1p(2), abs=0.04), key
    assert counts("gas & tin") == counts("gas & oil") == 0
