"""Print the headline table of docs/model.md: a run's F1 on dev's text and PDFs, and on dev_wide.

python -m benchmarks.entities DATA [--model DIR]
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from benchmarks.matching import letters, score_counts
from benchmarks.output import Output, run_job
from benchmarks.table import Cells, print_table
from models.entities.training.scores import Score
from recipe.files import Record, read_records

TYPES = ("ORG", "PER", "LOC", "ASSET", "PRODUCT", "LAW", "ROLE", "OFFICER")
_NAME_TYPES, _POSITION_TYPES = ("ORG", "PER", "LOC"), ("ROLE", "OFFICER")
_HEADINGS = {
    **{kind: f"`{kind}`" for kind in TYPES},
    "inner": "Inside another",
    "names": 'Names: ORG, PER and LOC outside any other name, without "ASX"',
}


class Mention(NamedTuple):
    start: int
    end: int
    type: str
    text: str


Page = tuple[Sequence[Mention], Sequence[Mention]]  # those labelled, and those found
Place = Callable[[Mention], Hashable]  # what, beside its type, tells a mention within its page


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", type=Path, help="the folder that holds announcements/")
    parser.add_argument("--model", help="a model's folder, in place of the shipped one")
    options = parser.parse_args()
    folder = options.data / "announcements"
    dev, wide = folder / "dev.jsonl.gz", folder / "dev_wide.jsonl.gz"
    output, pages = run_job([dev, wide, folder / "pdf/dev"], options.model), read_records(dev)
    on_wide = score_on_text(read_records(wide), output)
    rows = _rows(score_on_text(pages, output), score_on_pdfs(pages, output), on_wide)
    print_table(["", "Dev mentions", "Text", "PDFs", "Wide mentions", "Text"], rows)


def score_on_text(pages: Iterable[Record], output: Output) -> dict[str, Score]:
    """The run read the labelled text itself, so a mention must have the exact span."""
    pairs = [(_labelled(page), _found(output[page["id"]].entities)) for page in pages]
    return _score(pairs, lambda mention: (mention.start, mention.end))


def score_on_pdfs(pages: Iterable[Record], output: Output) -> dict[str, Score]:
    """The run extracted a text of its own, so a mention must have the same letters on its page."""
    pairs = []
    for page in pages:
        if page["whole_page"]:
            rows = [row for row in output[page["file"]].entities if row["page"] == page["page"]]
            pairs.append((_labelled(page), _found(rows)))
    return _score(pairs, lambda mention: letters(mention.text))


def _labelled(page: Record) -> list[Mention]:
    return [
        Mention(label["start"], label["end"], label["type"], _text_of(label, page))
        for label in page["entities"]
    ]


def _text_of(label: Record, page: Record) -> str:
    return page["text"][label["start"] : label["end"]]


def _found(rows: Iterable[Record]) -> list[Mention]:
    return [
        Mention(row["start_char"], row["end_char"], row["type"], row["text"])
        for row in rows
        if row["type"] in TYPES
    ]


def _score(pages: Sequence[Page], place: Place) -> dict[str, Score]:
    """Each side is grouped by its own nesting: an inner mention is right only if found as one."""
    wanted = _count([labelled for labelled, _ in pages], place)
    found = _count([own for _, own in pages], place)
    return {group: score_counts(wanted[group], found[group]) for group in (*_HEADINGS, "all")}


def _count(pages: Iterable[Sequence[Mention]], place: Place) -> dict[str, Counter[Hashable]]:
    counts: dict[str, Counter[Hashable]] = defaultdict(Counter)
    for number, mentions in enumerate(pages):
        for mention in mentions:
            for group in _groups(mention, mentions):
                counts[group][number, mention.type, place(mention)] += 1
    return counts


def _groups(mention: Mention, on_page: Iterable[Mention]) -> list[str]:
    holders = [other for other in on_page if _holds(other, mention)]
    in_a_name = any(holder.type not in _POSITION_TYPES for holder in holders)
    groups = ["all", mention.type]
    if holders:
        groups.append("inner")
    if mention.type in _NAME_TYPES and not in_a_name and mention.text != "ASX":
        groups.append("names")
    return groups


def _holds(outer: Mention, inner: Mention) -> bool:
    return outer != inner and outer.start <= inner.start and inner.end <= outer.end


def _rows(
    text: dict[str, Score], pdfs: dict[str, Score], wide: dict[str, Score]
) -> Iterator[Cells]:
    for group, heading in (_HEADINGS | {"all": "**All**"}).items():
        bold = "**" * (group == "all")
        a, b, c = (f"{bold}{scores[group].f1:.1f}{bold}" for scores in (text, pdfs, wide))
        yield heading, f"{text[group].mentions:,}", a, b, f"{wide[group].mentions:,}", c


if __name__ == "__main__":
    main()
