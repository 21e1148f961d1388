"""The reconcile step."""

from models.conjunctions.reconciler import Reconciler
from transforms.reconcile.conjunctions import settle_conjunctions
from transforms.reconcile.holders import complete_holder_lists
from transforms.reconcile.joined import tie_conjunctions
from transforms.reconcile.officer_spans import mend_officers
from transforms.reconcile.people import mend_people
from transforms.reconcile.repeats import spread_names
from transforms.reconcile.run_together import part_companies
from transforms.records.analysis import Analysis


def reconcile(analysis: Analysis, reconciler: Reconciler | None = None) -> Analysis:
    """Each part may change the next one's spans, so OFFICER, built from others, is the last."""
    mended = complete_holder_lists(spread_names(mend_people(part_companies(analysis))))
    settled = settle_conjunctions(mended, reconciler)
    return tie_conjunctions(mend_officers(settled))
