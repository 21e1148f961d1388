"""Turn bytes into text."""

import re
from hashlib import sha256

from gazetteers import files
from transforms.extract.refusal import Refusal
from transforms.extract.settings import AUTO
from transforms.records.document import Document

SURROGATE = re.compile("[\ud800-\udfff]")
_LONE_RETURN = re.compile(r"\r(?!\r?\n)")


def decode(data: bytes, encoding: str, *, strict: bool = True) -> str:
    """The text without its byte order mark. Unless `strict`, the bytes may be cut anywhere.

    Line ends stay as they are, so that offsets point into the input.
    """
    errors = "strict" if strict else "ignore"
    try:
        text = files.to_text(data) if encoding == AUTO else data.decode(encoding, errors)
    except UnicodeError as error:
        where = f" at byte {error.start:,}" if isinstance(error, UnicodeDecodeError) else ""
        raise wrong_encoding(f"The file is not {encoding}{where}") from None
    if strict and is_wide(text):
        raise wrong_encoding("The file's text is full of zero bytes")
    return storable(text.removeprefix("\ufeff"))


def end_lines(text: str) -> str:
    """A carriage return that ends a line by itself becomes a newline, which moves no offset."""
    return _LONE_RETURN.sub("\n", text)


def is_wide(text: str) -> bool:
    """UTF-16 without a byte order mark is often valid UTF-8, with every other character a zero."""
    return text.count("\0") > max(len(text) // 4, 2)


def wrong_encoding(problem: str) -> Refusal:
    return Refusal(
        "encoding", f"{problem}. Name its encoding with --encoding, such as cp1252 or utf-16"
    )


def storable(text: str) -> str:
    """Replace halves of surrogate pairs, which Parquet cannot hold, one for one."""
    return text if text.isascii() else SURROGATE.sub("\ufffd", text)


def from_text(name: str, text: str) -> Document:
    """A document of a string that needs no extraction."""
    text = storable(text)
    return Document(name, sha256=sha256(text.encode()).hexdigest(), text=text)
