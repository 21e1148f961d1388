"""CoNLL columns: a token a line, a blank line after each sentence, and one column of tags for each level."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

import regex

from models.crf.labels import Span

_TAG = regex.compile(r"O|[BIESLU][-_]\S+", regex.IGNORECASE)
# A spreadsheet's row ends in a tag after a comma or semicolon, or in a quoted one, or holds separators alone.
_SAVED_AS_CSV = regex.compile(
    r'(?|([,;])(?:O|[BIESLU][-_][^\s,;]+)|([,;\t])"(?:O|[BIESLU][-_]\S+)"|^([,;])\1*)$'
)


def read_columns(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, list[str], list[Span]]]:
    """From numbered lines, each sentence's first line, tokens and spans. Tags may be IO, IOB1, IOB2, IOBES or BILOU."""
    rows = [(number, _cells(line)) for number, line in lines]
    rows = [(number, cells) for number, cells in rows if not _is_comment(cells)]
    sentences = [list(group) for filled, group in groupby(rows, lambda row: bool(row[1])) if filled]
    table = [cells for sentence in sentences for _, cells in sentence]
    for number, cells in rows:
        if cells and (len(cells) < 2 or not _TAG.fullmatch(cells[-1])):
            raise ValueError(
                f"line {number}: expected a token, then a tab or space, and last a tag such as B-ORG or O; "
                f"found {' '.join(cells)[:80]!r}"
            )
        if cells and len(cells) != len(table[0]):
            raise ValueError(
                f"line {number}: {len(cells)} columns, where the first token has {len(table[0])}"
            )
    if not table:
        return
    is_numbered = len(table[0]) > 2 and all(
        cells[0] == str(place)
        for sentence in sentences
        for place, (_, cells) in enumerate(sentence, 1)
    )
    word = int(is_numbered)
    levels = [
        column
        for column in range(word + 1, len(table[0]))
        if _holds_entities([row[column] for row in table])
    ]
    for number, cells in rows:
        for column in levels if cells else ():
            if not _TAG.fullmatch(cells[column]):
                raise ValueError(
                    f"line {number}: {cells[column]!r} is not a tag such as B-ORG or O"
                )
    for sentence in sentences:
        spans = [
            span for column in levels for span in _spans([cells[column] for _, cells in sentence])
        ]
        yield sentence[0][0], [cells[word] for _, cells in sentence], spans


def _cells(line: str) -> list[str]:
    line = line.strip()
    if saved := _SAVED_AS_CSV.search(line):
        cells = next(csv.reader([line], delimiter=saved[1]))
    else:
        cells = line.split("\t") if "\t" in line else line.split()
    return [] if cells[:1] == ["-DOCSTART-"] else [cell.strip() for cell in cells if cell.strip()]


def _is_comment(cells: Sequence[str]) -> bool:
    return bool(cells) and cells[0].startswith("#") and not _TAG.fullmatch(cells[-1])


def _holds_entities(tags: Sequence[str]) -> bool:
    # CoNLL-2003 has a column of phrase chunks, written just as entities are.
    return 2 * sum(1 for tag in tags if _TAG.fullmatch(tag)) > len(tags) and not {
        "B-NP",
        "I-NP",
    } & set(tags)


def _spans(tags: Sequence[str]) -> Iterator[Span]:
    start, kind = 0, ""
    for place, tag in enumerate([*tags, "O"]):
        prefix, name = tag[0].upper(), tag[2:]
        if kind and (name != kind or prefix in "BSU"):
            yield Span(start, place, kind)
            kind = ""
        if name and not kind:
            start, kind = place, name
        if kind and prefix in "ELSU":
            yield Span(start, place + 1, kind)
            kind = ""
