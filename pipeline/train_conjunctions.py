"""Train the conjunction classifier from labelled candidates."""

from collections.abc import Callable, Sequence
from zlib import crc32

from gazetteers.tagger import Gazetteers
from models.conjunctions.classifier import ConjunctionClassifier, load_counts
from models.conjunctions.examples import place_in_documents, read_documents, read_examples, source_key
from models.conjunctions.lessons import Lesson, lessons_in, passages
from models.conjunctions.lexicon import Lexicon
from models.conjunctions.training import fit


def train_conjunctions(data_file: str, output: str, *, documents: Sequence[str] = (), seed: int = 0) -> None:
    """Train on a JSON Lines file and write the classifier to the folder `output`."""
    lexicon = Lexicon(load_counts())
    fit(_lessons(data_file, documents, lexicon), lexicon, seed).save(output)


def fold_classifiers(
    data_file: str, documents: Sequence[str], folds: int = 3
) -> Callable[[str], ConjunctionClassifier]:
    """Map a document's id or file name to a classifier that was not trained on that document's candidates."""
    lexicon = Lexicon(load_counts())
    lessons = _lessons(data_file, documents, lexicon)
    classifiers = [
        fit([lesson for lesson in lessons if crc32(lesson.source.encode()) % folds != fold], lexicon)
        for fold in range(folds)
    ]
    return lambda name: classifiers[crc32(source_key(name).encode()) % folds]


def _lessons(data_file: str, documents: Sequence[str], lexicon: Lexicon) -> list[Lesson]:
    examples = place_in_documents(read_examples(data_file), read_documents(documents))
    return [
        lesson
        for passage, found in passages(examples, Gazetteers.load())
        for lesson in lessons_in(passage, found, lexicon)
    ]
