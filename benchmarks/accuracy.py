"""Score Ampersand and general taggers on the names that all of them can find.

    python -m benchmarks.accuracy DATA [--wide | --fire dev|test] [--peer MODEL=PYTHON ...]

A peer is a spaCy or Hugging Face model, with the interpreter that has it. A "name" is an ORG, PER
or LOC outside any other name, except the word "ASX". So as to be fair to the peers, every span is
first trimmed of an article, an honorific, a possessive and marks at its ends.
"""

import argparse
import json
import subprocess
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import regex

from benchmarks.table import Cells, print_table
from models.crf.labels import Span
from models.entities.training.calibration import calibration_error, reliability
from models.entities.training.data import Example, read_examples
from models.entities.training.plots import draw_reliability
from models.entities.training.scores import score_spans
from pipeline import Ampersand
from transforms.records.entity import Entity

_NAMES = ("ORG", "PER", "LOC")
_FIRE = {"Company": "ORG", "Person": "PER"}
_CORE = regex.compile(
    r"(?:(?i:the|mr|mrs|ms|dr)\b\.?\s+|\W)*+(.*?)(?:\s*['’][sS])?\W*", regex.DOTALL
)
_DETACHED = regex.compile(r" (?=[,.;:%)]|['’]s\b)|(?<=[($]) ")


def names(text: str, spans: Iterable[Span], kinds: Sequence[str]) -> set[Span]:
    named = [span for span in spans if span.type not in ("ROLE", "OFFICER")]
    found = set()
    for span in named:
        if span.type in kinds and not any(_holds(other, span) for other in named):
            core = _CORE.fullmatch(text, span.start, span.end)
            if core and core[1] not in ("", "ASX"):
                found.add(Span(*core.span(1), span.type))
    return found


def _holds(outer: Span, inner: Span) -> bool:
    return outer != inner and outer.start <= inner.start and inner.end <= outer.end


def as_written(example: Example) -> Example:
    """A FIRE sentence with its marks attached again, and our types for companies and people."""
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


def figures(
    examples: Sequence[Example], found: Sequence[Sequence[Span]], kinds: Sequence[str]
) -> list[str]:
    """F1 of all the names, and then of each type."""
    pairs = [
        (names(example.text, example.spans, kinds), names(example.text, own, kinds))
        for example, own in zip(examples, found, strict=True)
    ]
    scores = score_spans(pairs, "innermost")
    groups = ["all", *(f"type {kind}" for kind in kinds)]
    return [f"{scores[group].f1:.1f}" for group in groups]


def rows(
    examples: Sequence[Example],
    entities: Sequence[Sequence[Entity]],
    peers: Sequence[str],
    kinds: Sequence[str],
) -> Iterator[Cells]:
    ours = [[Span(e.start, e.end, e.type) for e in own] for own in entities]
    overall, *by_type = figures(examples, ours, kinds)
    yield "Ampersand", f"**{overall}**", *by_type
    for peer in peers:
        model, python = peer.split("=", 1)
        label = f"`{model}`" if "/" in model else f"spaCy `{model}`"
        yield label, *figures(examples, peer_spans(model, python, examples), kinds)


def print_calibration(
    examples: Sequence[Example], entities: Sequence[Sequence[Entity]], image: str | None
) -> None:
    confidences, right = [], []
    for example, own in zip(examples, entities, strict=True):
        confidences += [entity.confidence for entity in own]
        right += [Span(entity.start, entity.end, entity.type) in example.spans for entity in own]
    bins = reliability(confidences, right)
    print(f"\nAmpersand's expected calibration error: {calibration_error(bins):.3f}")
    if image:
        draw_reliability(bins, image)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", type=Path)
    parser.add_argument("--wide", action="store_true", help="score dev_wide instead of dev")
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
        sentences = read_examples(str(options.data / f"corpora/fire/{options.fire}.jsonl.gz"))
        examples = [as_written(sentence) for sentence in sentences]
        header, kinds = [f"FIRE {options.fire}", "Both"], tuple(_FIRE.values())
    else:
        split = "dev_wide" if options.wide else "dev"
        examples = read_examples(str(options.data / f"announcements/{split}.jsonl.gz"))
        header, kinds = ["Wide text" if options.wide else "Dev text", "Names"], _NAMES

    ampersand = Ampersand(model=options.model)
    entities = [ampersand.tag(example.text).entities for example in examples]
    print_table([*header, *kinds], rows(examples, entities, options.peer, kinds))
    if not options.fire:
        print_calibration(examples, entities, options.reliability)


if __name__ == "__main__":
    main()
