"""Let the teacher label the chosen text, part by part.

    python -m recipe.label WORK [--worker I --workers N]

It skips finished parts, so several can run at once.
"""

import argparse
from pathlib import Path

from recipe.files import Record, read_records, write_records
from transforms.flow import apply_steps, steps_for
from transforms.records.analysis import Analysis
from transforms.records.document import Document
from transforms.resources import Resources, Toolkit

_PARTS = 48


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("--worker", type=int, default=0)
    parser.add_argument("--workers", type=int, default=1)
    options = parser.parse_args()
    kit = Toolkit(Resources(model=str(options.work / "teacher")))
    steps = steps_for(kit.tagger.network.config, before="reconcile")  # the teacher's own answers
    records = read_records(options.work / "selected.jsonl")
    for part in range(options.worker, _PARTS, options.workers):
        path = options.work / "labelled" / f"{part:02}.jsonl"
        if path.exists():
            continue
        unread = [Analysis(Document(r["id"], text=r["text"])) for r in records[part::_PARTS]]
        analyses = apply_steps(steps, unread, kit)
        labelled = [_record(analysis) for analysis in analyses if not analysis.document.failure]
        write_records(path, labelled)
        print(f"{path}: {len(labelled)} of {len(analyses)} texts", flush=True)


def _record(analysis: Analysis) -> Record:
    entities = [{"start": e.start, "end": e.end, "type": e.type} for e in analysis.entities]
    return {"id": analysis.document.uri, "text": analysis.document.text, "entities": entities}


if __name__ == "__main__":
    main()
