import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from models.word_table import WIDTH, WordTable


def test_words_of_one_kind_are_nearer_than_words_of_two_kinds_in_any_letter_case():
    zinc, copper, lisbon, madrid, loud = WordTable.load().vectors(
        ["zinc", "copper", "Lisbon", "Madrid", "LISBON"]
    )
    assert zinc @ copper > 2 * abs(zinc @ madrid)
    assert lisbon @ madrid > 2 * abs(lisbon @ copper)
    assert np.array_equal(lisbon, loud)


def test_an_unknown_word_is_all_zeros():
    assert not WordTable.load().vectors(["qzorvathelline", "\ud800"]).any()


@given(st.lists(st.text(max_size=6), max_size=8))
def test_a_words_vector_does_not_depend_on_its_neighbours(words):
    table = WordTable.load()
    vectors = table.vectors(words)
    assert vectors.shape == (len(words), WIDTH)
    for word, vector in zip(words, vectors, strict=True):
        assert np.array_equal(table.vectors([word])[0], vector)
