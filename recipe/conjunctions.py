"""Build a conjunction classifier to ship, with its counts from the unlabelled text.

python -m recipe.conjunctions DATA
"""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from models.conjunctions.classifier import SHIPPED
from models.conjunctions.counts import Counts
from models.conjunctions.examples import place_in_documents, read_candidates, read_documents
from models.conjunctions.lessons import lessons_from
from models.conjunctions.lexicon import Lexicon
from models.conjunctions.tagged_text import TaggedText
from models.conjunctions.training import fit
from models.conjunctions.written import written_examples
from recipe.leaks import WRITTEN, leaks, literal_examples


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", help="the folder that holds conjunctions/ and announcements/")
    parser.add_argument("--output", default=str(SHIPPED))
    options = parser.parse_args(argv)
    if leaked := leaks(Path(options.data, "conjunctions"), literal_examples()):
        listed = "; ".join(sorted(leaked))
        sys.exit(f"error: {WRITTEN} holds dev candidates. Take them out before training: {listed}")

    documents = list(read_documents([f"{options.data}/announcements/unlabelled/*.jsonl.gz"]))
    candidates = read_candidates(f"{options.data}/conjunctions/train.jsonl.gz")
    examples = place_in_documents(candidates, documents)
    # Counts from an example's own document would know its words better than any new document's.
    labelled = {example.source for example in examples} | {example.text for example in examples}
    others = (text for key, text in documents if key not in labelled and text not in labelled)
    lexicon = Lexicon(Counts.count(map(TaggedText.of, others)))
    lessons = lessons_from([*examples, *written_examples()], lexicon)
    fit(lessons, lexicon).save(options.output)


if __name__ == "__main__":
    main()
