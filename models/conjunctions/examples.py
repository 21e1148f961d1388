"""Labelled candidates: reading them, finding them in their documents, and each join's class."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePosixPath
from typing import Any

from gazetteers import files
from gazetteers.candidates import Word
from gazetteers.plurals import stem
from gazetteers.wordlists import HONORIFICS, any_of, word_set
from models.conjunctions.records import LABELS, Label
from models.conjunctions.sites import Site

_CONJUNCTION = re.compile(r"(?<=\s)(?:and|And|AND|&)(?=\s)")
_UNSPELLED = re.compile(rf"^the\s+|\b{any_of(word_set(HONORIFICS, 'dotted'))}\b|\W")
_SOURCE_PREFIX, _PAGE_SUFFIX = r"^\w+:(?!p\d+$)", r":p\d+$"  # "filings:", ":p12"
_AROUND = 16  # letters on either side of a conjunction that identify it in a document


@dataclass(frozen=True, slots=True)
class LabelledCandidate:
    """A candidate at `text[start:end]`. Examples of one `source` are never parted between folds."""

    text: str
    start: int
    end: int
    label: Label
    names: tuple[str, ...]
    source: str
    written: bool = False  # from `written.txt`, so with no real document around it


def source_key(name: str) -> str:
    """One key for a document's file name, its id, and the id of one of its pages."""
    name = re.sub(f"{_SOURCE_PREFIX}|{_PAGE_SUFFIX}", "", name)
    return PurePosixPath(name).stem if name.lower().endswith(".pdf") else name


def read_candidates(path: str) -> list[LabelledCandidate]:
    """Read JSON Lines with `text`, `start`, `end` and `label`, and perhaps `names` and `file`."""
    examples = []
    for number, record in _records(path):
        try:
            examples.append(_example(record, number))
        except ValueError as error:
            raise ValueError(f"{path}, line {number}: {error}") from None
    if not examples:
        raise ValueError(f"{path} holds no examples")
    return examples


def read_documents(paths: Sequence[str]) -> Iterator[tuple[str, str]]:
    """The key and the text of each record of some JSON Lines files, or of globs."""
    for pattern in paths:
        for path in files.find(pattern) or [pattern]:
            for number, record in _records(path):
                if not isinstance(record.get("text"), str):
                    raise ValueError(f'{path}, line {number}: "text" must be a string')
                yield source_key(str(record.get("id", f"{path}#{number}"))), record["text"]


def place_in_documents(
    examples: Sequence[LabelledCandidate], documents: Iterable[tuple[str, str]]
) -> list[LabelledCandidate]:
    """Swap each example's excerpt for the whole document that holds it, where there is one."""
    wanted: dict[str, list[tuple[int, int]]] = {}
    for index, example in enumerate(examples):
        if found := _CONJUNCTION.search(example.text, example.start, example.end):
            surroundings = _surroundings(example.text, found.start())
            wanted.setdefault(surroundings, []).append((index, found.start()))
    placed = list(examples)
    for key, text in documents:
        for found in _CONJUNCTION.finditer(text):
            for index, offset in wanted.get(_surroundings(text, found.start()), ()):
                example, shift = examples[index], found.start() - offset
                start, end = example.start + shift, example.end + shift
                candidate = example.text[example.start : example.end]
                is_first = placed[index] is example
                is_better = key == example.source and key != placed[index].source
                if (is_first or is_better) and text.startswith(candidate, start):
                    source = key if example.source.startswith("#") else example.source
                    placed[index] = replace(example, text=text, start=start, end=end, source=source)
    return placed


def spelling(name: str) -> str:
    """A name as the labels compare it: letters and digits alone, without an article or a title."""
    return _UNSPELLED.sub("", name.lower())


def label_at(site: Site, example: LabelledCandidate) -> Label:
    """The class of one conjunction. A label gives only the top one's; the names show the rest."""
    if sum(word.kind == "conjunction" for word in site.words) == 1 or example.label == "internal":
        return example.label
    names = [_stems(name) for name in example.names]
    left, right = _stems_of(site.left), _stems_of(site.right)
    across = _stems_of(site.words[site.at - 1 : site.at + 2])
    if any(across in name for name in names):
        return "internal"
    if example.label == "right_copy" and not any(name.endswith(left) for name in names):
        return "right_copy"
    if example.label == "left_copy" and not any(name.startswith(right) for name in names):
        return "left_copy"
    return "external"


def _stems(name: str) -> str:
    return " ".join(["", *map(stem, re.findall(r"[^\W_]+|&", name)), ""])


def _stems_of(words: Sequence[Word]) -> str:
    return _stems(" ".join(word.text for word in words))


def _surroundings(text: str, offset: int) -> str:
    before, after = text[max(0, offset - 2 * _AROUND) : offset], text[offset : offset + 2 * _AROUND]
    return "".join(before.split())[-_AROUND:] + "".join(after.split())[:_AROUND]


def _records(path: str) -> Iterator[tuple[int, dict[str, Any]]]:
    try:
        with files.open_text(path) as lines:
            for number, line in enumerate(lines, 1):
                if line.strip():
                    yield number, _record(line, f"{path}, line {number}")
    except (OSError, EOFError, UnicodeDecodeError) as error:
        raise ValueError(f"Cannot read {path} as JSON Lines in UTF-8: {error}") from error


def _record(line: str, where: str) -> dict[str, Any]:
    try:
        record = json.loads(line)
    except json.JSONDecodeError as error:
        raise ValueError(f"{where}: not JSON ({error.msg}). Write one object a line") from None
    if not isinstance(record, dict):
        raise ValueError(f"{where}: expected one object a line")
    return record


def _example(record: dict[str, Any], number: int) -> LabelledCandidate:
    text, names = record.get("text"), record.get("names") or []
    if not isinstance(text, str):
        raise ValueError('"text" must be a string')
    start, end = record.get("start", 0), record.get("end", len(text))
    if not (type(start) is int and type(end) is int and 0 <= start < end <= len(text)):
        raise ValueError(
            f'"start" and "end" must be offsets into the {len(text)} characters of "text": '
            f"{start}, {end}"
        )
    if not _CONJUNCTION.search(text, start, end):
        raise ValueError(f'the candidate {text[start:end][:80]!r} holds no "and" or "&"')
    spelled = re.sub(r"[\s-]", "_", str(record.get("label")).strip().lower())
    label = next((label for label in LABELS if label == spelled), None)
    if label is None:
        raise ValueError(f'"label" must be one of {", ".join(LABELS)}, not {record.get("label")!r}')
    if not (isinstance(names, list) and all(isinstance(name, str) for name in names)):
        raise ValueError('"names" must be a list of strings')
    source = source_key(str(record["file"])) if record.get("file") else f"#{number}"
    return LabelledCandidate(text, start, end, label, tuple(names), source)
