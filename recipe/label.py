"""Let the teacher label the chosen text, part by part. It skips finished parts, so several can run at once.

python -m recipe.label WORK [--worker I --workers N]
"""

import argparse
from pathlib import Path

from models.tagger import Tagger
from recipe.files import read_records, write_records
from transforms.recognise import recognise
from transforms.records.analysis import Analysis
from transforms.records.document import Document
from transforms.segment import segment

_PARTS = 48


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("--worker", type=int, default=0)
    parser.add_argument("--workers", type=int, default=1)
    options = parser.parse_args()
    teacher, records = Tagger.load(str(options.work / "teacher")), read_records(options.work / "selected.jsonl")
    for part in range(options.worker, _PARTS, options.workers):
        path = options.work / "labelled" / f"{part:02}.jsonl"
        if not path.exists():
            analyses = [segment(Analysis(Document(r["id"], text=r["text"]))) for r in records[part::_PARTS]]
            labelled = [
                {
                    "id": analysis.document.uri,
                    "text": analysis.document.text,
                    "entities": [{"start": e.start, "end": e.end, "type": e.type} for e in analysis.entities],
                }
                for analysis in recognise(analyses, teacher)
                if not analysis.document.failure
            ]
            write_records(path, labelled)
            print(f"{path}: {len(labelled)} of {len(analyses)} texts", flush=True)


if __name__ == "__main__":
    main()
