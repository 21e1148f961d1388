"""Find each document's nested mentions with the chunk CRF."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING

import numpy as np

from gazetteers.tokens import tidy, tokenize
from models.entities.config import ModelConfig
from models.entities.evidence import document_flags
from models.entities.features import conjunction_flags, layout_flags, spacing_flags
from models.entities.passages import Passage, cut_passages
from transforms.records.analysis import Analysis
from transforms.records.document import Document
from transforms.records.entity import Entity, reading_order
from transforms.records.faults import internal_failure

if TYPE_CHECKING:
    from models.entities.tagger import Tagger


_SURE_TO_WORK = Analysis(
    Document("probe", text="Ashby"), tokenize("Ashby"), ((0, 1),), np.zeros(1, np.uint32)
)


def recognise(analyses: Sequence[Analysis], tagger: "Tagger") -> list[Analysis]:
    """Fill in `entities`. The documents share batches, but one that the model fails on fails alone.

    Raises if it is the device or the model that is broken.
    """
    try:
        return _recognise_together(analyses, tagger)
    except Exception:
        return [_recognise_alone(analysis, tagger) for analysis in analyses]


def passages_of(
    analysis: Analysis, config: ModelConfig, elsewhere: Mapping[str, int] | None = None
) -> list[Passage]:
    """What a model of this shape reads of a document.

    Of a part of one, `elsewhere` is the whole document's `word_evidence`.
    """
    tokens = analysis.tokens
    flags = np.zeros(len(tokens), np.int64)
    if config.spacing:
        flags |= spacing_flags(tokens) | layout_flags(analysis.document.text, tokens)
    if config.gazetteers:
        joins = [join for conjunction in analysis.conjunctions for join in conjunction.joins]
        flags |= analysis.tags
        flags |= conjunction_flags(tokens, ((join.offset, join.label) for join in joins))
        flags |= document_flags(tokens, analysis.tags, elsewhere)
    return cut_passages(tokens, analysis.sentences, flags, config)


def find_entities(
    analyses: Sequence[Analysis], passages: Sequence[Sequence[Passage]], tagger: "Tagger"
) -> list[list[Entity]]:
    """The model's own answer for these passages of each document.

    Marks alone are no name. Without its nesting constraints, spans may cross.
    """
    predictions = iter(tagger.predict([passage for own in passages for passage in own]))
    found: list[list[Entity]] = []
    for analysis, own in zip(analyses, passages, strict=True):
        found.append([])
        text, tokens = analysis.document.text, analysis.tokens
        for passage, mentions in zip(own, islice(predictions, len(own)), strict=True):
            for first, after, kind, confidence in mentions:
                if first in passage.owned:
                    start = tokens.starts.item(passage.positions.item(first))
                    end = tokens.ends.item(passage.positions.item(after - 1))
                    written = text[start:end]
                    if any(map(str.isalnum, written)):
                        entity = Entity(start, end, kind, written, tidy(written), confidence)
                        found[-1].append(entity)
    return found


def nested(entities: Iterable[Entity]) -> tuple[Entity, ...]:
    """Put entities in reading order. Of two that cross or share a span, keep the surer."""
    ordered = reading_order(entities)
    dropped: set[int] = set()
    around: list[int] = []
    for index, entity in enumerate(ordered):
        around = [
            outer for outer in around if ordered[outer].end > entity.start and outer not in dropped
        ]
        rivals = [outer for outer in around if not _holds(ordered[outer], entity)]
        wins = all(ordered[rival].confidence < entity.confidence for rival in rivals)
        dropped.update(rivals if wins else [index])
        around.append(index)
    return tuple(entity for index, entity in enumerate(ordered) if index not in dropped)


def _holds(outer: Entity, inner: Entity) -> bool:
    """Whether one that starts no later is around the other, and larger."""
    return inner.end <= outer.end and (outer.start, outer.end) != (inner.start, inner.end)


def _recognise_together(analyses: Sequence[Analysis], tagger: "Tagger") -> list[Analysis]:
    config = tagger.network.config
    passages = [
        [] if analysis.document.failure else passages_of(analysis, config) for analysis in analyses
    ]
    found = find_entities(analyses, passages, tagger)
    return [
        replace(analysis, entities=nested(entities))
        for analysis, entities in zip(analyses, found, strict=True)
    ]


def _recognise_alone(analysis: Analysis, tagger: "Tagger") -> Analysis:
    import torch  # which the tagger has loaded

    try:
        return _recognise_together([analysis], tagger)[0]
    except (torch.AcceleratorError, torch.OutOfMemoryError):
        raise
    except Exception as error:
        _recognise_together([_SURE_TO_WORK], tagger)  # a driver may raise any kind of error
        return Analysis(replace(analysis.document, failure=internal_failure(error)))
