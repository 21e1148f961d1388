import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gazetteers.tagger import Gazetteers
from gazetteers.tokens import tokenize
from models.entities.config import ModelConfig
from models.entities.passages import CONTEXT_AFTER, WINDOW, batch_by_tokens, cut_passages
from transforms.segment import find_sentences


def passages(text, **options):
    tokens = tokenize(text)
    flags = Gazetteers.load().tag(tokens).astype(np.int64)
    return cut_passages(tokens, find_sentences(tokens), flags, ModelConfig(**options))


@given(st.lists(st.integers(1, 900), min_size=1, max_size=5))
def test_each_token_is_owned_once_with_room_for_a_long_mention_after_it(sizes):
    cut = passages("\n\n".join("word " * size for size in sizes))
    owned = [passage.positions[place] for passage in cut for place in passage.owned]
    assert owned == list(range(sum(sizes)))
    for passage in cut:
        assert len(passage) <= WINDOW
        ends_sentence = passage.positions[-1] + 1 in np.cumsum(sizes)
        assert ends_sentence or len(passage) - passage.owned[-1] > CONTEXT_AFTER


def test_short_sentences_are_read_together_and_a_blank_line_is_a_wall():
    (passage,) = passages("Name\n\nIda Quill. Yes")
    assert passage.walls.tolist() == [True, True, False, False, False]
    assert len(passages("Name\n\nIda Quill. Yes", passage_tokens=0)) == 3


def test_text_far_from_any_capital_can_be_left_out():
    text = "The rest is over the page. Zembla 1 2 3 4 5 6 7 8 9 Quill."
    (passage,) = passages(text, capital_reach=2)
    assert " ".join(passage.words) == "page . Zembla 1 2 8 9 Quill ."
    assert passage.walls.nonzero()[0].tolist() == [0, 5]
    assert passages("1 2 3", capital_reach=2) == []


@pytest.mark.parametrize("name", ["zolvexamab", "chief executive officer", "gmbh"])
def test_lower_case_is_read_where_the_lists_give_cause(name):
    text = f"it is said that we met {name} there at the end of the day"
    (passage,) = passages(text, capital_reach=1, gazetteers=True)
    assert " ".join(passage.words) == f"met {name} there"


@given(st.lists(st.integers(1, 50)), st.integers(1, 100))
def test_batches_hold_everything_once_within_the_limit(lengths, limit):
    order = sorted(range(len(lengths)), key=lengths.__getitem__)
    batches = batch_by_tokens(lengths, order, limit)
    assert [index for batch in batches for index in batch] == order
    for batch in batches:
        assert len(batch) == 1 or len(batch) * max(lengths[index] for index in batch) <= limit
