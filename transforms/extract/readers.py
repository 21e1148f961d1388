"""The one table of readers: which files can be read, and how.

Parsers are imported when they are first needed, which keeps the start short.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import BinaryIO

from transforms.extract.edgar import is_submission, read_submission
from transforms.extract.jsonl import read_jsonl
from transforms.extract.refusal import Refusal, check_text
from transforms.extract.settings import ExtractSettings
from transforms.extract.sheet import read_csv
from transforms.extract.text import decode, end_lines
from transforms.records.document import Document


@dataclass(frozen=True, slots=True)
class Source:
    """What a reader is given."""

    uri: str
    stream: BinaryIO
    settings: ExtractSettings
    before_ocr: Callable[[], None] = lambda: None


@dataclass(frozen=True, slots=True)
class Reader:
    extensions: tuple[str, ...]
    read: Callable[[Source], Iterator[Document]]
    sandboxed: bool = False  # it runs in the child process, under the limits of time and memory
    holds_rows: bool = False  # a file is many documents
    streamed: bool = False  # it reads a line at a time, so `max_bytes` limits lines and not files
    characters_per_byte: float = 1.0  # this only balances units, so it need not be close


def _pdf(source: Source) -> Iterator[Document]:
    from transforms.extract.pdf.document import read_pdf

    yield read_pdf(source.uri, source.stream.read(), source.settings, source.before_ocr)


def _text(source: Source) -> Iterator[Document]:
    data = source.stream.read()
    if data.startswith(b"%PDF-"):
        raise Refusal("unsupported", "The file is a PDF; give it a name that ends in .pdf")
    text = end_lines(decode(data, source.settings.encoding))
    check_text(text, source.settings)
    yield Document(source.uri, text=text)


def _markup(source: Source) -> Iterator[Document]:
    from transforms.extract.html import decode_html, html_to_text

    markup = end_lines(decode_html(source.stream.read(), source.settings.encoding))
    text, metadata = (
        read_submission(markup) if is_submission(markup) else (html_to_text(markup), {})
    )
    check_text(text, source.settings)
    yield Document(source.uri, text=text, metadata=metadata)


def _markdown(source: Source) -> Iterator[Document]:
    from markdown_it import MarkdownIt

    from transforms.extract.html import html_to_text

    markdown = MarkdownIt(options_update={"breaks": True}).enable(["table", "strikethrough"])
    text = html_to_text(markdown.render(decode(source.stream.read(), source.settings.encoding)))
    check_text(text, source.settings)
    yield Document(source.uri, text=text)


def _word(source: Source) -> Iterator[Document]:
    from transforms.extract.word import read_word

    yield read_word(source.uri, source.stream.read(), source.settings)


def _csv(source: Source) -> Iterator[Document]:
    return read_csv(source.uri, source.stream.read(), source.settings)


def _jsonl(source: Source) -> Iterator[Document]:
    gzipped = source.uri.lower().endswith(".gz")
    return read_jsonl(source.uri, source.stream, source.settings, gzipped=gzipped)


def _parquet(source: Source) -> Iterator[Document]:
    from transforms.extract.parquet import read_parquet

    return read_parquet(source.uri, source.stream.read(), source.settings)


def _inner_archive(source: Source) -> Iterator[Document]:
    """Any other archive has been opened on fetching, and its members are read as files."""
    raise Refusal("unsupported", "An archive inside another is not opened; unpack the outer one")


def _unknown(source: Source) -> Iterator[Document]:
    raise Refusal("unsupported", f"The file's name must end in one of {', '.join(EXTENSIONS)}")


READERS = {
    "pdf": Reader((".pdf",), _pdf, sandboxed=True, characters_per_byte=0.04),
    "text": Reader((".txt", ".text"), _text),
    "markup": Reader((".htm", ".html", ".xhtml"), _markup, sandboxed=True, characters_per_byte=0.3),
    "markdown": Reader((".md", ".markdown"), _markdown, sandboxed=True),
    "word": Reader((".docx",), _word, sandboxed=True, characters_per_byte=0.3),
    "csv": Reader((".csv", ".tsv"), _csv, sandboxed=True, holds_rows=True),
    "jsonl": Reader((".jsonl", ".ndjson"), _jsonl, holds_rows=True, streamed=True),
    "jsonl.gz": Reader(
        (".jsonl.gz", ".ndjson.gz"), _jsonl, holds_rows=True, streamed=True, characters_per_byte=4.0
    ),
    "parquet": Reader(
        (".parquet",), _parquet, sandboxed=True, holds_rows=True, characters_per_byte=3.0
    ),
    "zip": Reader((".zip",), _inner_archive, holds_rows=True),
}
UNKNOWN = Reader((), _unknown)
EXTENSIONS = [extension for reader in READERS.values() for extension in reader.extensions]


def reader_for(name: str) -> Reader:
    """The reader that a file's extension, in any letter case, calls for."""
    lowered = name.lower()
    return next(
        (reader for reader in READERS.values() if lowered.endswith(reader.extensions)), UNKNOWN
    )


def reader_for_content(name: str, data: bytes, settings: ExtractSettings) -> Reader:
    """An EDGAR submission is markup, though it is named as text."""
    reader = reader_for(name)
    if reader is READERS["text"]:
        opening = decode(data[:8000], settings.encoding, strict=False)
        return READERS["markup"] if is_submission(opening) else reader
    return reader
