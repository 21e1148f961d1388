"""Write a run's entities in the training format, to be corrected and trained on."""

import argparse
import gzip
import json
import shutil
import sys
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from fnmatch import fnmatch
from tempfile import TemporaryFile

from gazetteers import files
from gazetteers.tokens import tidy
from pipeline.console import complain, say
from transforms.store.reading import OutputReader, file_name
from transforms.tables.table import Row


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="python -m pipeline.export", description=__doc__, allow_abbrev=False
    )
    parser.add_argument("run_output", metavar="OUTPUT_DIR", help="the --output of a run")
    parser.add_argument(
        "--output", required=True, metavar="FILE", help="a .jsonl or .jsonl.gz file, local or gs://"
    )
    parser.add_argument(
        "--match", default="*", metavar="GLOB", help="only the documents whose file name or id fits"
    )
    parser.add_argument(
        "--overwrite", action="store_true", help="replace FILE, and any corrections in it"
    )
    arguments = parser.parse_args(argv)
    if not arguments.output.lower().endswith((".jsonl", ".jsonl.gz")):
        parser.error(f"--output must end in .jsonl or .jsonl.gz, not {arguments.output!r}")
    if files.exists(arguments.output) and not arguments.overwrite:
        parser.error(
            f"{arguments.output} exists and may hold corrections; pass --overwrite to replace it"
        )
    try:
        reader = OutputReader(arguments.run_output)
    except files.StorageError as error:
        parser.error(str(error))
    if not reader.finished:
        complain(
            f"{arguments.run_output} is unfinished; exporting the documents that it has so far."
        )
    try:
        count = _write(records(reader, arguments.match), arguments.output)
    except (files.StorageError, OSError) as error:
        complain(f"Cannot export: {error}")
        return 1
    if not count:
        parser.error(
            f"{arguments.run_output} has no text in a document that fits {arguments.match!r}"
        )
    say(f"Wrote {count:,} records to {arguments.output}")
    return 0


def records(reader: OutputReader, match: str = "*") -> Iterator[Row]:
    """A record for each page with text, or for each document without pages."""
    used: set[str] = set()
    columns = ["uri", "record_id", "text", "page_offsets"]
    entity_columns = ["start_char", "end_char", "type", "text", "name"]
    for document, entities in reader.documents(columns, entity_columns):
        file, record_id = file_name(document["uri"]), document["record_id"]
        if not (fnmatch(file, match) or (record_id is not None and fnmatch(record_id, match))):
            continue
        name = file.rpartition(".")[0] if record_id is None else record_id
        name = f"{name}_{document['doc_id']}" if name in used else name
        used.add(name)
        for page, text, spans in _pages(document, entities):
            yield {
                "id": f"{name}:p{page}" if page else name,
                "file": file if record_id is None else None,
                "page": page,
                "whole_page": True,
                "text": text,
                "entities": spans,
            }


def _pages(document: Row, entities: list[Row]) -> Iterator[tuple[int | None, str, list[Row]]]:
    text, starts = document["text"], document["page_offsets"] or [0]
    ends = [*starts[1:], len(text)]
    spans: list[list[Row]] = [[] for _ in starts]
    for entity in entities:
        index = bisect_right(starts, entity["start_char"]) - 1
        if entity["end_char"] <= ends[index]:  # a page's record cannot hold a span that leaves it
            span = {
                "start": entity["start_char"] - starts[index],
                "end": entity["end_char"] - starts[index],
            }
            completed = {"name": entity["name"]} if entity["name"] != tidy(entity["text"]) else {}
            spans[index].append({**span, "type": entity["type"], **completed})
    for index, (start, end) in enumerate(zip(starts, ends, strict=True)):
        if text[start:end].strip():
            yield index + 1 if document["page_offsets"] else None, text[start:end], spans[index]


def _write(rows: Iterator[Row], path: str) -> int:
    """The file is touched only once every record is ready."""
    with TemporaryFile() as draft:
        count = 0
        for count, row in enumerate(rows, 1):  # noqa: B007
            line = json.dumps(row, ensure_ascii=False)
            for separator in "\x85\u2028\u2029":  # editors, and str.splitlines, end a line at these
                line = line.replace(separator, f"\\u{ord(separator):04x}")
            draft.write(f"{line}\n".encode())
        if count:
            draft.seek(0)
            with (
                files.create(path) as stream,
                gzip.open(stream, "wb") if path.lower().endswith(".gz") else stream as target,
            ):
                shutil.copyfileobj(draft, target)
    return count


if __name__ == "__main__":
    sys.exit(main())
