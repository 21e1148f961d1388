import math
import random
from itertools import product

import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from models.crf import scan
from models.crf.layered import FREE, PADDING, WALL, ChunkCRF
from models.entities.config import ModelConfig
from tests.models.crf import brute_force as slow

LEVELS = 3
every_potential = pytest.mark.parametrize("potential", ["naive", "max", "logsumexp"])
both_algorithms = pytest.mark.parametrize("algorithm", ["scan", "tree"])
seeds = st.integers(0, 10_000)
# Two types allow three tokens at the cost of five tokens with one.
shapes = st.one_of(
    st.tuples(st.just(("A",)), st.lists(st.integers(1, 5), min_size=1, max_size=3)),
    st.tuples(st.just(("A", "B")), st.lists(st.integers(1, 3), min_size=1, max_size=3)),
)


def problem(seed, types, lengths, **options):
    torch.manual_seed(seed)
    crf = ChunkCRF(ModelConfig(types=types, levels=LEVELS, chunk_units=4, **options))
    torch.nn.init.normal_(crf.transition_scores)
    places = torch.where(torch.arange(max(lengths))[:, None] < torch.tensor(lengths), FREE, PADDING)
    scores = crf.score(torch.randn(*places.shape, LEVELS, 8), places)
    sentences = [scores[:length, row].tolist() for row, length in enumerate(lengths)]
    return crf, scores, places, sentences


def every_path(crf, emissions, allowed=lambda spans: True):
    transitions = crf.transition_scores.tolist()
    return list(slow.scored_paths(emissions, transitions, crf.config.types, allowed))


def all_outside(places):
    return torch.zeros(LEVELS, *places.shape, dtype=torch.long)


@every_potential
@both_algorithms
@settings(max_examples=12)
@given(seeds, shapes)
def test_the_loss_is_the_sum_over_levels_with_the_gold_path_using_up_chunks(
    potential, algorithm, seed, shape
):
    options = {"potential": potential, "algorithm": algorithm}
    crf, scores, places, sentences = problem(seed, *shape, **options)
    gold, expected = all_outside(places), 0
    for row, sentence in enumerate(sentences):
        left = [list(range(LEVELS)) for _ in sentence]
        for level in range(LEVELS):
            emissions = slow.emissions_at(sentence, left, level, potential)
            paths = every_path(crf, emissions)
            path, score, _ = random.Random(seed + row + level).choice(paths)
            expected += slow.log_sum(score for _, score, _ in paths) - score
            gold[level, : len(path), row] = torch.tensor(path)
            slow.use_chunks(sentence, left, level, potential, path)

    assert crf.loss(scores, places, gold).item() == pytest.approx(expected, rel=1e-4, abs=1e-3)


@every_potential
@both_algorithms
@pytest.mark.parametrize("order", [None, "innermost", "outermost"])
@settings(max_examples=10)
@given(seeds, shapes)
def test_decoding_finds_the_best_paths_their_chunks_and_span_probabilities(
    potential, algorithm, order, seed, shape
):
    types, lengths = shape
    options = {
        "potential": potential,
        "algorithm": algorithm,
        "nesting": bool(order),
        "order": order or "innermost",
    }
    crf, scores, places, sentences = problem(seed, types, lengths, **options)
    with torch.no_grad():
        levels = crf.decode(scores, places)

    for row, sentence in enumerate(sentences):
        own = [(level, level.rows.tolist().index(row)) for level in levels if row in level.rows]
        left, earlier, filled = [list(range(LEVELS)) for _ in sentence], [], 0

        def allowed(spans, earlier=earlier):
            pairs = product(spans, earlier)
            return not order or all(slow.fits(span, before, order) for span, before in pairs)

        for index in range(LEVELS):
            emissions = slow.emissions_at(sentence, left, index, potential)
            paths = every_path(crf, emissions, allowed)
            best, _, spans = max(paths, key=lambda scored: scored[1])
            if order:
                taken = [before[:2] for before in earlier]
                spans = [span for span in spans if span[:2] not in taken]
                inside = {place for start, end, _ in spans for place in range(start, end)}
                best = [label if place in inside else 0 for place, label in enumerate(best)]
                if not spans:
                    break
            level, column = own[index]
            assert level.path[:, column].tolist() == [*best, *[0] * (max(lengths) - len(best))]
            used = slow.use_chunks(sentence, left, index, potential, best)
            assert level.chunks[: len(best), column].tolist() == used
            log_z = slow.log_sum(score for _, score, _ in paths)
            for span in spans:
                start, last = span[0], span[1] - 1
                share = sum(math.exp(score - log_z) for _, score, held in paths if span in held)
                assert level.starts[last, column] == start
                assert level.probabilities[last, column].item() == pytest.approx(share, abs=1e-4)
            earlier += spans
            filled += 1
        assert len(own) == filled


@settings(max_examples=20)
@given(seeds, shapes)
def test_marginals_are_the_share_of_paths_with_that_label(seed, shape):
    types, lengths = shape
    crf, scores, places, sentences = problem(seed, types, lengths)
    emissions = scores[:, :, 0].detach() + crf.penalties[places, 0]
    marginals = scan.posteriors(emissions, crf.transitions.detach())[0]
    for row, sentence in enumerate(sentences):
        paths = every_path(crf, [token[0] for token in sentence])
        log_z = slow.log_sum(score for _, score, _ in paths)
        expected = torch.zeros(len(sentence), marginals.shape[2], dtype=torch.double)
        for path, score, _ in paths:
            expected[range(len(path)), path] += math.exp(score - log_z)
        torch.testing.assert_close(marginals[: len(sentence), row], expected, atol=1e-5, rtol=0)


@settings(max_examples=10)
@given(seeds, shapes)
def test_the_scans_own_gradient_equals_autograd_through_the_tree(seed, shape):
    gradients = []
    for algorithm in ("scan", "tree"):
        crf, scores, places, _ = problem(seed, *shape, algorithm=algorithm)
        crf.loss(scores, places, all_outside(places)).backward()
        gradients.append([parameter.grad for parameter in crf.parameters()])
    torch.testing.assert_close(*gradients, atol=1e-3, rtol=1e-3)


@pytest.mark.parametrize(("bridging", "path"), [((), [0, 0]), (("A",), [1, 3])])
def test_only_a_bridging_type_crosses_a_wall(bridging, path):
    config = ModelConfig(
        types=("A",), bridging_types=bridging, levels=1, chunk_units=1, nesting=False
    )
    crf = ChunkCRF(config)
    begin_then_end = torch.tensor([[0.0, 9, 0, 0, 0], [0, 0, 0, 9, 0]])[:, None, None]
    with torch.no_grad():
        (level,) = crf.decode(begin_then_end, torch.tensor([[FREE], [WALL]]))
    assert level.path[:, 0].tolist() == path


def test_huge_scores_give_finite_losses_and_probabilities():
    crf, scores, places, _ = problem(0, ("A", "B"), [300, 7])
    assert crf.loss(scores * 200, places, all_outside(places)).isfinite()
    with torch.no_grad():
        levels = crf.decode(scores * 200, places)
    probabilities = torch.cat([level.probabilities for level in levels], dim=1)
    assert ((probabilities >= 0) & (probabilities <= 1)).all()
