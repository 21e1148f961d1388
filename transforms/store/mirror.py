"""A local copy of an output in a bucket, for DuckDB, which opens each file again for each query."""

import copy
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryDirectory

from gazetteers import files
from transforms.store.folder import LINKED, WITHHELD, OutputFolder
from transforms.store.reading import OutputReader
from transforms.tables.parties import LINKED_SCHEMAS
from transforms.tables.schemas import SCHEMAS


@contextmanager
def mirrored(reader: OutputReader) -> Iterator[OutputReader]:
    """A reader of local files: this one, or one of a copy of its tables and what linking keeps."""
    root = reader.folder.root
    if not files.is_remote(root):
        yield reader
        return
    paths = [path for table in SCHEMAS for path in reader.paths(table)]
    for folder in map(reader.folder.path, (*LINKED_SCHEMAS, LINKED, WITHHELD)):
        paths += [f"{folder}/{name}" for name in files.sizes(folder)]
    with TemporaryDirectory(prefix="ampersand-") as scratch:

        def fetch(path: str) -> None:
            with files.create(scratch + path.removeprefix(root)) as target:
                target.write(files.read_bytes(path))

        files.for_each(fetch, paths, at=root)
        local = copy.copy(reader)
        local.folder = OutputFolder(scratch)
        yield local
