"""The reconcile step."""

from transforms.reconcile.conjunctions import settle_conjunctions
from transforms.reconcile.officer_spans import mend_officers
from transforms.reconcile.repeats import spread_names
from transforms.records.analysis import Analysis


def reconcile(analysis: Analysis) -> Analysis:
    """Each part may change the next one's spans, so OFFICER, built from others, comes last."""
    return mend_officers(settle_conjunctions(spread_names(analysis)))
