"""Paths, local or `gs://`, taken literally: no character of a file's name is a pattern or an escape."""

import errno
import os
import uuid
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, TypeVar

import fsspec
from fsspec.implementations.local import LocalFileSystem

Item = TypeVar("Item")
Result = TypeVar("Result")


class StorageError(Exception):
    """A file of the output could not be read or written. The message is for the user."""


def prepare_emulator() -> None:
    """With a Cloud Storage emulator, keep gcsfs from looking for credentials and from asking Google about buckets."""
    if os.environ.get("STORAGE_EMULATOR_HOST"):
        os.environ.setdefault("GCSFS_EXPERIMENTAL_ZB_HNS_SUPPORT", "false")
        for protocol in ("gs", "gcs"):
            fsspec.config.conf.setdefault(protocol, {}).setdefault("token", "anon")


prepare_emulator()  # on import, as models and gazetteers are opened through fsspec directly


def is_remote(path: str) -> bool:
    return "://" in path and not path.startswith("file://")


def absolute(path: str) -> str:
    """The one spelling of a path or URL that ids are made from. Symbolic links are not followed."""
    if is_remote(path):
        return path.rstrip("/")
    return os.path.abspath(Path(path.removeprefix("file://")).expanduser())  # noqa: PTH100


def resolve(path: str) -> tuple[fsspec.AbstractFileSystem, str]:
    """The file system of a path, and the path as that file system takes it."""
    if is_remote(path):
        # Other workers write between our listings, so none may be cached.
        return fsspec.filesystem(path.partition("://")[0], use_listings_cache=False), absolute(path)
    return LocalFileSystem(), absolute(path)


def read_bytes(path: str) -> bytes:
    fs, name = resolve(path)
    return fs.cat_file(name)


def open_file(path: str) -> BinaryIO:
    fs, name = resolve(path)
    return fs.open(name, "rb")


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
    return {entry["name"].rpartition("/")[2]: entry["size"] for entry in entries if entry["type"] == "file"}


def remove(path: str) -> None:
    fs, name = resolve(path)
    with suppress(FileNotFoundError):
        fs.rm_file(name)


def write_whole(path: str, data: bytes, *, scratch: str, durable: bool = True) -> None:
    """Write a file that readers see in full or not at all. A durable one also outlasts a power cut.

    A local file is written in the folder `scratch` and then moved. An object store needs only a single upload.
    """
    fs, name = resolve(path)
    if is_remote(path):
        fs.pipe_file(name, data)
        return
    target, draft = Path(name), Path(scratch, uuid.uuid4().hex)
    try:
        for folder in (target.parent, draft.parent):
            folder.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(data)
        if durable:
            _sync(draft)
        draft.replace(target)
        if durable:
            _sync(target.parent)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise StorageError(f"Cannot write {path}: {error.strerror}") from error


def for_each(action: Callable[[Item], Result], items: Iterable[Item], *, at: str) -> list[Result]:
    """Do something with many small files: several at once if they are `at` a remote place, where each is a wait."""
    if not is_remote(at):
        return [action(item) for item in items]
    with ThreadPoolExecutor(16) as pool:
        return list(pool.map(action, items))


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    except OSError as error:
        if error.errno not in (errno.EINVAL, errno.ENOTSUP):  # some network file systems cannot sync a folder
            raise
    finally:
        os.close(descriptor)
