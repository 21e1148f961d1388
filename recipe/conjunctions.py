"""Build the shipped conjunction classifier, with its counts from the unlabelled text.

python -m recipe.conjunctions DATA
"""

import argparse

from models.conjunctions.classifier import SHIPPED
from models.conjunctions.counts import Counts
from models.conjunctions.examples import place_in_documents, read_candidates, read_documents
from models.conjunctions.lessons import lessons_from
from models.conjunctions.lexicon import Lexicon
from models.conjunctions.tagged_text import TaggedText
from models.conjunctions.training import fit
from models.conjunctions.written import written_examples


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", help="the folder that holds conjunctions/ and announcements/")
    parser.add_argument("--output", default=str(SHIPPED))
    options = parser.parse_args()
    documents = list(read_documents([f"{options.data}/announcements/unlabelled/*.jsonl.gz"]))
    examples = place_in_documents(
        read_candidates(f"{options.data}/conjunctions/train.jsonl.gz"), documents
    )
    # Counts from an example's own document would know its words better than any new document's are known.
    labelled = {example.source for example in examples} | {example.text for example in examples}
    lexicon = Lexicon(
        Counts.count(TaggedText.of(text) for key, text in documents if not labelled & {key, text})
    )
    fit(lessons_from([*examples, *written_examples()], lexicon), lexicon).save(options.output)


if __name__ == "__main__":
    main()
