"""A plural head tells the type of the name before it too: "Wirra and Tane Prospects"."""

from dataclasses import replace

from gazetteers import tags
from gazetteers.plurals import singular
from transforms.reconcile.mentions import Mentions
from transforms.reconcile.overrule import names_beside
from transforms.records.analysis import Analysis
from transforms.records.entity import Entity

_SURE = 0.85  # a mention this confident keeps its own type
_HEADED = ("ASSET", "LOC", "ORG")


def match_types(analysis: Analysis, offset: int, mentions: Mentions) -> None:
    """Give a doubted name before this conjunction the type of a plural one after it."""
    left, right = names_beside(analysis, offset, mentions)
    if not (left and right) or mentions.across(offset):
        return
    first, last = left[0], right[0]
    if first.type in (last.type, "ROLE") or last.type not in _HEADED or first.confidence >= _SURE:
        return
    if _has_plural_head(analysis, last):
        mentions.replace(first, replace(first, type=last.type, confidence=last.confidence * _SURE))


def _has_plural_head(analysis: Analysis, name: Entity) -> bool:
    first, after = analysis.tokens.covering(name.start, name.end)
    head, bits = analysis.tokens.words[after - 1], analysis.tags[after - 1]
    is_noun = bits & tags.COMMON and not bits & (tags.TRADE_WORD | tags.REGION)
    return after - first > 1 and bool(is_noun) and singular(head) != head
