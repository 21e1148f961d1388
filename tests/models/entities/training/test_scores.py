import numpy as np
import pytest

from models.crf.labels import Span
from models.entities.tagger import logit
from models.entities.training.calibration import calibration_error, fit_calibration, reliability
from models.entities.training.scores import score_spans


def test_an_inner_mention_found_without_its_parent_is_recalled():
    gold = [Span(0, 9, "ORG"), Span(5, 9, "LOC"), Span(12, 15, "PER")]
    scores = score_spans([(gold, [Span(5, 9, "LOC"), Span(12, 14, "PER")])], "innermost")
    assert (scores["all"].precision, scores["all"].recall) == (50, pytest.approx(100 / 3))
    assert scores["inside another"].recall == 100
    assert (scores["level 2"].mentions, scores["level 2"].recall) == (1, 0)
    assert scores["type PER"].f1 == 0


def test_calibration_undoes_overconfidence():
    random = np.random.default_rng(0)
    true = random.uniform(0.3, 0.95, 4000)
    right, said = random.random(4000) < true, 1 / (1 + np.exp(-3 * logit(true)))
    slope, intercept = fit_calibration(said, ["ORG"] * 4000, right.tolist())["ORG"]
    assert calibration_error(reliability(said, right)) > 0.1
    calibrated = 1 / (1 + np.exp(-slope * logit(said) - intercept))
    assert calibration_error(reliability(calibrated, right)) < 0.03


def test_too_few_mistakes_leave_confidences_alone():
    assert fit_calibration([0.9] * 50, ["ORG"] * 50, [True] * 49 + [False]) == {}
