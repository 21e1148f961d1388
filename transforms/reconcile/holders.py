"""Find the holders in a list that the model passed over, such as a fund with no legal form."""

import re
from collections.abc import Iterator
from dataclasses import replace

from gazetteers.tokens import tidy
from gazetteers.wordlists import word_set
from transforms.reconcile.mentions import Mentions
from transforms.records.analysis import Analysis
from transforms.records.entity import Entity

_GAP = r"(?:[ \t]{0,60}\t|[ ]{2,60}|\n\n)"
_RANK = r"\d{1,2}[.)]?\s{1,60}"
_NAME = r"[A-Z](?:[^\s\d%]|[ ](?![ ])){2,80}"
_FIGURES = rf"\d{{1,3}}(?:,\d{{3}}){{1,4}}{_GAP}\d{{1,2}}\.\d"
_ROW = re.compile(rf"^[ ]{{0,20}}{_RANK}(?P<name>{_NAME}){_GAP}{_FIGURES}", re.MULTILINE)
_NO_HOLDER = word_set("rules/table_totals")
_FURTHEST_ROW = 400  # characters from one row that is matched to the next
_FEWEST_ROWS, _LEAST_SHARE = 5, 0.6


def complete_holder_lists(analysis: Analysis) -> Analysis:
    """Each row has a rank, a name, a number and a percentage. If most name a party, all do.

    The confidence of one that is added is the share of rows in which the model found theirs.
    """
    lists = [rows for rows in _lists(analysis.document.text) if len(rows) >= _FEWEST_ROWS]
    if not lists:
        return analysis
    mentions = Mentions(analysis.entities)
    for rows in lists:
        found = {row: mentions.names_near(*row.span("name")) for row in rows}
        named = sum(any(entity.type in ("ORG", "PER") for entity in own) for own in found.values())
        share = named / len(rows)
        for row in rows if share >= _LEAST_SHARE else ():
            name = row["name"].partition("<")[0].rstrip()
            is_place_alone = all(entity.type == "LOC" for entity in found[row])
            if is_place_alone and _NO_HOLDER.isdisjoint(name.lower().split()):
                start = row.start("name")
                mentions.add(Entity(start, start + len(name), "ORG", name, tidy(name), share))
    return replace(analysis, entities=mentions.in_order())


def _lists(text: str) -> Iterator[list[re.Match[str]]]:
    rows: list[re.Match[str]] = []
    for row in _ROW.finditer(text):
        if rows and row.start() - rows[-1].end() > _FURTHEST_ROW:
            yield rows
            rows = []
        rows.append(row)
    yield rows
