"""Choose the unlabelled text that is worth the teacher's time: that with unfamiliar names.

python -m recipe.choose DATA WORK [--scale X]
"""

import argparse
import random
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from models.entities.training.data import Example
from recipe.files import Record, read_records, write_records
from recipe.labelled import extracted, with_evidence
from recipe.settings import TEACHER
from transforms.recognise import passages_of
from transforms.records.analysis import Analysis
from transforms.records.document import Document
from transforms.segment import segment

_CONFIG = replace(TEACHER[0], gazetteers=False)  # the same passages, sooner
_NO_LIMIT = 10**9


class Selector:
    def __init__(self) -> None:
        self._seen: Counter[tuple[str, str]] = Counter()

    def digest(self, text: str, novelty: float, limit: int) -> tuple[str, int]:
        """The passages that are novel enough, and their size in tokens.

        Novelty is the share of the tokens that are new capitalised words, or ones in new company.
        """
        analysis = segment(Analysis(Document("", text=text)))
        passages = passages_of(analysis, _CONFIG)
        random.Random(0).shuffle(passages)  # so that a limit does not leave just the opening
        chosen, size = [], 0
        for passage in passages:
            pairs = {(a, b) for a, b in pairwise(passage.words) if b[0].isupper() and b.isalpha()}
            new_words = sum(0.4 ** self._seen[pair] for pair in pairs)
            if size < limit and new_words >= novelty * len(passage):
                self._seen.update(pairs)
                size += len(passage)
                chosen.append(passage.positions[[0, -1]].tolist())
        stretches: list[list[int]] = []
        for first, last in sorted(chosen):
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
                [excerpt] = with_evidence([Example(0, digest, ())], text)
                yield {"id": name, "text": digest, "elsewhere": excerpt.elsewhere}
            if size >= total:
                break
        print(f"{size:,} tokens")


def announcements(folder: Path) -> Iterator[tuple[str, str]]:
    """The training issuers' documents, as the job extracts them wherever there is a PDF."""
    records = read_records(folder / "unlabelled/asx.jsonl.gz")
    texts = {f"asx:{record['id']}": record["text"] for record in records}
    texts |= {f"asx:{Path(document.uri).stem}": document.text for document in extracted(folder)}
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
    for name in ("train", "train_passages"):
        for record in read_records(folder / f"{name}.jsonl.gz"):
            selector.digest(record["text"], 0, _NO_LIMIT)

    def corpus(name: str) -> list[tuple[str, str]]:
        return shuffled(folder / f"unlabelled/{name}.jsonl.gz")

    # The texts, the least novelty, and the most tokens from each text and from all of them.
    sources = [
        (announcements(folder), 0.025, 20_000, _NO_LIMIT),
        (corpus("wires"), 0.04, 1200, _NO_LIMIT),
        (sentences(options.data / "corpora/fire"), 0.03, 1000, _NO_LIMIT),
        (corpus("reports"), 0.05, 7000, 500_000 * scale),
        (corpus("press_releases_asx_tagged"), 0.05, 1000, _NO_LIMIT),
        (corpus("asx_pages"), 0.06, 300, 60_000 * scale),
        (corpus("edgar_8k"), 0.06, 500, 120_000 * scale),
        (corpus("press_releases"), 0.08, 300, 450_000 * scale),
        (corpus("asx_headlines"), 0.25, 400, 50_000 * scale),
        (sentences(options.data / "corpora/wikigold"), 0.1, 1000, 20_000 * scale),
    ]
    selected = (record for source in sources for record in selector.select(*source))
    write_records(options.work / "selected.jsonl", selected)


if __name__ == "__main__":
    main()
