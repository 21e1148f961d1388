"""Make the entities and the conjunctions agree, and complete the names that borrow words.

Afterwards no name reaches across a conjunction that splits, and none ends at an internal one,
unless it lies inside the whole name. An OFFICER is not a name: it may hold "Chair and CEO".
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from models.conjunctions.arbiter import Around, arbiter_features
from models.conjunctions.completer import Completer, Completion
from models.conjunctions.lexicon import Features
from models.conjunctions.names import describe
from models.conjunctions.reconciler import Reconciler
from models.conjunctions.records import LABELS, Conjunction, Join, Label
from models.conjunctions.tagged_text import TaggedText
from models.crf.labels import Span
from transforms.reconcile.mentions import Mentions
from transforms.reconcile.overrule import names_beside, overrule_entities
from transforms.reconcile.shared_heads import match_types
from transforms.records.analysis import Analysis
from transforms.records.entity import Entity

_LIKELY = 0.6  # a wrong completion invents a name, which is worse than leaving one short

Completions = Mapping[int, Completion]  # by the conjunction's offset


def settle_conjunctions(analysis: Analysis, reconciler: Reconciler | None = None) -> Analysis:
    """Give each conjunction its final class, and each entity that borrows words its `name`."""
    reconciler = reconciler or Reconciler.load()
    text, mentions = analysis.document.text, Mentions(analysis.entities)
    tagged = TaggedText(text, analysis.tokens, analysis.tags)
    proposed = propose(reconciler.completer, tagged, analysis.entities)
    evidence = arbiter_evidence(analysis, proposed)
    chances = reconciler.arbiter.probabilities(list(evidence.values()))
    by_offset = dict(zip(evidence, chances, strict=True))

    # Entities change first, so that every class is then read from the same final spans.
    for row in analysis.conjunctions:
        for join in row.joins:
            overrule_entities(analysis, row, join.offset, by_offset[join.offset][0], mentions)
            match_types(analysis, join.offset, mentions)
    if (entities := mentions.in_order()) != analysis.entities:
        proposed = propose(reconciler.completer, tagged, entities)
    made = {at: found for at, found in proposed.items() if found.probability > _LIKELY}

    rows = []
    for row in analysis.conjunctions:
        joins = [
            _settled(row, join, by_offset[join.offset], _around(analysis, join, mentions, made))
            for join in row.joins
        ]
        rows.append(describe(text, (row.start, row.end), row.pattern, joins, row.commas))
    return replace(analysis, conjunctions=tuple(rows), entities=_completed(entities, made))


def propose(completer: Completer, tagged: TaggedText, entities: Sequence[Entity]) -> Completions:
    return completer.propose(tagged, [Span(e.start, e.end, e.type) for e in entities])


def arbiter_evidence(analysis: Analysis, proposed: Completions) -> dict[int, Features]:
    """By the offset of each conjunction."""
    mentions = Mentions(analysis.entities)
    return {
        join.offset: arbiter_features(row, join, _around(analysis, join, mentions, proposed))
        for row in analysis.conjunctions
        for join in row.joins
    }


def _around(analysis: Analysis, join: Join, mentions: Mentions, found: Completions) -> Around:
    left, right = names_beside(analysis, join.offset, mentions)
    return Around(mentions.across(join.offset), left, right, found.get(join.offset))


def _settled(row: Conjunction, join: Join, chances: Sequence[float], around: Around) -> Join:
    """The likeliest class that the final entities allow."""
    chance = dict(zip(LABELS, chances, strict=True))
    if around.across:
        return replace(join, label="internal", confidence=chance["internal"])
    if completion := around.completion:
        copy = completion.copy
        return replace(join, label=copy.label, confidence=completion.probability, copy=copy)
    allowed: list[Label] = ["external"] if around.left or around.right else ["external", "internal"]
    if join.copy and not _is_between_whole_names(row, around):
        allowed.append(join.copy.label)
    label = max(allowed, key=chance.__getitem__)
    return replace(join, label=label, confidence=chance[label])


def _is_between_whole_names(row: Conjunction, around: Around) -> bool:
    """Whether the candidate is just two names, so that only the completer may make a copy of it."""
    if not (around.left and around.right):
        return False
    left, right = around.left[0], around.right[0]
    return left.type == right.type != "ROLE" and left.start <= row.start and row.end <= right.end


def _completed(entities: Sequence[Entity], made: Completions) -> tuple[Entity, ...]:
    names = {span: name for found in made.values() for span, name in found.names.items()}
    return tuple(
        replace(e, name=name) if (name := names.get(Span(e.start, e.end, e.type))) else e
        for e in entities
    )
