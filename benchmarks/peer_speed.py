"""What a user would write instead: pdfplumber feeding the recogniser of spaCy's small model.

    python peer_speed.py pdf|text FILE

speed.py runs it in the peer's Python. FILE is a JSON list of paths or texts. Prints the seconds
of work after start-up.
"""

import json
import sys
import time
from pathlib import Path

import pdfplumber
import spacy


def read_pdf(path: str) -> str:
    with pdfplumber.open(path) as pdf:
        return "\n".join(page.extract_text() for page in pdf.pages)


def main(mode: str, listing: str) -> None:
    items = json.loads(Path(listing).read_text(encoding="utf-8"))
    nlp = spacy.load("en_core_web_sm", enable=["ner"])
    nlp.max_length = sys.maxsize
    started = time.perf_counter()
    texts = map(read_pdf, items) if mode == "pdf" else items
    entities = sum(len(document.ents) for document in nlp.pipe(texts, batch_size=8))
    print(json.dumps({"seconds": time.perf_counter() - started, "entities": entities}))


if __name__ == "__main__":
    main(*sys.argv[1:])
