"""The one file layer: local and `gs://` paths alike.

A path is taken literally. No character of a file's name is a pattern or an escape.
"""

import asyncio
import errno
import glob
import io
import math
import os
import uuid
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO, TextIO, TypeVar

import fsspec
from fsspec.implementations.local import LocalFileSystem

ALWAYS_UNPACKED = 1 << 20  # bytes
_GOOGLE = ("gs", "gcs")
_AT_ONCE = 100  # requests, which is as many connections as aiohttp opens

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")


class StorageError(Exception):
    """A file could not be read or written. The message is for the user."""


class ExpandsTooFar(Exception):
    """An object that is stored gzipped is far larger than that."""


def prepare_emulator() -> None:
    """With a Cloud Storage emulator, keep gcsfs from asking Google for credentials."""
    if os.environ.get("STORAGE_EMULATOR_HOST"):
        for protocol in _GOOGLE:
            fsspec.config.conf.setdefault(protocol, {}).setdefault("token", "anon")


prepare_emulator()


def is_remote(path: str) -> bool:
    return "://" in path and not path.startswith("file://")


def absolute(path: str) -> str:
    """The one spelling of a path or URL, which ids are made from. Links are not followed."""
    if is_remote(path):
        return path.rstrip("/")
    return os.path.abspath(Path(path.removeprefix("file://")).expanduser())  # noqa: PTH100


def resolve(path: str) -> tuple[fsspec.AbstractFileSystem, str]:
    """The file system of a path, and the path as that file system takes it."""
    if not is_remote(path):
        return LocalFileSystem(), absolute(path)
    protocol = path.partition("://")[0]
    if protocol in _GOOGLE:
        # Not gcsfs's experimental default, which asks another service about each bucket.
        from gcsfs.core import GCSFileSystem

        kind = GCSFileSystem
    else:
        kind = fsspec.get_filesystem_class(protocol)
    # Other workers write between our listings, so none may be cached.
    return kind(use_listings_cache=False), absolute(path)


def read_bytes(path: str) -> bytes:
    fs, name = resolve(path)
    return fs.cat_file(name)


