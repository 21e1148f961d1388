"""Cut or unite entities at a conjunction whose class is surer than they are."""

from gazetteers import tags
from gazetteers.tokens import tidy
from gazetteers.wordlists import HONORIFICS, word_set
from models.conjunctions.names import Offsets
from models.conjunctions.records import Conjunction
from transforms.reconcile.mentions import Mentions
from transforms.records.analysis import Analysis
from transforms.records.entity import Entity

_SURE = 0.8  # of the class, for it to change the CRF's spans
_WHOLE = 0.7  # how often the candidate of such a class has just the ends of the name
_LEAD_INS = {"the", *word_set(HONORIFICS, "usual")}


def sides_of(analysis: Analysis, offset: int) -> Offsets:
    """Where the word before a conjunction ends, and the next starts, past "the" or an honorific."""
    tokens = analysis.tokens
    at = int(tokens.starts.searchsorted(offset))
    before, after = at - 1, at + 1
    if before > 0 and tokens.words[before] in (",", "."):
        before -= 1
    if after + 1 < len(tokens) and tokens.words[after].lower() in _LEAD_INS:
        after += tokens.words[after] != "The"  # which a name may start with
        after += tokens.words[after] == "."
    return int(tokens.ends[before]), int(tokens.starts[min(after, len(tokens) - 1)])


def names_beside(
    analysis: Analysis, offset: int, mentions: Mentions
) -> tuple[list[Entity], list[Entity]]:
    """The names that end at a conjunction, and those that start after it, outermost first."""
    before, after = sides_of(analysis, offset)
    return mentions.ending_at(before), mentions.starting_at(after)


def overrule_entities(
    analysis: Analysis, row: Conjunction, offset: int, internal: float, mentions: Mentions
) -> None:
    """`internal` is the probability that the conjunction at this offset lies inside one name."""
    text = analysis.document.text
    if across := mentions.across(offset):
        # One person's name holds no conjunction, so such a PER is two, however sure the CRF is.
        is_people = all(entity.type == "PER" for entity in across)
        if 1 - internal > (0.5 if is_people else _SURE):
            _cut(across, sides_of(analysis, offset), 1 - internal, mentions, text)
    elif internal > _SURE:
        left, right = names_beside(analysis, offset, mentions)
        if left and right:
            _unite(left[0], right[0], internal, mentions, text)
            return
        for fragment in left + right:
            mentions.remove(fragment)
        if kind := _kind_of_whole(analysis, row, left + right):
            whole = _mention(text, row.start, row.end, kind, internal * _WHOLE)
            if all(_may_lie_in(whole, other) for other in mentions.names_near(row.start, row.end)):
                mentions.add(whole)


def _kind_of_whole(analysis: Analysis, row: Conjunction, fragments: list[Entity]) -> str | None:
    """The type of a candidate that is plainly one name, though the CRF found at most a part."""
    if row.commas or len(row.joins) > 1:
        return None
    if analysis.tags[analysis.tokens.ends.searchsorted(row.end)] & tags.COMP_DESIG:
        return "ORG"
    return next((part.type for part in fragments if part.type in ("ORG", "LAW")), None)


def _may_lie_in(whole: Entity, other: Entity) -> bool:
    return other.type in ("LOC", "PER") and whole.start <= other.start and other.end <= whole.end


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
