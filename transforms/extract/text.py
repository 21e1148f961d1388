"""Turn bytes into text."""

import re
from hashlib import sha256

from transforms.extract.refusal import Refusal
from transforms.records.document import Document

SURROGATE = re.compile("[\ud800-\udfff]")


def decode(data: bytes, encoding: str) -> str:
    """The text without its byte order mark.

    Line ends stay as they are, so that offsets point into the input.
    """
    try:
        text = data.decode(encoding)
    except UnicodeError as error:
        where = f" at byte {error.start:,}" if isinstance(error, UnicodeDecodeError) else ""
        raise wrong_encoding(f"The file is not {encoding}{where}") from None
    if is_wide(text):
        raise wrong_encoding(f"The file is not {encoding} text: it is full of zero bytes")
    return storable(text.removeprefix("\ufeff"))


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
