"""Find the documents whose file has moved: the same bytes and file name, with the old path gone."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from hashlib import sha256
from typing import NamedTuple

from gazetteers import files
from pipeline.launch.inputs import InputFile, row_version
from transforms.extract.extractor import Extractor
from transforms.extract.fetch import fetch
from transforms.extract.readers import reader_for
from transforms.store.ledger import Entry, Ledger
from transforms.store.merge import Move
from transforms.store.reading import file_name
from transforms.tables.table import printable


class _Likeness(NamedTuple):
    """What a document has in common with itself at another path."""

    file_name: str
    record_id: str | None
    content: str  # a row's version, a file's checksum, or the size of a file that was never read


def find_moves(
    known: Ledger, inputs: Sequence[InputFile], stored: Ledger, extractor: Extractor
) -> dict[str, Move]:
    """By each document's old id. An input is opened only if it is named like a file that went."""
    known_uris = {entry.uri for entry in known.values()}
    offered = {printable(file.uri) for file in inputs} | {entry.uri for entry in stored.values()}
    if known_uris <= offered or offered <= known_uris:
        return {}
    new_files = [file for file in inputs if printable(file.uri) not in known_uris]
    new_stored = {doc_id: entry for doc_id, entry in stored.items() if entry.uri not in known_uris}
    wanted = {_outline(printable(file.uri), file.version) for file in new_files}
    wanted |= {_outline(entry.uri, entry.version) for entry in new_stored.values()}

    has_gone = cache(_has_gone)
    gone: dict[_Likeness, list[str]] = defaultdict(list)
    outlines = set()
    for doc_id, entry in sorted(known.items(), key=lambda item: item[1].uri):
        outline = _outline(entry.uri, entry.version)
        if outline in wanted and entry.uri not in offered and has_gone(entry.uri):
            gone[_likeness(entry)].append(doc_id)
            outlines.add(outline)

    moves = {}

    def claim(likeness: _Likeness, move: Move) -> None:
        if gone.get(likeness):
            moves[gone[likeness].pop(0)] = move

    for file in new_files:
        if _outline(printable(file.uri), file.version) in outlines:
            for likeness, move in _documents_of(file, extractor):
                claim(likeness, move)
    for doc_id, entry in new_stored.items():
        claim(_likeness(entry), Move(doc_id, entry.uri, entry.version))
    return moves


def _outline(uri: str, version: str) -> tuple[str, str]:
    """What shows without opening a file: its name and size. One of rows may have grown."""
    return file_name(uri), "" if reader_for(uri).holds_rows else _size(version)


def _size(version: str) -> str:
    return version.partition(":")[0]


def _likeness(entry: Entry) -> _Likeness:
    if reader_for(entry.uri).holds_rows:
        return _Likeness(file_name(entry.uri), entry.record_id, entry.version)
    return _Likeness(file_name(entry.uri), None, entry.sha256 or _size(entry.version))


def _documents_of(file: InputFile, extractor: Extractor) -> Iterator[tuple[_Likeness, Move]]:
    uri = printable(file.uri)
    if file.holds_rows:
        for document in fetch(file.uri, file.size, extractor):
            version = row_version(document)
            yield (
                _Likeness(file_name(uri), document.record_id, version),
                Move(document.doc_id, uri, version),
            )
    else:
        content = _checksum(file, extractor) or _size(file.version)
        yield _Likeness(file_name(uri), None, content), Move(file.doc_id, uri, file.version)


def _checksum(file: InputFile, extractor: Extractor) -> str | None:
    """None for a file that a worker would not read either."""
    if not file.size:  # a pipe has no size either, and opening one would wait for ever
        return sha256().hexdigest()
    if file.size > extractor.settings.max_bytes:
        return None
    try:
        with files.open_file(file.uri, most_expansion=extractor.settings.max_gzip_ratio) as stream:
            return sha256(stream.read(extractor.settings.max_bytes)).hexdigest()
    except (OSError, files.ExpandsTooFar):
        return None


def _has_gone(uri: str) -> bool:
    try:
        return not files.exists(uri)
    except OSError:  # a bucket that is closed to us may still hold it
        return False
