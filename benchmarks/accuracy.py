"""Score Ampersand and general taggers on the names that all of them can find.

    python -m benchmarks.accuracy DATA [--fire dev|test] [--peer MODEL=PYTHON ...]

A peer is a spaCy or Hugging Face model, with the interpreter that has it. A "name" is an ORG, PER or LOC outside any
other name, except the word "ASX". So as to be fair to the peers, every span is first trimmed of an article, an
honorific, a possessive and marks at its ends.
"""

import argparse
import json
import subprocess
from collections.abc import Iterable, Sequence
from pathlib import Path

import regex

from models.crf.labels import Span
from models.entities.training.calibration import calibration_error, reliability
from models.entities.training.data import Example, read_examples
from models.entities.training.plots import draw_reliability
from models.entities.training.scores import score_spans
from pipeline import Ampersand

_NAMES = ("ORG", "PER", "LOC")
_FIRE = {"Company": "ORG", "Person": "PER"}
_CORE = regex.compile(
    r"(?:(?i:the|mr|mrs|ms|dr)\b\.?\s+|\W)*+(.*?)(?:\s*['’][sS])?\W*", regex.DOTALL
)
_DETACHED = regex.compile(r" (?=[,.;:%)]|['’]s\b)|(?<=[($]) ")


def names(text: str, spans: Iterable[Span], kinds: Sequence[str]) -> set[Span]:
    named = [span for span in spans if span.type not in ("ROLE", "OFFICER")]
    outer = [
        a for a in named if not any(a != b and b.start <= a.start and a.end <= b.end for b in named)
    ]
    cores = [
        (_CORE.fullmatch(text, span.start, span.end), span.type)
        for span in outer
        if span.type in kinds
    ]
    return {
        Span(*core.span(1), kind) for core, kind in cores if core and core[1] not in ("", "ASX")
    }


def as_written(example: Example) -> Example:
    """A FIRE sentence with its marks attached again, and its companies and people under our types."""
    removed = [space.start() for space in _DETACHED.finditer(example.text)]

    def moved(offset: int) -> int:
        return offset - sum(place < offset for place in removed)

    spans = tuple(
        Span(moved(start), moved(end), _FIRE[kind])
        for start, end, kind in example.spans
        if kind in _FIRE
    )
    return Example(example.line, _DETACHED.sub("", example.text), spans)


def peer_spans(model: str, python: str, examples: Sequence[Example]) -> list[list[Span]]:
    texts = "".join(json.dumps(example.text) + "\n" for example in examples)
    script = Path(__file__).with_name("peer_entities.py")
    output = subprocess.run(
        [python, script, model], input=texts, stdout=subprocess.PIPE, text=True, check=True
    ).stdout
    return [[Span(*span) for span in json.loads(line)] for line in output.splitlines()]


def show(
    tagger: str, examples: Sequence[Example], found: Sequence[Sequence[Span]], kinds: Sequence[str]
) -> None:
    pairs = [
        (names(e.text, e.spans, kinds), names(e.text, own, kinds))
        for e, own in zip(examples, found, strict=True)
    ]
    scores = score_spans(pairs, "innermost")
    by_type = "  ".join(f"{kind} {scores[f'type {kind}'].f1:5.1f}" for kind in kinds)
    print(f"{tagger:22} F1: names {scores['all'].f1:5.1f}  {by_type}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", type=Path)
    parser.add_argument(
        "--fire",
        choices=("dev", "test"),
        help="score this split of FIRE instead of the announcements",
    )
    parser.add_argument("--peer", action="append", default=[], metavar="MODEL=PYTHON")
    parser.add_argument("--model", help="a model folder of ours (default: the shipped model)")
    parser.add_argument("--reliability", metavar="IMAGE")
    options = parser.parse_args()
    if options.fire:
        path, kinds = options.data / f"corpora/fire/{options.fire}.jsonl.gz", _NAMES[:2]
        examples = [as_written(example) for example in read_examples(str(path))]
    else:
        examples, kinds = read_examples(str(options.data / "announcements/dev.jsonl.gz")), _NAMES

    ampersand = Ampersand(model=options.model)
    entities = [ampersand.tag(example.text).entities for example in examples]
    show(
        "Ampersand",
        examples,
        [[Span(e.start, e.end, e.type) for e in own] for own in entities],
        kinds,
    )
    if not options.fire:
        right = [
            (e.start, e.end, e.type) in x.spans
            for x, own in zip(examples, entities, strict=True)
            for e in own
        ]
        bins = reliability([entity.confidence for own in entities for entity in own], right)
        print(f"{'':22} expected calibration error {calibration_error(bins):.3f}")
        if options.reliability:
            draw_reliability(bins, options.reliability)
    for peer in options.peer:
        model, python = peer.split("=", 1)
        show(model, examples, peer_spans(model, python, examples), kinds)


if __name__ == "__main__":
    main()
