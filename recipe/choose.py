"""Choose the unlabelled text that is worth the teacher's time: passages with capitalised words not yet met often.

python -m recipe.choose DATA WORK [--scale X]
"""

import argparse
import random
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path

from models.entities.config import read_settings
from recipe.files import read_records, write_records
from transforms.extract.pdf.document import read_pdf
from transforms.extract.settings import ExtractSettings
from transforms.recognise import passages_of
from transforms.records.analysis import Analysis
from transforms.records.document import Document
from transforms.segment import segment

_CONFIG = read_settings("teacher")[0]


class Selector:
    def __init__(self) -> None:
        self._seen: Counter[tuple[str, str]] = Counter()

    def digest(self, text: str, novelty: float, limit: int) -> tuple[str, int]:
        """The passages in which at least this share of the tokens is a new capitalised word, or one in new company."""
        analysis = segment(Analysis(Document("", text=text)))
        stretches: list[list[int]] = []
        size = 0
        for passage in passages_of(analysis, _CONFIG):
            pairs = {(a, b) for a, b in pairwise(passage.words) if b[0].isupper() and b.isalpha()}
            if size < limit and sum(0.4 ** self._seen[pair] for pair in pairs) >= novelty * len(
                passage
            ):
                self._seen.update(pairs)
                size += len(passage)
                first, last = passage.positions[[0, -1]].tolist()
                if stretches and first <= stretches[-1][1] + 1:
                    stretches[-1][1] = last
                else:
                    stretches.append([first, last])
        return "\n\n".join(
            text[analysis.tokens.starts[a] : analysis.tokens.ends[b]] for a, b in stretches
        ), size

    def select(
        self, texts: Iterable[tuple[str, str]], novelty: float, each: int, total: float
    ) -> Iterator[dict]:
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
    """The training issuers' documents, as the job itself extracts them wherever there is a PDF."""
    texts = {
        record["id"]: record["text"] for record in read_records(folder / "unlabelled/asx.jsonl.gz")
    }
    for path in sorted([*folder.glob("pdf/train/*.pdf"), *folder.glob("pdf/other/*.pdf")]):
        try:
            texts[path.stem] = read_pdf(
                path.name, path.read_bytes(), ExtractSettings(ocr="off")
            ).text
        except Exception as error:
            print(f"{path.name}: {error}")
    yield from sorted(texts.items(), key=lambda item: len(item[1]))


def shuffled(path: Path) -> list[tuple[str, str]]:
    texts = [
        (f"{path.name.split('.')[0]}:{record['id']}", record["text"])
        for record in read_records(path)
    ]
    random.Random(0).shuffle(texts)
    return texts


def sentences(folder: Path) -> Iterator[tuple[str, str]]:
    """A public corpus's training sentences as plain text. Its labels are flat and of other types, and are not used."""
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
    for record in read_records(folder / "train.jsonl.gz"):
        selector.digest(
            record["text"], 0, 10**9
        )  # so that what is labelled already is not chosen again
    sources = [
        (announcements(folder), 0.04, 30_000, 10**9),
        (shuffled(folder / "unlabelled/press_releases_asx_tagged.jsonl.gz"), 0.05, 1000, 10**9),
        (sentences(options.data / "corpora/fire"), 0.04, 1000, 10**9),
        (shuffled(folder / "unlabelled/press_releases.jsonl.gz"), 0.09, 300, 330_000 * scale),
        (shuffled(folder / "unlabelled/edgar_8k.jsonl.gz"), 0.08, 400, 70_000 * scale),
        (shuffled(folder / "unlabelled/asx_headlines.jsonl.gz"), 0.25, 400, 50_000 * scale),
        (sentences(options.data / "corpora/wikigold"), 0.1, 1000, 20_000 * scale),
    ]
    write_records(
        options.work / "selected.jsonl", (r for source in sources for r in selector.select(*source))
    )


if __name__ == "__main__":
    main()
