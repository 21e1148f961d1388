"""Read JSON Lines, plain or gzipped, a line at a time."""

import gzip
import io
import json
import zlib
from collections.abc import Iterator
from typing import Any, BinaryIO

from transforms.extract.refusal import Refusal, check_expansion
from transforms.extract.rows import Rows
from transforms.extract.settings import ExtractSettings
from transforms.extract.text import SURROGATE, is_wide, wrong_encoding
from transforms.records.document import Document

_PIECE = 1 << 20  # characters read at a time


def read_jsonl(
    uri: str, stream: BinaryIO, settings: ExtractSettings, *, gzipped: bool
) -> Iterator[Document]:
    """One document a line.

    A bad line fails alone; a fault of the whole file is raised after the lines before it.
    """
    rows = Rows(uri, settings)
    first = True
    for number, line in enumerate(_lines(stream, settings, gzipped), 1):
        if line == "":
            continue
        if first and line:
            _check_opening(line, settings)
        first = False
        try:
            yield rows.document(f"line {number}", _parse(line, settings))
        except Refusal as refusal:
            yield rows.failed(f"line {number}", refusal)
    if first:
        raise Refusal("empty", "The file is empty")


def _check_opening(line: str, settings: ExtractSettings) -> None:
    """Name a fault of the whole file once, instead of on every line."""
    if is_wide(line) or line.startswith(("\udcff\udcfe", "\udcfe\udcff")):
        raise wrong_encoding(f"The file is not {settings.row_encoding}")
    if line in ("[", "{") or line.startswith("[{"):
        raise Refusal(
            "unsupported", "The file is JSON, not JSON Lines: put each object on a line of its own"
        )


def _parse(line: str | None, settings: ExtractSettings) -> dict[str, object]:
    if line is None:
        raise Refusal(
            "too_large", "The line is too long; raise --max_bytes and --max_chars to read it"
        )
    if not line.isascii() and SURROGATE.search(line):
        raise wrong_encoding(f"The line is not {settings.row_encoding}")
    try:
        row = json.loads(line, strict=False)
    except json.JSONDecodeError as error:
        raise Refusal(
            "damaged", f"The line is not JSON (column {error.colno}: {error.msg})"
        ) from None
    except (ValueError, RecursionError):
        raise Refusal(
            "damaged", "The line's JSON is nested too deeply or has too long a number"
        ) from None
    if not isinstance(row, dict):
        raise Refusal("damaged", 'The line must be a JSON object with "id" and "text"')
    return row


def _lines(stream: BinaryIO, settings: ExtractSettings, gzipped: bool) -> Iterator[str | None]:
    """Each line, stripped, or None for one that is too long to hold."""
    longest = min(
        settings.max_bytes, 12 * settings.max_chars + _PIECE
    )  # JSON may spell a character with 12
    source: Any = _Expansion(stream, settings) if gzipped else stream
    text = io.TextIOWrapper(source, settings.row_encoding, "surrogateescape")
    number = 0
    try:
        while True:
            pieces, length = [], 0
            while piece := text.readline(_PIECE):
                length += len(piece)
                if length <= longest:
                    pieces.append(piece)
                if piece.endswith("\n"):
                    break
            if not length:
                return
            number += 1
            # Files that were joined with `cat` have a byte order mark on later lines too.
            yield "".join(pieces).strip("\ufeff\x1a \t\n") if length <= longest else None
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise Refusal(
            "damaged", f"The gzip file is damaged or cut short after {number:,} lines: {error}"
        ) from None
    except UnicodeError:
        raise wrong_encoding(
            f"The file is not {settings.row_encoding} after {number:,} lines"
        ) from None
    finally:
        if not text.closed:
            text.detach()  # the stream is the caller's to close


class _Expansion(gzip.GzipFile):
    """A gzip stream that stops once it has given too much for what it has taken."""

    def __init__(self, packed: BinaryIO, settings: ExtractSettings) -> None:
        super().__init__(fileobj=packed, mode="rb")
        self._packed, self._settings, self._given = packed, settings, 0

    def read1(self, size: int = -1) -> bytes:
        data = super().read1(size)
        self._given += len(data)
        check_expansion(self._given, self._packed.tell(), self._settings)
        return data
