"""Choose the unlabelled text that is worth the teacher's time.

    python -m recipe.choose DATA WORK [--scale X]

It is that with names which are new, and which the newest student doubts. Each time that this is
run it chooses more, and nothing that it chose before.
"""

import argparse
import random
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from models.entities.training.data import Example
from pipeline.training.corpus import add_evidence
from recipe.files import Record, read_records, write_records
from recipe.labelled import extracted, with_evidence
from recipe.settings import TEACHER
from transforms.recognise import passages_of, recognise
from transforms.records.analysis import Analysis
from transforms.records.document import Document
from transforms.resources import Resources, Toolkit
from transforms.segment import segment

_PASSAGES = replace(TEACHER[0], gazetteers=False)  # the same passages, sooner
_FADE = 0.4  # of a word's or a name's worth, each time that it is met
_DOUBT, _JOINED = 12, 3  # the worth of a wholly doubted name, and of a conjunction, in new words
_SHORTEST = 24  # tokens: a passage costs at least so many
_LONGEST_READ = 200_000  # characters of one text

Texts = Iterable[tuple[str, str]]


class Rated(NamedTuple):
    worth: float  # of each token
    key: str
    number: int  # in its text
    start: int
    end: int
    size: int


class Selector:
    def __init__(self, kit: Toolkit, earlier: Iterable[Record] = ()) -> None:
        self._kit = kit
        self._seen: Counter[tuple[str, ...]] = Counter()
        self._taken: defaultdict[str, str] = defaultdict(str)
        for record in earlier:
            self._taken[record["id"]] += record["text"]

    def meet(self, text: str) -> None:
        self._seen.update(_pairs(segment(Analysis(Document("", text=text))).tokens.words))

    def select(self, texts: Texts, each: int, total: float) -> Iterator[Record]:
        """The worthiest passages, up to so many tokens from each text and from all of them."""
        whole = dict(texts)
        rated = [passage for key, text in whole.items() for passage in self._rated(key, text)]
        chosen: defaultdict[str, list[Rated]] = defaultdict(list)
        sizes: Counter[str] = Counter()
        for passage in sorted(rated, reverse=True):
            if total > 0 and passage.worth > 0 and sizes[passage.key] < each:
                chosen[passage.key].append(passage)
                sizes[passage.key] += passage.size
                total -= passage.size
        print(f"{sizes.total():,} tokens of {sum(own.size for own in rated):,}", flush=True)
        for key, own in chosen.items():
            [excerpt] = with_evidence([Example(0, _digest(whole[key], own), ())], whole[key])
            yield {"id": key, "text": excerpt.text, "elsewhere": excerpt.elsewhere}

    def _rated(self, key: str, text: str) -> Iterator[Rated]:
        tagger = self._kit.tagger
        analysis = segment(Analysis(Document("", text=text[:_LONGEST_READ])))
        [read] = recognise([add_evidence(analysis, tagger.network.config, self._kit)], tagger)
        passages, tokens = passages_of(analysis, _PASSAGES), analysis.tokens
        starts = [tokens.starts.item(passage.positions[0]) for passage in passages]
        worth = [sum(map(self._novelty, _pairs(passage.words))) for passage in passages]
        for entity in read.entities:
            doubt = _DOUBT * (1 - entity.confidence) * self._novelty((entity.name,))
            worth[bisect_right(starts, entity.start) - 1] += doubt
        for join in (join for row in read.conjunctions for join in row.joins):
            beside = text[max(join.offset - 12, 0) : join.offset + 16]
            worth[bisect_right(starts, join.offset) - 1] += _JOINED * self._novelty((beside,))
        for number, (passage, start) in enumerate(zip(passages, starts, strict=True)):
            end, size = tokens.ends.item(passage.positions[-1]), len(passage)
            if text[start:end] not in self._taken[key]:
                yield Rated(worth[number] / max(size, _SHORTEST), key, number, start, end, size)

    def _novelty(self, words: tuple[str, ...]) -> float:
        self._seen[words] += 1
        return _FADE ** (self._seen[words] - 1)


def _pairs(words: list[str]) -> list[tuple[str, str]]:
    """Each capitalised word, with the one before it."""
    return [(a, b) for a, b in pairwise(words) if b[0].isupper() and b.isalpha()]


def _digest(text: str, passages: Iterable[Rated]) -> str:
    """Neighbours stay together, as they were written."""
    stretches: list[Rated] = []
    for passage in sorted(passages, key=lambda passage: passage.number):
        if stretches and passage.number == stretches[-1].number + 1:
            passage = passage._replace(start=stretches.pop().start)
        stretches.append(passage)
    return "\n\n".join(text[stretch.start : stretch.end] for stretch in stretches)


def selections(work: Path) -> list[Path]:
    """The file of each round of choosing so far."""
    return sorted(work.glob("selected*.jsonl"), key=lambda path: path.stem)


def student_folder(work: Path, rounds: int) -> Path:
    """Of the student that has learned from so many rounds."""
    return work / {0: "first", 1: "student"}.get(rounds, f"student-{rounds}")


def announcements(folder: Path) -> Texts:
    """The training issuers' documents, as the job extracts them wherever there is a PDF."""
    records = read_records(folder / "unlabelled/asx.jsonl.gz")
    texts = {f"asx:{record['id']}": record["text"] for record in records}
    texts |= {f"asx:{Path(document.uri).stem}": document.text for document in extracted(folder)}
    return sorted(texts.items(), key=lambda item: len(item[1]))


def shuffled(path: Path) -> list[tuple[str, str]]:
    corpus = path.name.split(".")[0]
    texts = [(f"{corpus}:{record['id']}", record["text"]) for record in read_records(path)]
    random.Random(0).shuffle(texts)
    return texts


def sentences(folder: Path) -> Texts:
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
    parser.add_argument("--scale", type=float, default=1, help="multiplies the amount of text")
    options = parser.parse_args()
    folder = options.data / "announcements"
    rounds = selections(options.work)
    earlier = [record for path in rounds for record in read_records(path)]
    student = student_folder(options.work, len(rounds))
    selector = Selector(Toolkit(Resources(model=student)), earlier)
    # So that what is labelled already is not chosen again.
    for name in ("train", "train_passages"):
        for record in read_records(folder / f"{name}.jsonl.gz"):
            selector.meet(record["text"])

    dev = {record["id"] for record in read_records(options.data / "facts/dev_texts.jsonl.gz")}

    def corpus(name: str) -> list[tuple[str, str]]:
        texts = shuffled(folder / f"unlabelled/{name}.jsonl.gz")
        return [(key, text) for key, text in texts if key not in dev]

    # The texts, and the most tokens from each of them and from all.
    sources = [
        (announcements(folder), 8000, 340_000),
        (corpus("wires"), 1200, 220_000),
        (corpus("reports"), 7000, 330_000),
        (corpus("press_releases_asx_tagged"), 1000, 20_000),
        (corpus("asx_pages"), 500, 50_000),
        (corpus("edgar_8k"), 600, 60_000),
        (corpus("press_releases")[:3000], 400, 200_000),
        (corpus("asx_headlines")[:200], 400, 30_000),
        (sentences(options.data / "corpora/fire"), 1000, 50_000),
        (sentences(options.data / "corpora/wikigold"), 1000, 10_000),
    ]
    selected = (
        record
        for texts, each, total in sources
        for record in selector.select(texts, each, total * options.scale)
    )
    suffix = f"-{len(rounds) + 1}" if rounds else ""
    write_records(options.work / f"selected{suffix}.jsonl", selected)


if __name__ == "__main__":
    main()
