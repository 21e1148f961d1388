"""The members of a ZIP archive, each a file whose uri is like `day.zip!/folder/notice.pdf`.

A member is read into memory. Its name is only ever a part of its uri, and never a path.
"""

import errno
import re
import struct
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PurePosixPath
from typing import BinaryIO, NamedTuple

from transforms.extract.refusal import Refusal, check_expansion, check_size, expands_within
from transforms.extract.settings import ExtractSettings

_MARK = "!/"
_MEMBER = re.compile(rf"(.+?\.zip){_MARK}", re.IGNORECASE | re.DOTALL)
_ENCRYPTED = 0x1  # a bit of a member's flags
# For other methods, the library sets no bound on what one read expands to.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    struct.error,
    EOFError,
    NotImplementedError,
    OverflowError,
    ValueError,
)


class Member(NamedTuple):
    uri: str
    size: int
    version: str  # from its contents alone, so that packing it again changes nothing


def archive_of(uri: str) -> str | None:
    """The archive that a member is in. None for any other file."""
    found = _MEMBER.match(uri)
    return found[1] if found else None


def file_of(uri: str) -> str:
    """What is on the disk or in the bucket: a member's archive, or else the file itself."""
    return archive_of(uri) or uri


class Archive:
    """Raises a `Refusal` for an archive that is damaged or past a limit, before unpacking any."""

    def __init__(self, uri: str, stream: BinaryIO, settings: ExtractSettings) -> None:
        self.uri, self._settings = uri, settings
        with _damage("The archive is damaged or cut short, or is no ZIP file"):
            self._zip = zipfile.ZipFile(stream)
        entries = [entry for entry in self._zip.infolist() if not entry.filename.endswith("/")]
        _check_limits(entries, stream.seek(0, 2), settings)
        self._entries = dict(zip(_uris(uri, entries), entries, strict=True))

    def members(self) -> list[Member]:
        return [
            Member(uri, entry.file_size, f"{entry.file_size}:{entry.CRC:08x}{_state(entry)}")
            for uri, entry in self._entries.items()
        ]

    def read(self, uri: str, most: int | None = None) -> bytes:
        """A member whole, and so checked against its checksum; or else its first bytes."""
        if (entry := self._entries.get(uri)) is None:
            raise FileNotFoundError(uri)
        if entry.flag_bits & _ENCRYPTED:
            raise Refusal("encrypted", "The archive needs a password; pack it again without one")
        if entry.compress_type not in _METHODS:
            raise Refusal("unsupported", "The file is not packed with Deflate; pack it again so")
        if most is None:
            check_size(entry.file_size, self._settings)
            check_expansion(entry.file_size, entry.compress_size, self._settings)
        with _damage("The file is damaged in its archive"), self._zip.open(entry) as member:
            # Without a number, the library would unpack more than the size that was checked.
            return member.read(most or entry.file_size + 1)


def _state(entry: zipfile.ZipInfo) -> str:
    """A member that could not be opened counts as changed once it is packed so that it can."""
    is_closed = entry.flag_bits & _ENCRYPTED or entry.compress_type not in _METHODS
    return " closed" if is_closed else ""


def _check_limits(entries: list[zipfile.ZipInfo], size: int, settings: ExtractSettings) -> None:
    if len(entries) > settings.max_archive_members:
        raise Refusal(
            "too_large",
            f"The archive has {len(entries):,} members, over {settings.max_archive_members:,}; "
            "raise --max_archive_members to read it",
        )
    # A member that expands too far is refused by itself, and costs the others nothing.
    total = sum(
        entry.file_size
        for entry in entries
        if expands_within(entry.file_size, entry.compress_size, settings)
    )
    if total > settings.max_archive_bytes:
        raise Refusal(
            "too_large",
            f"The archive unpacks to {total:,} bytes, over {settings.max_archive_bytes:,}; "
            "raise --max_archive_bytes to read it",
        )
    check_expansion(total, size, settings)


def _uris(archive: str, entries: list[zipfile.ZipInfo]) -> Iterator[str]:
    """A second member of one name is told apart as a download is: `notice (2).pdf`."""
    copies: dict[str, int] = {}
    for entry in entries:
        steps = re.split(r"[/\\]", entry.filename)
        name = own = "/".join(step for step in steps if step not in ("", ".", ".."))
        ending = "".join(PurePosixPath(name).suffixes)
        while name in copies:
            copies[own] += 1
            name = f"{own.removesuffix(ending)} ({copies[own]}){ending}"
        copies[name] = 1
        yield archive + _MARK + name


@contextmanager
def _damage(message: str) -> Iterator[None]:
    try:
        yield
    except _DAMAGE:
        raise Refusal("damaged", message) from None
    except OSError as error:
        if error.errno != errno.EINVAL:  # which is a seek to an offset that cannot be
            raise
        raise Refusal("damaged", message) from None
