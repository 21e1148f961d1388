"""The steps from a document's text to its facts: their order, and when each applies.

The Beam graph, the Python API, the trainers and the benchmarks all read this one list. When a step
comes to give other rows for the same model, raise `RULES_VERSION` in `store/state.py`.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from models.entities.config import ModelConfig
from transforms.confident import keep_confident
from transforms.facts.forms.step import read_forms
from transforms.facts.step import read_facts, read_statements
from transforms.names.step import resolve
from transforms.recognise import recognise
from transforms.reconcile.step import reconcile
from transforms.records.analysis import Analysis, apply_late_step, apply_step
from transforms.records.unit import Unit
from transforms.resources import Toolkit
from transforms.segment import segment
from transforms.split import split_conjunctions
from transforms.tag import tag_candidates


@dataclass(frozen=True, slots=True)
class Step:
    name: str
    # Loads what the step needs and gives its function. A failure here blames no document.
    bind: Callable[[Toolkit], Callable]
    applies: Callable[[ModelConfig], bool] = lambda model: True
    batched: bool = False  # its function takes all the documents at once

    def apply(self, analyses: Sequence[Analysis], kit: Toolkit) -> list[Analysis]:
        function = self.bind(kit)
        if self.batched:
            return function(analyses)
        if STEPS.index(self) > STEPS.index(BY_NAME["recognise"]):
            return [apply_late_step(self.name, function, analysis) for analysis in analyses]
        return [apply_step(function, analysis) for analysis in analyses]

    def apply_to_unit(self, unit: Unit, kit: Toolkit) -> Unit:
        self.bind(kit)  # so that loading is not timed as the step's work
        done = unit.through(self.name, partial(self.apply, kit=kit))
        return replace(done, device=kit.tagger.device_name) if self.name == "recognise" else done


STEPS = (
    Step("segment", lambda kit: segment),
    Step("tag", lambda kit: partial(tag_candidates, gazetteers=kit.gazetteers)),
    Step(
        "split",
        lambda kit: partial(
            split_conjunctions, classifier=kit.classifier, gazetteers=kit.gazetteers
        ),
        applies=lambda model: model.gazetteers or model.uses_announcement_steps,
    ),
    Step("recognise", lambda kit: partial(recognise, tagger=kit.tagger), batched=True),
    Step(
        "reconcile",
        lambda kit: partial(reconcile, reconciler=kit.reconciler),
        applies=lambda model: model.uses_announcement_steps,
    ),
    Step(
        "filter", lambda kit: partial(keep_confident, min_confidence=kit.resources.min_confidence)
    ),
    Step("resolve", lambda kit: partial(resolve, register=kit.register, metadata=kit.metadata)),
    Step("forms", lambda kit: read_forms),
    Step("facts", lambda kit: partial(read_facts, metadata=kit.metadata)),
    Step("statements", lambda kit: partial(read_statements, model=kit.facts_model), batched=True),
)
BY_NAME = {step.name: step for step in STEPS}


def steps_for(model: ModelConfig, *, after: str = "", before: str = "") -> list[Step]:
    """The steps that apply with this model: all, or those between two named ones."""
    start = STEPS.index(BY_NAME[after]) + 1 if after else 0
    end = STEPS.index(BY_NAME[before]) if before else len(STEPS)
    return [step for step in STEPS[start:end] if step.applies(model)]


def apply_steps(
    steps: Iterable[Step], analyses: Iterable[Analysis], kit: Toolkit
) -> list[Analysis]:
    found = list(analyses)
    for step in steps:
        found = step.apply(found, kit)
    return found
