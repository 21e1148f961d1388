"""A name that the model is sure of somewhere in a document has that type elsewhere in it too."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from gazetteers import tags
from gazetteers.tokens import Gap, tidy
from transforms.records.analysis import Analysis
from transforms.records.entity import Entity, reading_order

_NAMES = ("ORG", "PER", "LOC", "ASSET", "PRODUCT")
_SURE = 0.85  # a mention this confident vouches for its name, and keeps its own type
_MAJORITY = 0.7  # of the name's summed confidence, for one type
_REPEAT = 0.7  # the confidence of a mention that rests on the others alone


def spread_names(analysis: Analysis) -> Analysis:
    """Give doubted mentions their name's usual type, and add those that the model passed over."""
    known = _known_names(analysis.entities)
    if not known:
        return analysis
    entities = [_retyped(entity, known) for entity in analysis.entities]
    return replace(analysis, entities=reading_order([*entities, *_passed_over(analysis, known)]))


def _known_names(entities: Sequence[Entity]) -> dict[str, str]:
    """The type of each name, in lower case, that has a sure mention and little dissent."""
    votes: defaultdict[str, defaultdict[str, float]] = defaultdict(lambda: defaultdict(float))
    vouched = set()
    for entity in entities:
        if entity.type in _NAMES:
            votes[entity.name.lower()][entity.type] += entity.confidence
            if entity.confidence >= _SURE:
                vouched.add((entity.name.lower(), entity.type))
    return {
        name: kind
        for name, kind in vouched
        if votes[name][kind] >= _MAJORITY * sum(votes[name].values())
    }


def _retyped(entity: Entity, known: dict[str, str]) -> Entity:
    if entity.confidence >= _SURE or entity.type not in _NAMES:
        return entity
    kind = known.get(entity.name.lower(), entity.type)
    return entity if kind == entity.type else replace(entity, type=kind, confidence=_REPEAT)


def _passed_over(analysis: Analysis, known: dict[str, str]) -> Iterator[Entity]:
    """Known names outside every entity, longest first. One ordinary word is not enough."""
    tokens, text, entities = analysis.tokens, analysis.document.text, analysis.entities
    firsts = tokens.ends.searchsorted([entity.start for entity in entities], "right")
    afters = tokens.starts.searchsorted([entity.end for entity in entities])
    sizes: defaultdict[str, set[int]] = defaultdict(set)
    for entity, first, after in zip(entities, firsts.tolist(), afters.tolist(), strict=True):
        if known.get(entity.name.lower()) != entity.type:
            continue
        if after - first > 1 or not analysis.tags[first] & tags.COMMON:
            sizes[tokens.words[first]].add(after - first)

    taken = _covered(firsts, afters, len(tokens))
    for first in np.flatnonzero(tokens.each(sizes.__contains__) & ~taken[:-1]).tolist():
        for after in sorted((first + size for size in sizes[tokens.words[first]]), reverse=True):
            if taken[first:after].any() or Gap.BLOCK in tokens.gaps[first + 1 : after].tolist():
                continue
            start, end = tokens.starts.item(first), tokens.ends.item(after - 1)
            name = tidy(text[start:end])
            kind = known.get(name.lower())
            if kind and not name.isupper():  # in capitals it may be a ticker
                taken[first:after] = True
                yield Entity(start, end, kind, text[start:end], name, _REPEAT)


def _covered(firsts: NDArray[np.intp], afters: NDArray[np.intp], length: int) -> NDArray[np.bool_]:
    """Whether each token is in an entity. One more, past the end, always is."""
    opened = np.bincount(firsts, minlength=length + 1)
    closed = np.bincount(afters, minlength=length + 1)
    depth = (opened - closed).cumsum()
    return np.append(depth[:length] > 0, True)
