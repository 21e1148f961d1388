"""Make documents of the rows of a JSON Lines, CSV or Parquet file."""

import json
import re
from collections.abc import Mapping
from hashlib import sha256

from transforms.extract.refusal import Refusal, check_text
from transforms.extract.settings import ExtractSettings
from transforms.extract.text import storable
from transforms.records.document import Document

_PLACE = re.compile(r"(?:line|row) \d+\+*")


def is_nameless(record_id: str | None, error_code: str | None) -> bool:
    """Whether a row failed before its id was read, so that it could be any row."""
    was_unreadable = error_code in ("damaged", "encoding", "too_large")
    return was_unreadable and bool(_PLACE.fullmatch(record_id or ""))


class Rows:
    """One file's rows.

    Each gets a `record_id` of its own: its `id`, or else its place, such as "line 7".
    """

    def __init__(self, uri: str, settings: ExtractSettings) -> None:
        self._uri = uri
        self._settings = settings
        self._taken: set[str] = set()

    def document(self, place: str, row: Mapping[str, object]) -> Document:
        fields = {storable(name): value for name, value in row.items()}
        record_id, text = _spell(_take(fields, "id")) or None, _take(fields, "text")
        if record_id in self._taken:
            return self.failed(
                place, Refusal("damaged", f"An earlier row has the same id, {record_id[:80]!r}")
            )
        try:
            if text is None:
                names = ", ".join(map(repr, list(row)[:8]))[:200]
                raise Refusal(
                    "no_text", f'The row has no value for "text"; its fields are {names or "none"}'
                )
            if not isinstance(text, str):
                raise Refusal("damaged", f'"text" must be a string, not {_spell(text)[:40]}')
            check_text(text, self._settings)
        except Refusal as refusal:
            return self.failed(place, refusal, record_id)
        text = storable(text)
        metadata = {name: _spell(value) for name, value in fields.items() if value is not None}
        digest = sha256(text.encode()).hexdigest()
        return Document(self._uri, self._claim(record_id or place), digest, text, metadata=metadata)

    def failed(self, place: str, refusal: Refusal, record_id: str | None = None) -> Document:
        placed = Refusal(refusal.failure.code, f"{place.capitalize()}: {refusal.failure.message}")
        return Document(self._uri, self._claim(record_id or place), failure=placed.failure)

    def _claim(self, record_id: str) -> str:
        while record_id in self._taken:  # only where a real id is spelled like a place
            record_id += "+"
        self._taken.add(record_id)
        return record_id


def _take(fields: dict[str, object], name: str) -> object:
    """Remove a field, however an export has capitalised or padded its name."""
    if name not in fields:
        name = next((other for other in fields if other.strip().lower() == name), name)
    return fields.pop(name, None)


def _spell(value: object) -> str:
    if value is None:
        return ""
    if (
        isinstance(value, float) and value.is_integer()
    ):  # pandas makes floats of a column of integers with a gap
        value = int(value)
    if isinstance(value, bytes):
        value = value.decode(errors="backslashreplace")
    if isinstance(value, bool | list | dict):
        value = json.dumps(value, ensure_ascii=False, default=str)
    return storable(str(value))
