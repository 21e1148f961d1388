"""Make the facts' confidences match how often they are right, and set each label's threshold."""

from collections.abc import Mapping, Sequence

import numpy as np

from models.entities.training.calibration import fit_calibration
from models.facts.model import Scale
from models.facts.questions import RELATIONS, STATUSES
from pipeline.training.facts.scores import Tally

# Of the rows that are kept, the share that should be right
_PRECISION = dict.fromkeys(STATUSES, 0.8) | dict.fromkeys(RELATIONS, 0.75)
_LEAST_CONFIDENCE = 0.4
_FEW = 20  # rows, whose count says no more than the scale does


def fit_scales(tallies: Mapping[str, Tally]) -> dict[str, Scale]:
    """From held-out facts that were found with no scales. Labels with too few are left out."""
    return _of_group(tallies, STATUSES) | _of_group(tallies, RELATIONS)


def _of_group(tallies: Mapping[str, Tally], group: Sequence[str]) -> dict[str, Scale]:
    labels = [label for label in group if label in tallies]
    found = [
        (own.confidence, label, own.is_right) for label in labels for own in tallies[label].found
    ]
    fitted = fit_calibration(*zip(*found, strict=True)) if found else {}
    scales = {}
    for label, (slope, intercept) in fitted.items():
        scale = Scale(slope, intercept)
        least = _threshold(tallies[label], scale, _PRECISION[label])
        scales[label] = scale._replace(threshold=max(least, _LEAST_CONFIDENCE))
    return scales


def _threshold(tally: Tally, scale: Scale, wanted: float) -> float:
    """The least that keeps this precision, both as the scale expects and as counted."""
    rows = sorted((scale.confidence(own.confidence), own.is_right) for own in tally.found)
    confidences, are_right = np.array(rows[::-1]).T
    kept = np.arange(1, len(rows) + 1)
    expected = confidences.cumsum() / kept
    counted = (are_right.cumsum() + _FEW * expected) / (kept + _FEW)
    return float(confidences[np.minimum(expected, counted) >= wanted].min(initial=wanted))
