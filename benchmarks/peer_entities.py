"""Tag JSON Lines from standard input with a general tagger.

`accuracy.py` runs this in the peer's own interpreter, which has none of our packages.
"""

import json
import sys
from collections.abc import Iterator

_TYPES = {"ORG": "ORG", "PER": "PER", "PERSON": "PER", "LOC": "LOC", "GPE": "LOC", "FAC": "LOC"}

Found = list[tuple[int, int, str]]


def with_spacy(name: str, texts: list[str]) -> Iterator[Found]:
    import spacy

    for document in spacy.load(name).pipe(texts, batch_size=4):
        yield [(entity.start_char, entity.end_char, entity.label_) for entity in document.ents]


def with_transformers(name: str, texts: list[str]) -> Iterator[Found]:
    from transformers import pipeline

    tagger = pipeline("token-classification", name, aggregation_strategy="first", stride=32)
    for text in texts:
        yield [(entity["start"], entity["end"], entity["entity_group"]) for entity in tagger(text)]


def main() -> None:
    name = sys.argv[1]
    # Line breaks become spaces, which these models read better, and which keeps the offsets.
    texts = [json.loads(line).replace("\n", " ") for line in sys.stdin]
    tag = with_transformers if "/" in name else with_spacy
    for found in tag(name, texts):
        spans = [(start, end, _TYPES[kind]) for start, end, kind in found if kind in _TYPES]
        print(json.dumps(spans))


if __name__ == "__main__":
    main()
