"""Train the conjunction classifier from labelled candidates.

`data_file` is JSON Lines, as docs/conjunctions.md describes. `documents` are JSON Lines files or
globs with the whole documents that the examples come from, so that the classifier learns what the
rest of a document adds.
"""

import logging
from collections.abc import Sequence
from zlib import crc32

from models.conjunctions.classifier import load_counts
from models.conjunctions.examples import (
    place_in_documents,
    read_candidates,
    read_documents,
)
from models.conjunctions.lessons import Lesson, lessons_from
from models.conjunctions.lexicon import Lexicon
from models.conjunctions.training import fit
from models.conjunctions.written import written_examples


def train_conjunctions(
    data_file: str, output: str, *, documents: Sequence[str] = (), seed: int = 0
) -> None:
    """Write a classifier to the folder `output`.

    Raises ValueError, naming the line, for a malformed file.
    """
    lexicon = Lexicon(load_counts())
    lessons = read_lessons(data_file, documents, lexicon)
    fit(lessons + lessons_from(written_examples(seed), lexicon), lexicon, seed).save(output)


def fold_of(source: str, folds: int) -> int:
    return crc32(source.encode(errors="replace")) % folds


def read_lessons(data_file: str, documents: Sequence[str], lexicon: Lexicon) -> list[Lesson]:
    examples = place_in_documents(read_candidates(data_file), read_documents(documents))
    lessons = lessons_from(examples, lexicon)
    if not lessons:
        raise ValueError(
            f"No example in {data_file} is a candidate: "
            'capitalised words on both sides of "and" or "&"'
        )
    if skipped := len(examples) - len(lessons):
        message = "Skipped %d of %d examples in %s: they are not strings of capitalised words"
        logging.getLogger(__name__).warning(message, skipped, len(examples), data_file)
    return lessons
