"""The filter step: keep only the entities that the model is sure enough of."""

from dataclasses import replace

from transforms.records.analysis import Analysis
from transforms.records.entity import is_whole_officer, parents


def keep_confident(analysis: Analysis, min_confidence: float) -> Analysis:
    """Drop the entities whose confidence is lower, and each OFFICER that this leaves ill-formed."""
    entities = analysis.entities
    dropped = {id for id, entity in enumerate(entities) if entity.confidence < min_confidence}
    parts: dict[int, list[int]] = {}
    for id, parent in enumerate(parents(entities) if dropped else ()):
        if parent is not None and entities[parent].type == "OFFICER":
            parts.setdefault(parent, []).append(id)
    for officer, ids in parts.items():
        left = [entities[id] for id in ids if id not in dropped]
        if len(left) < len(ids) and not is_whole_officer(entities[officer], left):
            dropped.add(officer)
    if not dropped:
        return analysis
    kept = [id for id in range(len(entities)) if id not in dropped]
    new_ids = {old: new for new, old in enumerate(kept)}
    rows = tuple(
        replace(row, entity_ids=tuple(new_ids[id] for id in row.entity_ids if id in new_ids))
        for row in analysis.conjunctions
    )
    return replace(analysis, entities=tuple(entities[id] for id in kept), conjunctions=rows)
