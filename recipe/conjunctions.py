"""Build the conjunction classifier and the reconciler to ship, and those of each fold.

python -m recipe.conjunctions DATA [--work WORK]
"""

import argparse
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from models.conjunctions.counts import Counts
from models.conjunctions.lessons import Lesson, lessons_from, lessons_in
from models.conjunctions.lexicon import Lexicon
from models.conjunctions.stored import SHIPPED
from models.conjunctions.tagged_text import TaggedText
from models.conjunctions.training import fit
from models.conjunctions.written import written_examples
from recipe.documents import FOLDS, LabelledDocument, labelled_documents
from recipe.folds import fold_folder, train_fold_taggers
from recipe.joined import all_candidates
from recipe.labelled import gold_examples, whole_texts
from recipe.leaks import WRITTEN, leaks, literal_examples
from recipe.names import Names
from recipe.reconciler import train_reconcilers


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", type=Path, help="holds conjunctions/, announcements/, registers/")
    parser.add_argument("--work", type=Path, help="keeps the folds' models, for the later steps")
    parser.add_argument("--output", default=str(SHIPPED))
    options = parser.parse_args(argv)
    if leaked := leaks(options.data / "conjunctions", literal_examples()):
        listed = "; ".join(sorted(leaked))
        sys.exit(f"error: {WRITTEN} holds dev candidates. Take them out before training: {listed}")
    with TemporaryDirectory() as scratch:
        build(options.data, options.work or Path(scratch), options.output)


def build(data: Path, work: Path, output: str) -> None:
    texts = whole_texts(data / "announcements")
    documents = labelled_documents(data, texts)
    lexicon = train_classifiers(documents, texts, work, output)
    gold = gold_examples(data / "announcements", texts)
    train_fold_taggers(data, work, texts, gold)
    train_reconcilers(documents, Names(data / "registers", gold), lexicon, work, output)


def train_classifiers(
    documents: Sequence[LabelledDocument], texts: Mapping[str, str], work: Path, output: str
) -> Lexicon:
    # Counts from an example's own document would know its words better than any new document's.
    labelled = {document.text for document in documents}
    others = (text for text in texts.values() if text not in labelled)
    lexicon = Lexicon(Counts.count(map(TaggedText.of, others)))
    lessons, written = list(_lessons(documents, lexicon)), lessons_from(written_examples(), lexicon)
    for fold in range(FOLDS):
        taught = [lesson for own, lesson in lessons if own != fold]
        fit([*taught, *written], lexicon).save(str(fold_folder(work, fold)))
    fit([*(lesson for _, lesson in lessons), *written], lexicon).save(output)
    return lexicon


def _lessons(
    documents: Iterable[LabelledDocument], lexicon: Lexicon
) -> Iterator[tuple[int, Lesson]]:
    for document in documents:
        if candidates := all_candidates(document):
            for lesson in lessons_in(TaggedText.of(document.text), candidates, lexicon):
                yield document.fold, lesson


if __name__ == "__main__":
    main()
