"""Make the entities and the conjunctions agree, by whichever has the better evidence.

Afterwards no name reaches across a conjunction that splits, and none ends at an internal one,
unless it lies inside the whole name. An OFFICER is not a name: it may hold "Chair and CEO".
"""

from dataclasses import replace
from math import log

from gazetteers.tokens import tidy
from models.conjunctions.names import Offsets, describe
from models.conjunctions.records import Conjunction, Copy, Join
from transforms.reconcile.complete import complete_names
from transforms.reconcile.mentions import Mentions
from transforms.records.analysis import Analysis
from transforms.records.entity import Entity

# The CRF has read the classifier's answer and the whole sentence, so its log odds count for more.
_CRF_WEIGHT = 4.0


def settle_conjunctions(analysis: Analysis) -> Analysis:
    """Settle each conjunction, then complete the `name` of each entity that borrows words."""
    if not analysis.conjunctions or not analysis.entities:
        return analysis
    text, mentions = analysis.document.text, Mentions(analysis.entities)
    # Entities change first, so that every class is then read from the same final spans.
    for row in analysis.conjunctions:
        for join in row.joins:
            _overrule_entities(join, _sides(analysis, join), mentions, text)
    people = [entity.text.split() for entity in analysis.entities if entity.type == "PER"]
    surnames = {words[-1] for words in people if len(words) > 1}
    rows = [_follow_entities(row, analysis, mentions, surnames) for row in analysis.conjunctions]
    for row in rows:
        complete_names(text, row, mentions)
    return replace(analysis, conjunctions=tuple(rows), entities=mentions.in_order())


def _sides(analysis: Analysis, join: Join) -> Offsets:
    """Where the word before a conjunction ends, and where the next starts, past any "the"."""
    tokens = analysis.tokens
    at = int(tokens.starts.searchsorted(join.offset))
    before, after = at - 1, at + 1
    if before > 0 and tokens.words[before] in (",", "."):
        before -= 1
    if after + 1 < len(tokens) and tokens.words[after] == "the":
        after += 1
    return int(tokens.ends[before]), int(tokens.starts[min(after, len(tokens) - 1)])


def _internal(join: Join) -> float:
    if join.internal is not None:
        return join.internal
    return join.confidence if join.label == "internal" else 1 - join.confidence


def _log_odds(probability: float) -> float:
    probability = min(max(probability, 1e-3), 1 - 1e-3)
    return log(probability / (1 - probability))


def _outweighs(classifier: float, entities: list[Entity]) -> bool:
    crf = max(entity.confidence for entity in entities)
    return _log_odds(classifier) > _CRF_WEIGHT * _log_odds(crf)


def _overrule_entities(join: Join, sides: Offsets, mentions: Mentions, text: str) -> None:
    """Cut or unite entities where the classifier is the surer."""
    across = mentions.across(join.offset)
    if across and join.label != "internal":
        # One person's name holds no conjunction, so such a PER is two, however sure the CRF is.
        rivals = [entity for entity in across if entity.type != "PER"]
        if not rivals or _outweighs(1 - _internal(join), rivals):
            _cut(across, sides, join.confidence, mentions, text)
    elif not across and join.label == "internal":
        left, right = mentions.ending_at(sides[0]), mentions.starting_at(sides[1])
        if left and right and _outweighs(join.confidence, left + right):
            _unite(left[0], right[0], join.confidence, mentions, text)
        elif (left or right) and _outweighs(join.confidence, left + right):
            for fragment in left + right:
                mentions.remove(fragment)


def _cut(
    across: list[Entity], sides: Offsets, confidence: float, mentions: Mentions, text: str
) -> None:
    for entity in across:
        mentions.remove(entity)
    for entity in reversed(across):  # innermost first: it keeps a span that two would share
        support = entity.confidence if entity.type == "PER" else 1 - entity.confidence
        for start, end in ((entity.start, sides[0]), (sides[1], entity.end)):
            mentions.add(_mention(text, start, end, entity.type, confidence * support))


def _unite(left: Entity, right: Entity, confidence: float, mentions: Mentions, text: str) -> None:
    """Only a company joins names of different types, as in "Tom Marsh & Sons"."""
    kind = left.type if left.type == right.type != "PER" else "ORG"
    confidence *= 1 - min(left.confidence, right.confidence)
    if mentions.add(_mention(text, left.start, right.end, kind, confidence)):
        for part in (left, right):
            if part.type == kind or (part.type != "LOC" and " " not in part.name):
                mentions.remove(part)


def _mention(text: str, start: int, end: int, kind: str, confidence: float) -> Entity:
    return Entity(start, end, kind, text[start:end], tidy(text[start:end]), confidence)


def _follow_entities(
    row: Conjunction, analysis: Analysis, mentions: Mentions, surnames: set[str]
) -> Conjunction:
    """Change the class of each conjunction that the remaining entities contradict."""
    joins = []
    for join in row.joins:
        if across := mentions.across(join.offset):
            if join.label != "internal":
                join = replace(join, label="internal", confidence=_agreed(_internal(join), across))
        else:
            sides = _sides(analysis, join)
            left, right = mentions.ending_at(sides[0]), mentions.starting_at(sides[1])
            if join.label == "internal" and (left or right):
                confidence = _agreed(1 - _internal(join), left + right)
                join = replace(join, label=join.split, confidence=confidence)
            if join.label == "external" and left and right:
                join = _share_surname(join, left[0], right[0], row, surnames)
        joins.append(join)
    if tuple(joins) == row.joins:
        return row
    return describe(analysis.document.text, (row.start, row.end), row.pattern, joins, row.commas)


def _agreed(classifier: float, entities: list[Entity]) -> float:
    """The two models' probabilities of the class that won, averaged by their weights."""
    crf = max(entity.confidence for entity in entities)
    return (classifier + _CRF_WEIGHT * crf) / (1 + _CRF_WEIGHT)


def _share_surname(
    join: Join, left: Entity, right: Entity, row: Conjunction, surnames: set[str]
) -> Join:
    """A person of one word, who is nobody's surname, borrows that of the next.

    The gazetteers may know neither.
    """
    words = right.text.split()
    is_pair = left.type == right.type == "PER" and row.start <= left.start and right.end <= row.end
    is_given_name = " " not in left.name and left.text not in surnames
    if not is_pair or not is_given_name or len(words) < 2 or row.commas:
        return join
    copy = Copy(end_starts=right.end - len(words[-1]))
    confidence = left.confidence * right.confidence
    return replace(join, label="right_copy", confidence=confidence, copy=copy)
