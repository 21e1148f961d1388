"""Fine-tune the teacher on the labelled pages and passages.

python -m recipe.teacher DATA WORK
"""

import argparse
from functools import partial
from pathlib import Path

from pipeline.training.entities import train_tagger
from recipe.files import read_records
from recipe.labelled import as_extracted, as_labelled, extracted, whole_texts
from recipe.settings import TEACHER


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    options = parser.parse_args()
    folder = options.data / "announcements"
    texts, documents = whole_texts(folder), list(extracted(folder))
    pages = read_records(folder / "train.jsonl.gz")
    # Each page is read once: as the job extracts it for every other one, if its labels carry over.
    as_job = {page["id"]: as_extracted([page], documents) for page in pages[::2]}
    examples = {
        "pages": as_labelled([page for page in pages if not as_job.get(page["id"])], texts),
        "extracted pages": [example for own in as_job.values() for example in own],
        "passages": as_labelled(read_records(folder / "train_passages.jsonl.gz"), texts),
    }
    dev, report = str(folder / "dev.jsonl.gz"), partial(print, flush=True)
    train_tagger(examples, dev, options.work / "teacher", TEACHER, report=report)


if __name__ == "__main__":
    main()
