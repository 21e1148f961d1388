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
from transforms.extract.readers import EXTENSIONS, UNKNOWN, reader_for
from transforms.store.folder import MARKER, PRIVATE, STATE
from transforms.tables.schemas import SCHEMAS


class InputFile(NamedTuple):
    uri: str
    size: int
    version: str  # changes when the file does

    @property
    def holds_rows(self) -> bool:
        return reader_for(self.uri).holds_rows


@dataclass(slots=True)
class Inputs:
    files: list[InputFile] = field(default_factory=list)
    outputs: list[str] = field(
        default_factory=list
    )  # of other runs, whose stored text is to be tagged
    skipped: Counter[str] = field(default_factory=Counter)  # files of other kinds, by extension
    notes: list[str] = field(default_factory=list)


def find_inputs(arguments: Sequence[str], output: str) -> Inputs:
    """A file that is named outright is taken whatever its kind, so that its row can say what is wrong with it."""
    inputs, skipped = Inputs(), set()
    taken: dict[str, InputFile] = {}
    for argument in arguments:
        path = files.absolute(argument)
        if argument and path != output and files.exists(f"{path}/{STATE}"):
            inputs.outputs.append(path)
            continue
        found = (
            list(_list_remote(path) if files.is_remote(path) else _list_local(path, inputs.notes))
            if argument
            else []
        )
        others = set()
        for file in _outside_outputs(found, output, path):
            if file.uri == path or (
                reader_for(file.uri) is not UNKNOWN and not _name(file.uri).startswith((".", "~$"))
            ):
                taken[file.uri] = file
            else:
                others.add(file.uri)
        if not any(file.uri in taken for file in found):
            raise WrongCall(_why_nothing(argument, len(others)))
        skipped |= others
    inputs.files = sorted(taken.values())
    inputs.skipped.update(
        PurePosixPath(uri).suffix.lower() or "no extension" for uri in skipped - taken.keys()
    )
    return inputs


def _name(uri: str) -> str:
    return uri.rpartition("/")[2]


def _outside_outputs(found: list[InputFile], output: str, path: str) -> list[InputFile]:
    """Leave out what Ampersand wrote: this run's output, and any other that lies within an input folder."""
    roots = {
        output,
        *(file.uri.removesuffix(f"/{STATE}") for file in found if file.uri.endswith(f"/{STATE}")),
    }
    written = tuple(f"{root}/{table}/" for root in roots for table in (*SCHEMAS, PRIVATE))
    markers = {f"{root}/{MARKER}" for root in roots}

    def is_ours(uri: str) -> bool:
        # With --output=. the user's own folder of inputs may well be called "documents".
        tables_or_private = uri.endswith(".parquet") or f"/{PRIVATE}/" in uri
        return uri in markers or (tables_or_private and uri.startswith(written))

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
        if (
            real := os.path.realpath(folder)
        ) in visited:  # a link to a folder above, or a second link to one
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
    for uri, entry in files.find(path).items():
        stamps = (entry.get(item) for item in ("generation", "ETag", "mtime", "created"))
        yield InputFile(uri, entry["size"], f"{entry['size']}:{next(filter(None, stamps), '')}")


def _why_nothing(argument: str, others: int) -> str:
    if others:
        return (
            f"--input {argument} holds no file that can be read ({others:,} skipped); the kinds are "
            + ", ".join(EXTENSIONS)
        )
    return f"--input {argument or repr(argument)} matches nothing"
