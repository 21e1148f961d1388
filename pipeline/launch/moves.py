"""Find the documents whose file has moved: the same bytes and file name, with the old path gone."""

from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from functools import cache
from hashlib import sha256
from typing import NamedTuple

from gazetteers import files
from pipeline.launch.inputs import InputFile
from pipeline.launch.parsing import RowParser
from transforms.extract.archive import file_of
from transforms.extract.fetch import Fetcher
from transforms.extract.readers import reader_for
from transforms.store.ledger import Entry, Ledger
from transforms.store.merge import Move
from transforms.store.reading import file_name
from transforms.tables.table import printable

Outline = tuple[str, str]  # what shows without opening a file: its name, and its size if known


class _Likeness(NamedTuple):
    """What a document has in common with itself at another path."""

    file_name: str
    record_id: str | None
    content: str  # its checksum; without one, a row's version or a file's size


def find_moves(
    known: Ledger, inputs: Sequence[InputFile], stored: Ledger, parser: RowParser
) -> dict[str, Move]:
    """By each document's old id. An input is opened only if it is named like a file that went."""
    known_uris = {entry.uri for entry in known.values()}
    offered = {printable(file.uri): file.version for file in inputs}
    offered |= {entry.uri: entry.version for entry in stored.values()}
    new = {
        uri: _outlines(uri, version) for uri, version in offered.items() if uri not in known_uris
    }
    if not new or known_uris <= offered.keys():
        return {}

    wanted, has_gone = set().union(*new.values()), cache(_has_gone)
    gone: dict[_Likeness, list[str]] = defaultdict(list)
    outlines = set()
    for doc_id, entry in sorted(known.items(), key=lambda item: item[1].uri):
        outline = _outline(entry)
        if outline in wanted and entry.uri not in offered and has_gone(file_of(entry.uri)):
            gone[_likeness(entry.uri, entry.record_id, entry.sha256, entry.version)].append(doc_id)
            outlines.add(outline)

    suspects = {uri for uri in new if new[uri] & outlines}
    moves = {}
    for likeness, move in _documents_at(suspects, inputs, stored, parser):
        if gone.get(likeness):
            doc_id = gone[likeness].pop(0)
            # A row may have other fields now, and a file of no version is still to be read again.
            if likeness.record_id is not None or not known[doc_id].version:
                move = move._replace(version=known[doc_id].version)
            moves[doc_id] = move
    return moves


def _outline(entry: Entry) -> Outline:
    """A file of rows may have grown, so its size says nothing."""
    return file_name(entry.uri), "" if reader_for(entry.uri).holds_rows else _size(entry.version)


def _outlines(uri: str, version: str) -> set[Outline]:
    """Those of the files that this one could have been."""
    return {(file_name(uri), _size(version)), (file_name(uri), "")}


def _size(version: str) -> str:
    return version.partition(":")[0]


def _likeness(uri: str, record_id: str | None, checksum: str | None, version: str) -> _Likeness:
    return _Likeness(file_name(uri), record_id, checksum or _size(version))


def _documents_at(
    uris: Set[str], inputs: Sequence[InputFile], stored: Ledger, parser: RowParser
) -> Iterator[tuple[_Likeness, Move]]:
    for file in inputs:
        uri = printable(file.uri)
        if uri in uris and file.holds_rows:
            for row, version, *_ in parser.rows(file):
                move = Move(row.doc_id, uri, version)
                yield _likeness(uri, row.record_id, row.sha256, move.version), move
        elif uri in uris:
            likeness = _likeness(uri, None, _checksum(file, parser.fetcher), file.version)
            yield likeness, Move(file.doc_id, uri, file.version)
    for doc_id, entry in stored.items():
        if entry.uri in uris:
            likeness = _likeness(entry.uri, entry.record_id, entry.sha256, entry.version)
            yield likeness, Move(doc_id, entry.uri, entry.version)


def _checksum(file: InputFile, fetcher: Fetcher) -> str | None:
    """None for a file that a worker would not read either."""
    if not file.size:  # a pipe has no size either, and opening one would wait for ever
        return sha256().hexdigest()
    return fetcher.checksum(file.uri, file.size)


def _has_gone(uri: str) -> bool:
    try:
        return not files.exists(uri)
    except OSError:  # a bucket that is closed to us may still hold it
        return False
