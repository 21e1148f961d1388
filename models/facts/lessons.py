"""What a network should answer about one reading.

A label does not say which mentions state its fact. So an answer lists every pair that might, and
the network is asked only to believe the one that it finds likeliest. If some of them are within a
sentence, those that run over several are untrue.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from models.facts.questions import DETAILS, LABELS, Claim, Indices, Questions, fitting_labels


class Answer(NamedTuple):
    """That a label fits one of these first mentions with one of these second ones."""

    label: str
    firsts: Collection[int]
    seconds: Collection[int]
    details: Sequence[Collection[int]] = ()  # the right options of each
    chance: float = 1.0
    either_way: bool = False


@dataclass(frozen=True, slots=True, eq=False)
class Lesson:
    questions: Questions
    untrue: NDArray[np.bool_]  # [pair, label]
    chances: NDArray[np.float32]  # by answer
    members: Indices  # rows of a pair, a label, and the answer that they may be
    askers: Indices  # for each further question, its member
    options: Indices  # rows of a label, two mentions, an option, its question, and if it is right


def make_lesson(
    questions: Questions, answers: Iterable[Answer], excused: Iterable[Answer] = ()
) -> Lesson:
    """All else is untrue, except what is `excused`, which may be either."""
    untrue = fitting_labels(*questions.kinds[questions.pairs].T)
    fitting = untrue.copy()
    chances: list[float] = []
    members: list[tuple[int, int, int]] = []
    askers: list[int] = []
    options: list[tuple[int, ...]] = []
    for answer in excused:
        untrue[_pairs(questions, answer), LABELS.index(answer.label)] = False
    for answer in answers:
        label = LABELS.index(answer.label)
        rows = np.flatnonzero(_pairs(questions, answer) & fitting[:, label])
        if (is_close := questions.in_one_sentence(questions.pairs[rows])).any():
            untrue[rows, label] = True
            rows = rows[is_close]
        untrue[rows, label] = False
        for row, (first, second) in zip(rows.tolist(), questions.pairs[rows].tolist(), strict=True):
            for kinds, right in zip(DETAILS[answer.label], answer.details, strict=False):
                offered = questions.options(first, second, kinds)
                if any(index in right for index in offered):
                    asked = len(askers)
                    options += [(label, first, second, own, asked, own in right) for own in offered]
                    askers.append(len(members))
            members.append((row, label, len(chances)))
        if len(rows):
            chances.append(answer.chance)
    return Lesson(
        questions,
        untrue,
        np.array(chances, np.float32),
        np.array(members, np.int64).reshape(-1, 3),
        np.array(askers, np.int64),
        np.array(options, np.int64).reshape(-1, 6),
    )


def taught(claim: Claim) -> Answer:
    """A teacher's claim, as its student should answer."""
    details = [{max(options, key=options.__getitem__)} for options in claim.details]
    return Answer(claim.label, {claim.first}, {claim.second}, details, claim.chance)


def _pairs(questions: Questions, answer: Answer) -> NDArray[np.bool_]:
    is_first, is_second = np.zeros((2, len(questions.kinds)), bool)
    is_first[list(answer.firsts)] = is_second[list(answer.seconds)] = True
    first, second = questions.pairs.T
    found = is_first[first] & is_second[second]
    return found | (is_first[second] & is_second[first]) if answer.either_way else found
