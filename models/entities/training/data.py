"""Labelled text: JSON Lines with character offsets or tokens, and CoNLL columns."""

import json
import zlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import accumulate, dropwhile
from typing import Any

from gazetteers import files
from models.crf.labels import Span
from models.entities.training.conll import read_columns


@dataclass(frozen=True, slots=True)
class Example:
    """A labelled text. One that was given as tokens is those tokens with a space between them."""

    line: int
    text: str
    spans: tuple[Span, ...]  # in characters
    tokens: tuple[str, ...] | None = None
    id: str = ""
    # For an excerpt, what its whole document says about its words.
    elsewhere: Mapping[str, int] | None = field(default=None, repr=False, compare=False)


def read_examples(path: str) -> list[Example]:
    """Read a file, which may be gzipped. A malformed line is a ValueError that names it."""
    try:
        with files.open_text(path) as file:
            lines = list(dropwhile(lambda numbered: not numbered[1].strip(), enumerate(file, 1)))
        if _is_json(path, lines):
            examples = list(_read_json_lines(lines))
        else:
            examples = [_from_tokens(*sentence) for sentence in read_columns(lines)]
        _check_types(examples)
    except UnicodeDecodeError as error:
        raise ValueError(f"{path} is not UTF-8 text; save it as UTF-8") from error
    except (OSError, EOFError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or error
        raise ValueError(f"{path} cannot be read: {cause}") from error
    except ValueError as error:
        raise ValueError(f"{path}, {error}") from error
    if not examples:
        raise ValueError(f"{path} holds no examples")
    return examples


def _is_json(path: str, lines: list[tuple[int, str]]) -> bool:
    name = path.rsplit("/", 1)[-1]
    first_line = lines[0][1] if lines else ""
    return ".json" in name.lower() or first_line.lstrip().startswith('{"')


def _check_types(examples: Iterable[Example]) -> None:
    spellings: dict[str, str] = {}
    for example in examples:
        for span in example.spans:
            if (first := spellings.setdefault(span.type.casefold(), span.type)) != span.type:
                raise ValueError(
                    f"line {example.line}: the type {span.type!r} was spelled {first!r} before"
                )


def _read_json_lines(lines: Iterable[tuple[int, str]]) -> Iterator[Example]:
    for number, line in lines:
        if line.strip():
            try:
                yield _from_record(number, json.loads(line))
            except json.JSONDecodeError as error:
                raise ValueError(
                    f"line {number}: not one JSON object a line ({error.msg})"
                ) from error
            except ValueError as error:
                raise ValueError(f"line {number}: {error}") from error


def _from_record(line: int, record: Any) -> Example:
    if not isinstance(record, dict) or not isinstance(record.get("entities"), list):
        raise ValueError('expected an object with a list "entities", which may be empty')
    tokens, text, entities = record.get("tokens"), record.get("text"), record["entities"]
    # With both, entities written as lists count tokens, and those as objects count characters.
    as_lists = all(isinstance(entity, list) for entity in entities)
    if tokens is not None and (text is None or as_lists):
        if not _is_token_list(tokens):
            raise ValueError('"tokens" must be a list of strings, none of them empty')
        in_tokens = [_span(entity, len(tokens), "tokens") for entity in entities]
        return _from_tokens(line, tokens, in_tokens)
    if not isinstance(text, str):
        raise ValueError('expected "text" or "tokens"')
    spans = tuple(_span(entity, len(text), "characters") for entity in entities)
    return Example(line, text, spans, id=str(record.get("file") or record.get("id") or ""))


def _is_token_list(tokens: Any) -> bool:
    return isinstance(tokens, list) and all(isinstance(token, str) and token for token in tokens)


def _span(entity: Any, size: int, unit: str) -> Span:
    values = [entity.get(key) for key in Span._fields] if isinstance(entity, dict) else entity
    match values:
        case [int(start) | float(start), int(end) | float(end), str(kind)] if (
            kind.strip() and start % 1 == 0 and end % 1 == 0
        ):
            if not 0 <= start < end <= size:
                raise ValueError(
                    f"the span {start} to {end} is empty or outside the line's {size} {unit}"
                )
            return Span(int(start), int(end), kind.strip())
    raise ValueError(
        f"{json.dumps(entity)[:80]} is not an entity: expected a start, an end and a type"
    )


def _from_tokens(line: int, tokens: list[str], spans: Iterable[Span]) -> Example:
    starts = [0, *accumulate(len(token) + 1 for token in tokens)]
    in_characters = tuple(Span(starts[start], starts[end] - 1, kind) for start, end, kind in spans)
    return Example(line, " ".join(tokens), in_characters, tuple(tokens))
