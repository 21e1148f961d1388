"""The forms step: find a document's notices, and say which of them cannot be read."""

import re
from dataclasses import replace

from transforms.facts.forms.director import directors_notices
from transforms.facts.forms.holder import holders_notices
from transforms.facts.forms.names import Names
from transforms.records.analysis import Analysis

_CUES = ("3X", "3Y", "3Z", "3x", "3y", "3z", "205G", "671B", "603", "604", "605")
# As the forms themselves cite the law
_OWN_WORDS = re.compile(
    r"information\s+under\s+listing\s+rule\s+3\.19A|2001,?\s+Section\s+671B\s+Notice", re.I
)


def read_forms(analysis: Analysis) -> Analysis:
    """Fill in `notices`."""
    text = analysis.document.text
    if not any(cue in text for cue in _CUES):
        return analysis
    names = Names(analysis.entities)
    notices = sorted(
        [*directors_notices(text, names), *holders_notices(text, names)], key=lambda own: own.start
    )
    problems = [
        f"In a form {own.form}, {own.problem} could not be read." for own in notices if own.problem
    ]
    if not notices and _OWN_WORDS.search(text):
        problems = [
            "It seems to hold a director's or a holder's notice, whose labels could not be found."
        ]
    warning = " ".join(filter(None, [analysis.warning, *dict.fromkeys(problems)])) or None
    return replace(analysis, notices=tuple(notices), warning=warning)
