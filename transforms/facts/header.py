"""A document's issuer, ticker, date and title."""

import re
from collections.abc import Mapping

from transforms.facts.date import find_date
from transforms.facts.title import find_title
from transforms.metadata import overrule
from transforms.records.analysis import Analysis
from transforms.records.facts import Facts

_SEC_COVER = re.compile(r"securities\s+and\s+exchange\s+commission\W+washington", re.IGNORECASE)
_COVER_WITHIN = 1500  # characters


def read_header(analysis: Analysis, given: Mapping[str, str]) -> Facts:
    """What the user has `given` wins over the text."""
    document, text, head = analysis.document, analysis.document.text, analysis.document.head
    has_sec_cover = bool(_SEC_COVER.search(text, 0, min(head, _COVER_WITHIN)))
    month_first = has_sec_cover or given.get("source_format") == "edgar"
    read = Facts(
        issuer=analysis.companies.issuer,
        ticker=analysis.companies.ticker,
        date=find_date(text, head, document.running_spans, month_first=month_first),
        title=find_title(text, head, analysis.entities),
    )
    return overrule(read, given)
