"""The words that state a row: the SQL function `sentence_of`."""

import re
from functools import partial

import pyarrow as pa
from duckdb.func import ARROW

from transforms.store.database import Database
from transforms.store.texts import Texts

_WITHIN, _LABEL_WITHIN = 300, 80  # characters
# A mention has no stored sentence, so that runs between the nearest clear ends: a stop after a word
# that is no abbreviation, a blank line, or a cell's edge.
_STOP = r"(?:[a-z\d,]{4}|\b[a-z]{2,3}|[)%])[.!?][\"”]?"
_BREAK = r"\n\s*\n|[\f\t]"
_UP_TO_LAST_END = re.compile(rf".*(?:{_STOP}\s|{_BREAK})\s*", re.DOTALL)
_NEXT_END = re.compile(rf"(?:^[.!?]|{_STOP})(?=\s+[^a-z\s]|\s*\Z)|(?=[ \r]*(?:{_BREAK}))")
_PART_OF_A_WORD = re.compile(r"\S*\s*")
_LABEL = re.compile(r"(?<![^\n\f\t])[^\n\f\t]*\s*\Z")


def sentence_around(text: str, start: int, end: int) -> tuple[int, int]:
    """In whole words, and at most 300 characters each way."""
    first = max(0, start - _WITHIN)
    opening = _UP_TO_LAST_END.match(text, first, start)
    if opening is None and first:
        opening = _PART_OF_A_WORD.match(text, first, start)
    after = text[end : end + _WITHIN]
    if closing := _NEXT_END.search(after):
        length = closing.end()
    else:
        length = len(after) if end + _WITHIN >= len(text) else max(0, after.rfind(" "))
    return opening.end() if opening else 0, end + length


def with_label(text: str, start: int, end: int) -> tuple[int, int]:
    """A form's figure means little without the label before it."""
    label = _LABEL.search(text, max(0, start - _LABEL_WITHIN), start)
    return label.start() if label else start, end


_WIDENED = {"mentions": sentence_around, "trades": with_label}


def add_sentence_of(database: Database, texts: Texts) -> None:
    """`sentence_of(question, doc_id, start_char, end_char)`"""

    def sentence_of(
        question: pa.Array, doc_id: pa.Array, start: pa.Array, end: pa.Array
    ) -> pa.Array:
        columns = (own.to_pylist() for own in (question, doc_id, start, end))
        return pa.array(map(partial(_sentence, texts), *columns), pa.string())

    database.create_function("sentence_of", sentence_of, [str, str, int, int], str, type=ARROW)


def _sentence(texts: Texts, question: str, doc_id: str, start: int, end: int) -> str:
    text = texts.of(doc_id)
    if widen := _WIDENED.get(question):
        start, end = widen(text, start, end)
    return " ".join(text[start:end].split())