def to_text(data: bytes) -> str:
    """The text of a file in UTF-8, or as Windows saves it."""
    from bs4 import UnicodeDammit  # slow to import, and many runs have no need of it

    return UnicodeDammit(data, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""


@contextmanager
def open_file(path: str, *, most_expansion: float = math.inf) -> Iterator[BinaryIO]:
    """An object with `Content-Encoding: gzip` is first unpacked into a temporary file.

    Cloud Storage sends such an object unpacked and whole, but gives the size that it is stored at,
    where gcsfs's own file would end.
    """
    fs, name = resolve(path)
    with fs.open(name, "rb") as stream:
        details = getattr(stream, "details", {})
        if details.get("contentEncoding", "").lower() != "gzip":
            yield stream
            return
    most_bytes = max(ALWAYS_UNPACKED, details["size"] * most_expansion)

    def check(size: int | None, value: int, **_: object) -> None:
        if value > most_bytes:
            raise ExpandsTooFar

    with TemporaryDirectory() as scratch:
        copy = Path(scratch, "unpacked")
        fs.get_file(
            name, str(copy), callback=fsspec.Callback(hooks={"check": check}), concurrency=1
        )
        with copy.open("rb") as stream:
            yield stream


@contextmanager
def open_text(path: str) -> Iterator[TextIO]:
    """A file of UTF-8 text, which is gzipped if its name says so."""
    with open_file(path) as stream:
        unpack = fsspec.compression.compr[fsspec.utils.infer_compression(path)]
        yield io.TextIOWrapper(unpack(stream, mode="rb"), "utf-8-sig")


def create(path: str) -> BinaryIO:
    """A new file to write, in a folder that is made if need be."""
    fs, name = resolve(path)
    if not is_remote(path):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
    return fs.open(name, "wb")


def size(path: str) -> int:
    fs, name = resolve(path)
    return fs.size(name)


def is_folder(path: str) -> bool:
    fs, name = resolve(path)
    return fs.isdir(name)


def find(path: str) -> dict[str, dict[str, Any]]:
    """The files at or below a path, in order, each with what its file system says of it.

    A path that does not exist is taken for a glob.
    """
    fs, name = resolve(path)
    entries = fs.find(name, detail=True) if fs.exists(name) else {}
    if not entries and glob.has_magic(name):
        for match, entry in fs.glob(name, detail=True).items():
            is_folder = entry["type"] == "directory"
            entries.update(fs.find(match, detail=True) if is_folder else {match: entry})
    protocol = f"{path.partition('://')[0]}://" if is_remote(path) else ""
    return {
        protocol + key: entry
        for key, entry in sorted(entries.items())
        if entry["type"] != "directory" and not key.endswith("/")  # the console's folders
    }


def exists(path: str) -> bool:
    fs, name = resolve(path)
    return fs.exists(name)


def sizes(folder: str) -> dict[str, int]:
    """The size of each file directly in a folder, by name. A folder that is not there is empty."""
    fs, name = resolve(folder)
    try:
        entries = fs.ls(name, detail=True)
    except (FileNotFoundError, NotADirectoryError):
        return {}
    return {
        entry["name"].rpartition("/")[2]: entry["size"]
        for entry in entries
        if entry["type"] == "file"
    }


def remove(path: str) -> None:
    fs, name = resolve(path)
    with suppress(FileNotFoundError):
        fs.rm_file(name)


def write_whole(path: str, data: bytes, *, scratch: str = "", durable: bool = True) -> None:
    """Write a file that readers see in full or not at all. A durable one outlasts a power cut."""
    write_together({path: data}, scratch=scratch, durable=durable)


def write_together(
    contents: Mapping[str, bytes], *, scratch: str = "", durable: bool = True
) -> None:
    """Write whole files, which replace the old ones in this order and as nearly at once as can be.

    Local files are all written beside their places, or in the folder `scratch`, and then moved. An
    object store needs only an upload for each.
    """
    if any(map(is_remote, contents)):
        for path, data in contents.items():
            fs, name = resolve(path)
            fs.pipe_file(name, data)
        return
    drafts: dict[Path, Path] = {}
    try:
        for path, data in contents.items():
            target = Path(absolute(path))
            draft = Path(scratch, uuid.uuid4().hex) if scratch else target.with_suffix(".partial")
            drafts[target] = draft
            for folder in (target.parent, draft.parent):
                folder.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(data)
            if durable:
                _sync(draft)
        for target, draft in drafts.items():
            draft.replace(target)
        if durable:
            for target in drafts:
                _sync(target.parent)
    except OSError as error:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()
        raise StorageError(f"Cannot write {target}: {error.strerror}") from error


def generation(path: str) -> int:
    """The number that Cloud Storage changes whenever the object is written; 0 if there is none."""
    fs, name = resolve(path)
    try:
        return int(fs.info(name).get("generation", 0))
    except FileNotFoundError:
        return 0


def write_if_unchanged(path: str, data: bytes, generation: int) -> None:
    """Write an object, unless it no longer has this generation."""
    from gcsfs.retry import GenerationMismatchError

    fs, name = resolve(path)
    with suppress(FileExistsError, GenerationMismatchError):
        fs.pipe_file(name, data, if_generation_match=generation)


def for_each(action: Callable[[Item], Outcome], items: Iterable[Item], *, at: str) -> list[Outcome]:
    """Do something with many small files: several at once `at` a remote place, where each waits."""
    if not is_remote(at):
        return [action(item) for item in items]
    with ThreadPoolExecutor(32) as pool:
        return list(pool.map(action, items))


def read_all(paths: Sequence[str]) -> list[bytes]:
    return _in_bulk(paths, read_bytes, "_cat_file")


def remove_all(paths: Sequence[str]) -> None:
    _in_bulk(paths, remove, "_rm_file", may_be_missing=True)


def _in_bulk(
    paths: Sequence[str], action: Callable[[str], Any], method: str, *, may_be_missing: bool = False
) -> list[Any]:
    """For thousands of files of one place, its own coroutine costs a third less than threads do."""
    if not paths or not (fs := resolve(paths[0])[0]).async_impl:
        return [action(path) for path in paths]
    outcomes: list[Any] = [None] * len(paths)
    waiting = enumerate(paths)

    async def take_turns() -> None:
        for index, path in waiting:
            with suppress(FileNotFoundError) if may_be_missing else nullcontext():
                outcomes[index] = await getattr(fs, method)(path)

    async def all_at_once() -> None:
        await asyncio.gather(*(take_turns() for _ in range(_AT_ONCE)))

    asyncio.run_coroutine_threadsafe(all_at_once(), fs.loop).result()
    return outcomes


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    except OSError as error:
        # Some network file systems cannot sync a folder.
        if error.errno not in (errno.EINVAL, errno.ENOTSUP):
            raise
    finally:
        os.close(descriptor)
