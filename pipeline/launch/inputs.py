"""Turn the --input arguments into a list of files, each once."""

import glob
import os
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from gazetteers import files
from pipeline.launch.errors import WrongCall
from transforms.extract.extractor import Extractor
from transforms.extract.fetch import Fetcher, is_archive
from transforms.extract.readers import EXTENSIONS, reader_for
from transforms.extract.refusal import Refusal
from transforms.extract.settings import ExtractSettings
from transforms.records.document import Document
from transforms.store.folder import MARKER, PRIVATE, STATE
from transforms.tables.parties import LINKED_SCHEMAS
from transforms.tables.schemas import SCHEMAS

REPORT_MARKER = ".ampersand-report"  # the file by which a report's folder is known


class InputFile(NamedTuple):
    uri: str
    size: int
    version: str  # its size, a colon, and what changes when the file does

    @property
    def doc_id(self) -> str:
        return Document(self.uri).doc_id

    @property
    def holds_rows(self) -> bool:
        return reader_for(self.uri).holds_rows


@dataclass(slots=True)
class Inputs:
    files: list[InputFile] = field(default_factory=list)
    outputs: list[str] = field(default_factory=list)  # of other runs, to tag their stored text
    archives: set[str] = field(default_factory=set)  # whose members are all among the files
    skipped: Counter[str] = field(default_factory=Counter)  # files of other kinds, by extension
    notes: list[str] = field(default_factory=list)


def find_inputs(arguments: Sequence[str], output: str, settings: ExtractSettings) -> Inputs:
    """A file that is named outright is taken whatever its kind, so that its row can say why not."""
    inputs = Inputs()
    skipped: set[str] = set()
    taken: dict[str, InputFile] = {}
    for argument in arguments:
        if not argument:
            raise WrongCall("--input '' matches nothing")
        path = files.absolute(argument)
        listed = _list_remote(path) if files.is_remote(path) else _list_local(path, inputs.notes)
        with Fetcher(Extractor(settings)) as fetcher:
            outside = _outside_outputs(list(listed), output, path)
            found = dict(_judged(outside, path, fetcher, inputs.archives))
        wanted = {file.uri: file for file, is_wanted in found.items() if is_wanted}
        # An output may lie in the folder of its own inputs, so a folder can be both.
        if path != output and files.exists(f"{path}/{STATE}"):
            inputs.outputs.append(path)
        elif not wanted:
            raise WrongCall(_why_nothing(argument, len(found)))
        taken |= wanted
        skipped.update(file.uri for file in found)
    inputs.files = sorted(taken.values())
    suffixes = (PurePosixPath(uri).suffix.lower() for uri in skipped - taken.keys())
    inputs.skipped.update(suffix or "no extension" for suffix in suffixes)
    return inputs


def _judged(
    found: list[InputFile], path: str, fetcher: Fetcher, archives: set[str]
) -> Iterator[tuple[InputFile, bool]]:
    """Each file, or in an archive's place its members, and whether it is to be read."""
    for file in found:
        is_wanted = file.uri == path or fetcher.is_document(file.uri)
        if not (is_wanted and is_archive(file.uri)):
            yield file, is_wanted
            continue
        try:
            members = [InputFile(*member) for member in fetcher.members(file.uri)]
        except Refusal:  # its failed row will say why
            yield file, True
            continue
        archives.add(file.uri)
        judged = [(member, fetcher.is_document(member.uri)) for member in members]
        has_documents = any(is_document for _, is_document in judged)
        yield from judged if has_documents else [(file, file.uri == path)]


def _outside_outputs(found: list[InputFile], output: str, path: str) -> list[InputFile]:
    """Leave out what Ampersand wrote: this run's output, and any other or any report within."""

    def folders_with(name: str) -> set[str]:
        return {
            file.uri.removesuffix(f"/{name}") for file in found if file.uri.endswith(f"/{name}")
        }

    roots = {output} | folders_with(STATE)
    reports = tuple(f"{site}/" for site in folders_with(REPORT_MARKER))
    written = tuple(
        f"{root}/{table}/" for root in roots for table in (*SCHEMAS, *LINKED_SCHEMAS, PRIVATE)
    )
    markers = {f"{root}/{MARKER}" for root in roots}

    def is_ours(uri: str) -> bool:
        # With --output=. the user's own folder of inputs may well be called "documents".
        tables_or_private = uri.endswith(".parquet") or f"/{PRIVATE}/" in uri
        is_output = uri in markers or (tables_or_private and uri.startswith(written))
        return is_output or uri.startswith(reports)

    return [file for file in found if file.uri == path or not is_ours(file.uri)]


def _list_local(path: str, notes: list[str]) -> Iterator[InputFile]:
    """A path that exists is never a glob, so that names with brackets need no escapes."""
    matches = [path] if os.path.lexists(path) else sorted(glob.glob(path, recursive=True))  # noqa: PTH207
    visited: set[str] = set()
    for match in matches:
        if Path(match).is_dir():
            yield from _walk(match, visited, notes)
        else:
            yield _local_file(match)


def _walk(top: str, visited: set[str], notes: list[str]) -> Iterator[InputFile]:
    def note(error: OSError) -> None:
        notes.append(f"The folder {error.filename} was not read: {error.strerror}")

    for folder, subfolders, names in os.walk(top, onerror=note, followlinks=True):
        real = os.path.realpath(folder)
        if real in visited:  # a link to a folder above, or a second link to one
            subfolders.clear()
            continue
        visited.add(real)
        subfolders[:] = sorted(name for name in subfolders if not name.startswith("."))
        yield from (_local_file(f"{folder.rstrip('/')}/{name}") for name in names)


def _local_file(path: str) -> InputFile:
    try:
        status = Path(path).stat()
    except OSError:  # a broken link: the worker's failed row will say so
        return InputFile(path, 0, "")
    return InputFile(path, status.st_size, f"{status.st_size}:{status.st_mtime_ns}")


def _list_remote(path: str) -> Iterator[InputFile]:
    """As on a disk, a hidden folder is read only if the path names it."""
    named = set(path.split("/"))
    for uri, entry in files.find(path).items():
        hidden = {folder for folder in uri.split("/")[:-1] if folder.startswith(".")}
        if hidden - named:
            continue
        stamps = (entry.get(item) for item in ("generation", "ETag", "mtime", "created"))
        yield InputFile(uri, entry["size"], f"{entry['size']}:{next(filter(None, stamps), '')}")


def _why_nothing(argument: str, others: int) -> str:
    if not others:
        return f"--input {argument} matches nothing"
    return (
        f"--input {argument} holds no file that can be read ({others:,} skipped); "
        f"the kinds are {', '.join(EXTENSIONS)}"
    )
