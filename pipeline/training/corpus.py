"""Take labelled examples through the job's first steps, and line their spans up with the tokens."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from gazetteers.tokens import Gap, Tokens
from models.crf.labels import Span, assign_levels, encode
from models.entities.config import ModelConfig
from models.entities.passages import Passage
from models.entities.tagger import Tagger
from models.entities.training.data import Example, read_examples
from models.entities.training.loop import LabelledPassage
from models.entities.training.scores import Score, score_spans
from transforms.flow import apply_steps, steps_for
from transforms.recognise import find_entities, passages_of
from transforms.records.analysis import Analysis
from transforms.records.document import Document
from transforms.records.entity import Entity
from transforms.resources import Toolkit
from transforms.segment import segment

Enrich = Callable[[Example, Analysis], Analysis]


@dataclass(frozen=True, slots=True)
class Problem:
    """A span that the model cannot learn as it was given."""

    kind: str
    line: int
    span: Span
    text: str


@dataclass(frozen=True, slots=True, eq=False)
class Corpus:
    """One file's examples, with what the model reads of each."""

    path: str
    examples: list[Example]
    analyses: list[Analysis]
    passages: list[list[Passage]]

    @staticmethod
    def of(
        path: str, examples: list[Example], config: ModelConfig, enrich: Enrich | None = None
    ) -> "Corpus":
        analyses = [_segmented(example, config) for example in examples]
        if config.gazetteers and enrich:
            analyses = list(map(enrich, examples, analyses))
        elif config.gazetteers:
            kit = Toolkit()
            analyses = [add_evidence(analysis, config, kit) for analysis in analyses]
        passages = [
            passages_of(analysis, config, example.elsewhere)
            for example, analysis in zip(examples, analyses, strict=True)
        ]
        return Corpus(path, examples, analyses, passages)

    @staticmethod
    def read(path: str, config: ModelConfig) -> "Corpus":
        return Corpus.of(path, read_examples(path), config)

    def predict(self, tagger: Tagger) -> list[list[Entity]]:
        return find_entities(self.analyses, self.passages, tagger)

    def score(self, found: Sequence[Sequence[Entity]], config: ModelConfig) -> dict[str, Score]:
        """Every given span counts, so misaligned, crossing and too deep ones are misses."""
        predicted = [[Span(e.start, e.end, e.type) for e in own] for own in found]
        gold = [example.spans for example in self.examples]
        return score_spans(zip(gold, predicted, strict=True), config.order)

    def judged(self, found: Sequence[Sequence[Entity]]) -> list[tuple[Entity, bool]]:
        """Each entity, and whether it is right."""
        gold = [set(example.spans) for example in self.examples]
        return [
            (e, (e.start, e.end, e.type) in spans)
            for spans, own in zip(gold, found, strict=True)
            for e in own
        ]

    def token_spans(self, problems: list[Problem]) -> list[dict[Span, Span]]:
        """Each example's spans in tokens, in order and never crossing, with each as given."""
        return [
            _aligned(example, a.tokens, problems)
            for example, a in zip(self.examples, self.analyses, strict=True)
        ]

    def labelled_passages(
        self, spans: Sequence[dict[Span, Span]], config: ModelConfig, problems: list[Problem]
    ) -> Iterator[LabelledPassage]:
        for example, passages, given in zip(self.examples, self.passages, spans, strict=True):
            levels = assign_levels(given, config.order)
            problems += [
                _problem("too deep", example, given[span])
                for span in given
                if levels[span] >= config.levels
            ]
            ordered, starts, unread = list(given), [span.start for span in given], dict(given)
            for passage in passages:
                first, last = passage.positions[[0, -1]].tolist()
                own = []
                for span in ordered[bisect_left(starts, first) : bisect_left(starts, last + 1)]:
                    if placed := _place(span, passage, config):
                        own.append(placed)
                        unread.pop(span, None)
                labels = encode(
                    own, len(passage), types=config.types, levels=config.levels, order=config.order
                )
                yield LabelledPassage(passage, labels)
            problems += [
                _problem("not within one passage", example, span) for span in unread.values()
            ]


def add_evidence(analysis: Analysis, config: ModelConfig, kit: Toolkit) -> Analysis:
    """Take a segmented text through the job's steps up to the model."""
    steps = steps_for(config, after="segment", before="recognise")
    [found] = apply_steps(steps, [analysis], kit)
    if found.document.failure:
        raise ValueError(found.document.failure.message)
    return found


def _segmented(example: Example, config: ModelConfig) -> Analysis:
    analysis = Analysis(Document(example.id, text=example.text))
    if example.tokens is None:
        return segment(analysis)
    if config.retokenise:
        tokens = segment(analysis).tokens
    else:
        lengths = np.array([len(token) for token in example.tokens], np.int64)
        ends = (lengths + 1).cumsum() - 1
        gaps = np.where(np.arange(len(ends)), Gap.SPACE, Gap.BLOCK).astype(np.uint8)
        tokens = Tokens(list(example.tokens), ends - lengths, ends, gaps)
    return replace(analysis, tokens=tokens, sentences=((0, len(tokens)),) if len(tokens) else ())


def _aligned(example: Example, tokens: Tokens, problems: list[Problem]) -> dict[Span, Span]:
    """A span that starts or ends inside a token is widened to it.

    Of two that cross, the later is left out.
    """
    widened = [
        (Span(*tokens.covering(span.start, span.end), span.type), span)
        for span in dict.fromkeys(example.spans)
    ]
    kept: dict[Span, Span] = {}
    around: list[int] = []
    for span, given in sorted(widened, key=lambda pair: (pair[0].start, -pair[0].end)):
        is_empty = span.start >= span.end
        if is_empty or (tokens.starts[span.start], tokens.ends[span.end - 1]) != given[:2]:
            problems.append(_problem("misaligned", example, given))
        around = [end for end in around if end > span.start]
        if around and around[-1] < span.end:
            problems.append(_problem("crossing", example, given))
        elif not is_empty:
            kept[span] = given
            around.append(span.end)
    return kept


def _place(span: Span, passage: Passage, config: ModelConfig) -> Span | None:
    ends = [span.start, span.end - 1]
    start, last = passage.positions.searchsorted(ends).tolist()
    if last >= len(passage) or passage.positions[[start, last]].tolist() != ends:
        return None
    if span.type not in config.bridging_types and passage.walls[start + 1 : last + 1].any():
        return None
    return Span(start, last + 1, span.type)


def _problem(kind: str, example: Example, span: Span) -> Problem:
    return Problem(kind, example.line, span, example.text[span.start : span.end])
