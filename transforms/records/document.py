"""A document as it leaves extraction."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

_LONGEST_HEAD, _SHORTEST_HEAD = 8000, 40  # characters

ErrorCode = Literal[
    "empty", "damaged", "encrypted", "unsupported", "encoding", "no_text", "too_large", "timeout",
    "unreadable", "internal",
]  # fmt: skip


@dataclass(frozen=True, slots=True)
class Failure:
    """Why a document could not be processed, in a user's words."""

    code: ErrorCode
    message: str


@dataclass(frozen=True, slots=True, eq=False)
class WordBoxes:
    """Where the words of a text are drawn, in the text's order.

    Marks that touch a word have a box of their own.
    """

    spans: NDArray[np.int32]  # [word, (start, end)]
    pages: NDArray[np.int32]  # [word], from 1
    boxes: NDArray[
        np.float32
    ]  # [word, (x0, top, x1, bottom)], in points from the top left of the page as displayed


class GivenLine(NamedTuple):
    """A document's line in a metadata file."""

    file: str
    fields: Mapping[str, str]


@dataclass(frozen=True, slots=True)
class Document:
    """One input document. A failed one has a `failure` and no text."""

    uri: str
    record_id: str | None = None
    sha256: str | None = None
    text: str = ""
    page_offsets: tuple[int, ...] | None = None
    unread_pages: tuple[int, ...] = ()
    words: WordBoxes | None = None
    running_spans: tuple[tuple[int, int], ...] = ()  # headers and footers that repeat
    metadata: Mapping[str, str] = field(default_factory=dict)  # what the input says of itself
    failure: Failure | None = None
    warning: str | None = None  # what was not read and why, and what would read it
    given: GivenLine | None = None  # as it was last tagged

    @property
    def doc_id(self) -> str:
        key = self.uri if self.record_id is None else f"{self.uri}\0{self.record_id}"
        return sha256(key.encode(errors="backslashreplace")).hexdigest()[:24]

    @property
    def head(self) -> int:
        """Where the first page with something on it ends."""
        page_ends = [offset for offset in self.page_offsets or () if offset > _SHORTEST_HEAD]
        form_feed = self.text.find("\f", _SHORTEST_HEAD, _LONGEST_HEAD)
        if page_ends:
            return min(page_ends[0], _LONGEST_HEAD)
        return form_feed if form_feed > 0 else min(len(self.text), _LONGEST_HEAD)
