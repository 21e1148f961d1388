"""Let the teacher label the chosen text, part by part.

    python -m recipe.label WORK [--worker I --workers N]

It skips finished parts, so several can run at once.
"""

import argparse
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from models.entities.contextual import Transformer
from models.entities.tagger import Tagger
from models.entities.training.data import Example
from pipeline.training.corpus import Corpus
from recipe.choose import selections
from recipe.files import Record, read_records, write_records
from transforms.recognise import nested
from transforms.reconcile.officer_spans import mend_officers
from transforms.reconcile.repeats import spread_names

_PARTS = 48


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("--worker", type=int, default=0)
    parser.add_argument("--workers", type=int, default=1)
    options = parser.parse_args()
    teacher = Tagger.load(str(options.work / "teacher"))
    if isinstance(teacher.network.contextual, Transformer):
        teacher.network.contextual.in_bfloat16 = True
    for selection in selections(options.work):
        records, suffix = read_records(selection), selection.stem.removeprefix("selected")
        for part in range(options.worker, _PARTS, options.workers):
            path = options.work / "labelled" / f"{part:02}{suffix}.jsonl"
            if not path.exists():
                write_records(path, labelled(records[part::_PARTS], teacher))
                print(path, flush=True)


def labelled(records: Sequence[Record], teacher: Tagger) -> Iterator[Record]:
    """With a name's repeats added, and OFFICER spans that obey the label guide."""
    examples = [Example(0, own["text"], (), elsewhere=own["elsewhere"]) for own in records]
    corpus = Corpus.of("", examples, teacher.network.config)
    answers = zip(records, corpus.analyses, corpus.predict(teacher), strict=True)
    for record, analysis, found in answers:
        final = mend_officers(spread_names(replace(analysis, entities=nested(found)))).entities
        yield record | {
            "entities": [{"start": e.start, "end": e.end, "type": e.type} for e in final]
        }


if __name__ == "__main__":
    main()
