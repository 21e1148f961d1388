"""CoNLL columns: a token a line, a blank line after each sentence, and a column of tags a level."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

import regex

from models.crf.labels import Span

_TAG = regex.compile(r"O|[BIESLU][-_]\S+", regex.IGNORECASE)
# A spreadsheet's row ends in one of these. Each captures the separator.
_BARE_TAG = r"([,;])(?:O|[BIESLU][-_][^\s,;]+)"
_QUOTED_TAG = r'([,;\t])"(?:O|[BIESLU][-_]\S+)"'
_SEPARATORS_ALONE = r"^([,;])\1*"
_SAVED_AS_CSV = regex.compile(f"(?|{_BARE_TAG}|{_QUOTED_TAG}|{_SEPARATORS_ALONE})$")

Row = tuple[int, list[str]]  # a line number, and the cells there


def read_columns(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, list[str], list[Span]]]:
    """From numbered lines, each sentence's first line, tokens and spans.

    Tags may be IO, IOB1, IOB2, IOBES or BILOU.
    """
    rows = [(number, _cells(line)) for number, line in lines]
    rows = [(number, cells) for number, cells in rows if not _is_comment(cells)]
    sentences = [list(group) for filled, group in groupby(rows, lambda row: bool(row[1])) if filled]
    table = [row for sentence in sentences for row in sentence]
    if not table:
        return
    width = len(table[0][1])
    _check_rows(table, width)
    word = 1 if width > 2 and all(map(_is_numbered, sentences)) else 0
    levels = [at for at in range(word + 1, width) if _holds_entities(_column(table, at))]
    _check_tags(table, levels)
    for sentence in sentences:
        spans = [span for level in levels for span in _spans(_column(sentence, level))]
        yield sentence[0][0], _column(sentence, word), spans


def _column(rows: Sequence[Row], column: int) -> list[str]:
    return [cells[column] for _, cells in rows]


def _check_rows(table: Sequence[Row], width: int) -> None:
    for number, cells in table:
        if len(cells) < 2 or not _TAG.fullmatch(cells[-1]):
            raise ValueError(
                f"line {number}: expected a token, then a tab or space, "
                f"and last a tag such as B-ORG or O; found {' '.join(cells)[:80]!r}"
            )
        if len(cells) != width:
            raise ValueError(
                f"line {number}: {len(cells)} columns, where the first token has {width}"
            )


def _check_tags(table: Sequence[Row], levels: Sequence[int]) -> None:
    for number, cells in table:
        for level in levels:
            if not _TAG.fullmatch(cells[level]):
                raise ValueError(f"line {number}: {cells[level]!r} is not a tag such as B-ORG or O")


def _is_numbered(sentence: Sequence[Row]) -> bool:
    return all(cells[0] == str(place) for place, (_, cells) in enumerate(sentence, 1))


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
    if "B-NP" in tags or "I-NP" in tags:
        return False
    return 2 * sum(1 for tag in tags if _TAG.fullmatch(tag)) > len(tags)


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
