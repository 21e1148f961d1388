"""Save an answer as a workbook, CSV or Parquet. The file is touched only once it is whole."""

import csv
import shutil
from collections.abc import Sequence
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import Any

import pyarrow.parquet as pq
from duckdb import DuckDBPyRelation

from gazetteers import files
from pipeline.query.cells import python_rows
from pipeline.query.workbook import write_workbook
from transforms.store.folder import PRIVATE, OutputFolder
from transforms.tables.parties import LINKED_SCHEMAS
from transforms.tables.schemas import SCHEMAS

_ENDINGS = (".xlsx", ".csv", ".parquet")
_OPENS_A_FORMULA = ("=", "+", "-", "@")


def check_target(path: str, output: OutputFolder) -> None:
    """Raises ValueError if an answer cannot go there."""
    if PurePosixPath(path).suffix.lower() not in _ENDINGS:
        raise ValueError(f"--output must end in {', '.join(_ENDINGS)}, not {path!r}")
    tables = tuple(f"{output.path(table)}/" for table in (*SCHEMAS, *LINKED_SCHEMAS, PRIVATE))
    if files.absolute(path).startswith(tables):
        raise ValueError(
            f"--output {path} lies among the output's own tables; choose another place"
        )


def save(rows: DuckDBPyRelation, path: str, title: str, notes: Sequence[str]) -> int:
    """Gives the number of rows."""
    ending = PurePosixPath(path).suffix.lower()
    with TemporaryDirectory() as scratch:
        draft = Path(scratch, f"answer{ending}")
        if ending == ".xlsx":
            count = write_workbook(rows, draft, title, notes)
        elif ending == ".csv":
            count = _write_csv(rows, draft)
        else:
            rows.to_parquet(str(draft), compression="zstd")
            count = pq.read_metadata(draft).num_rows
        with draft.open("rb") as source, files.create(path) as target:
            shutil.copyfileobj(source, target)
    return count


def _write_csv(rows: DuckDBPyRelation, path: Path) -> int:
    """With a byte order mark, by which Excel knows that it is UTF-8."""
    count = 0
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(map(_inert, rows.columns))
        for row in python_rows(rows):
            writer.writerow(map(_inert, row))
            count += 1
    return count


def _inert(cell: Any) -> Any:
    """A spreadsheet would run text that begins as a formula does."""
    is_formula = isinstance(cell, str) and cell.lstrip().startswith(_OPENS_A_FORMULA)
    return f"'{cell}" if is_formula else cell
