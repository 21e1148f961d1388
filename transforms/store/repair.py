"""Find the files of an output that were cut short or deleted, and save what can be saved."""

from gazetteers import files
from transforms.records.document import Document
from transforms.store.extracted import EXTRACTED, to_document, to_extracted
from transforms.store.folder import PART_SCHEMAS, STORE, OutputFolder
from transforms.store.parquet import DamagedFile, conform, opened, row_groups
from transforms.store.state import State
from transforms.tables.documents import DOCUMENTS, given_fields
from transforms.tables.table import Row


def repair(folder: OutputFolder, state: State) -> list[str]:
    """Remove each damaged file, so that settling has its documents done again. Gives their paths.

    Where stored text is lost, the documents table stands in for it: the input may have gone.
    """
    parts = {*state.parts, *folder.committed(state)}
    # An upload is whole or absent, so the many files that a job has just written need no look.
    checked = {*(state.parts if files.is_remote(folder.root) else parts), *state.backlog}
    listings = files.for_each(folder.parts_in, PART_SCHEMAS, at=folder.root)
    paths = [
        folder.part_path(table, part)
        for table, present in zip(PART_SCHEMAS, listings, strict=True)
        for part in sorted(present.keys() & checked)
    ]
    verdicts = files.for_each(_is_damaged, paths, at=folder.root)
    damaged = [path for path, is_damaged in zip(paths, verdicts, strict=True) if is_damaged]
    for path in damaged:
        folder.mark_unfinished()
        files.remove(path)
    without_text = parts - folder.parts_in(STORE).keys()
    for part in without_text & folder.parts_in(DOCUMENTS.name).keys():
        _restore_text(folder, part)
    return damaged


def _is_damaged(path: str) -> bool:
    """Only its footer is read, which a file that was cut short has lost."""
    try:
        with opened(path):
            return False
    except DamagedFile:
        return True


def _restore_text(folder: OutputFolder, part: str) -> None:
    """It has no word boxes, and no version, so any input that is still there is read again."""
    documents = [
        _document(row)
        for rows in row_groups(folder.part_path(DOCUMENTS.name, part))
        for row in conform(rows, DOCUMENTS.schema).to_pylist()
    ]
    folder.write_table(
        folder.part_path(STORE, part), to_extracted(documents, [""] * len(documents))
    )


def _document(row: Row) -> Document:
    """The two tables name their shared columns alike. The input may have given the header."""
    return to_document(dict.fromkeys(EXTRACTED.names) | row | {"metadata": given_fields(row)})
