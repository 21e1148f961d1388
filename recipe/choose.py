"""Choose the unlabelled text that is worth the teacher's time: that with unfamiliar names.

python -m recipe.choose DATA WORK [--scale X]
"""

import argparse
import random
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path

from models.entities.config import read_settings
from recipe.files import Record, read_records, write_records
from transforms.extract.pdf.document import read_pdf
from transforms.extract.settings import ExtractSettings
from transforms.recognise import passages_of
from transforms.records.analysis import Analysis
from transforms.records.document import Document
from transforms.segment import segment

_CONFIG = read_settings("teacher")[0]
_NO_LIMIT = 10**9


class Selector:
    def __init__(self) -> None:
        self._seen: Counter[tuple[str, str]] = Counter()

    def digest(self, text: str, novelty: float, limit: int) -> tuple[str, int]:
        """The passages that are novel enough, and their size in tokens.

        Novelty is the share of the tokens that are new capitalised words, or ones in new company.
        """
        analysis = segment(Analysis(Document("", text=text)))
        stretches: list[list[int]] = []
        size = 0
        for passage in passages_of(analysis, _CONFIG):
            pairs = {(a, b) for a, b in pairwise(passage.words) if b[0].isupper() and b.isalpha()}
            new_words = sum(0.4 ** self._seen[pair] for pair in pairs)
            if size < limit and new_words >= novelty * len(passage):
                self._seen.update(pairs)
                size += len(passage)
                first, last = passage.positions[[0, -1]].tolist()
                if stretches and first <= stretches[-1][1] + 1:
                    stretches[-1][1] = last
                else:
                    stretches.append([first, last])
        starts, ends = analysis.tokens.starts, analysis.tokens.ends
        return "\n\n".join(text[starts[first] : ends[last]] for first, last in stretches), size

    def select(
        self, texts: Iterable[tuple[str, str]], novelty: float, each: int, total: float
    ) -> Iterator[Record]:
        size = 0
        for name, text in texts:
            digest, added = self.digest(text, novelty, each)
            size += added
            if added:
                yield {"id": name, "text": digest}
            if size >= total:
                break
        print(f"{size:,} tokens")


def announcements(folder: Path) -> Iterator[tuple[str, str]]:
    """The training issuers' documents, as the job extracts them wherever there is a PDF."""
    records = read_records(folder / "unlabelled/asx.jsonl.gz")
    texts = {record["id"]: record["text"] for record in records}
    for path in sorted([*folder.glob("pdf/train/*.pdf"), *folder.glob("pdf/other/*.pdf")]):
        try:
            document = read_pdf(path.name, path.read_bytes(), ExtractSettings(ocr="off"))
            texts[path.stem] = document.text
        except Exception as error:
            print(f"{path.name}: {error}")
    yield from sorted(texts.items(), key=lambda item: len(item[1]))


def shuffled(path: Path) -> list[tuple[str, str]]:
    corpus = path.name.split(".")[0]
    texts = [(f"{corpus}:{record['id']}", record["text"]) for record in read_records(path)]
    random.Random(0).shuffle(texts)
    return texts


def sentences(folder: Path) -> Iterator[tuple[str, str]]:
    """A public corpus's training sentences, without its labels, which are flat and not ours."""
    for record in read_records(folder / "train.jsonl.gz"):
        text = " ".join(record["tokens"])
        for mark in (" ,", " .", " )", " 's", " ;", " :", " %", "( ", "$ "):
            text = text.replace(mark, mark.strip())
        yield f"{folder.name}:{record['id']}", text


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument(
        "--scale", type=float, default=1, help="multiplies the amount of text from outside the ASX"
    )
    options = parser.parse_args()
    folder, scale, selector = options.data / "announcements", options.scale, Selector()
    # So that what is labelled already is not chosen again.
    for record in read_records(folder / "train.jsonl.gz"):
        selector.digest(record["text"], 0, _NO_LIMIT)
    # The texts, the least novelty, and the most tokens from each text and from all of them.
    sources = [
        (announcements(folder), 0.04, 30_000, _NO_LIMIT),
        (shuffled(folder / "unlabelled/press_releases_asx_tagged.jsonl.gz"), 0.05, 1000, _NO_LIMIT),
        (sentences(options.data / "corpora/fire"), 0.04, 1000, _NO_LIMIT),
        (shuffled(folder / "unlabelled/press_releases.jsonl.gz"), 0.09, 300, 330_000 * scale),
        (shuffled(folder / "unlabelled/edgar_8k.jsonl.gz"), 0.08, 400, 70_000 * scale),
        (shuffled(folder / "unlabelled/asx_headlines.jsonl.gz"), 0.25, 400, 50_000 * scale),
        (sentences(options.data / "corpora/wikigold"), 0.1, 1000, 20_000 * scale),
    ]
    selected = (record for source in sources for record in selector.select(*source))
    write_records(options.work / "selected.jsonl", selected)


if __name__ == "__main__":
    main()
