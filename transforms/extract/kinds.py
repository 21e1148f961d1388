"""Which files can be read, by their names."""

from typing import Literal

Kind = Literal["pdf", "text", "html", "jsonl", "jsonl.gz", "parquet"]

EXTENSIONS: dict[str, Kind] = {
    ".pdf": "pdf",
    ".txt": "text",
    ".text": "text",
    ".htm": "html",
    ".html": "html",
    ".xhtml": "html",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".jsonl.gz": "jsonl.gz",
    ".ndjson.gz": "jsonl.gz",
    ".parquet": "parquet",
}


def kind_of(name: str) -> Kind | None:
    """The format that a file's extension, in any letter case, stands for."""
    lowered = name.lower()
    return next((kind for extension, kind in EXTENSIONS.items() if lowered.endswith(extension)), None)


def is_readable(name: str) -> bool:
    return kind_of(name) is not None


def is_streamed(name: str) -> bool:
    """Whether the file is read a line at a time, so that `max_bytes` limits its lines and not its size."""
    return kind_of(name) in ("jsonl", "jsonl.gz")
