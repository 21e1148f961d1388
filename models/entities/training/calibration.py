"""Make confidences match how often mentions are right, by Platt scaling of span probabilities."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike
from sklearn.linear_model import LogisticRegression

from models.entities.tagger import logit

_ENOUGH = 10  # right and wrong mentions each
_TYPE_SCALE = 0.3  # shrinks each type's own intercept towards the shared one


def fit_calibration(
    probabilities: ArrayLike, types: Sequence[str], right: Sequence[bool]
) -> dict[str, list[float]]:
    """For each type, the slope and intercept on the logit. Empty with too little to learn from."""
    if min(sum(right), len(right) - sum(right)) < _ENOUGH:
        return {}
    names = sorted(set(types))
    has_type = np.array(types)[:, None] == names
    inputs = np.column_stack([logit(np.asarray(probabilities)), _TYPE_SCALE * has_type])
    fitted = LogisticRegression().fit(inputs, right)
    slope, *shifts = fitted.coef_[0].tolist()
    return {
        name: [slope, fitted.intercept_.item() + _TYPE_SCALE * shift]
        for name, shift in zip(names, shifts, strict=True)
    }


def reliability(
    confidences: ArrayLike, right: ArrayLike, bins: int = 10
) -> list[tuple[float, float, int]]:
    """For each bin with mentions: their mean confidence, the share that is right, and how many.

    The bins are of equal width.
    """
    confidences, right = np.asarray(confidences), np.asarray(right)
    places = np.minimum(confidences * bins, bins - 1).astype(int)
    members = [places == place for place in np.unique(places)]
    return [
        (confidences[own].mean().item(), right[own].mean().item(), own.sum().item())
        for own in members
    ]


def calibration_error(bins: Sequence[tuple[float, float, int]]) -> float:
    """The expected calibration error of `reliability`'s bins."""
    mentions = sum(count for _, _, count in bins)
    return sum(count * abs(said - seen) for said, seen, count in bins) / (mentions or 1)
