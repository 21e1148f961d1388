"""An output folder: where its files lie, and the record of which of them count.

    TABLE/PART.parquet                  the tables; a part is one file of each, holding the same documents
    _SUCCESS                            there only while the output is finished
    _ampersand/state.json               the parts of earlier runs, and how many units the latest run planned
    _ampersand/plan/UNIT.json           what a unit is to read
    _ampersand/commits/UNIT.json        written last: the unit has become a part
    _ampersand/extracted/PART.parquet   the part's documents, ready to be tagged again

Any file of ours that neither the state nor a commit record vouches for is left over from a kill.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from gazetteers import files
from transforms.store.extracted import EXTRACTED
from transforms.tables.schemas import SCHEMAS
from transforms.tables.table import FORMAT_VERSION

PRIVATE = "_ampersand"
STATE = f"{PRIVATE}/state.json"
MARKER = "_SUCCESS"
STORE = f"{PRIVATE}/extracted"
PART_SCHEMAS = {**SCHEMAS, STORE: EXTRACTED}
PARQUET_OPTIONS: dict[str, Any] = {"compression": "zstd"}


@dataclass(frozen=True, slots=True)
class State:
    """Written by the launcher alone, and always whole, so that each change to it is a transaction."""

    output_id: (
        str  # begins the name of every file that we write here; no other file is ever deleted
    )
    recipe: Mapping[str, Any]  # what the rows were made with, which all must share
    format: int = FORMAT_VERSION
    parts: Sequence[str] = ()
    backlog: Sequence[
        str
    ] = ()  # parts whose tables are gone, and whose documents are to be tagged again
    row_files: Mapping[str, Sequence[Any]] = field(
        default_factory=dict
    )  # by uri: version, number of rows
    run_id: str | None = None
    units: int | None = None  # planned by that run; None while there is work that has no plan


class OutputFolder:
    def __init__(self, root: str) -> None:
        self.root = files.absolute(root)

    def path(self, relative: str) -> str:
        return f"{self.root}/{relative}"

    def part_path(self, table: str, part: str) -> str:
        return self.path(f"{table}/{part}.parquet")

    def plan_path(self, unit: str, extension: str = "json") -> str:
        return self.path(f"{PRIVATE}/plan/{unit}.{extension}")

    def commit_path(self, unit: str) -> str:
        return self.path(f"{PRIVATE}/commits/{unit}.json")

    @property
    def lock_path(self) -> str:
        return self.path(f"{PRIVATE}/lock")

    @property
    def scratch(self) -> str:
        return self.path(f"{PRIVATE}/scratch")

    def write(self, path: str, data: bytes, *, durable: bool = True) -> None:
        files.write_whole(path, data, scratch=self.scratch, durable=durable)

    def write_json(self, path: str, value: object, *, durable: bool = True) -> None:
        self.write(path, json.dumps(value).encode(), durable=durable)

    def write_table(self, path: str, table: pa.Table, *, durable: bool = True) -> None:
        sink = pa.BufferOutputStream()
        pq.write_table(table, sink, **PARQUET_OPTIONS)
        self.write(path, sink.getvalue().to_pybytes(), durable=durable)

    def read_state(self) -> State | None:
        """None for a folder that no run has written to."""
        try:
            stored = json.loads(files.read_bytes(self.path(STATE)))
            if stored["format"] > FORMAT_VERSION:
                raise files.StorageError(
                    f"{self.root} has format {stored['format']}, and this Ampersand knows formats up to "
                    f"{FORMAT_VERSION}; upgrade it"
                )
            return State(**stored)
        except (FileNotFoundError, NotADirectoryError):
            return None
        except (ValueError, KeyError, TypeError) as error:
            raise files.StorageError(
                f"{self.path(STATE)} is damaged ({error}); use another folder"
            ) from error

    def write_state(self, state: State) -> None:
        self.write_json(self.path(STATE), asdict(state))

    def committed(self, state: State) -> list[str]:
        """The units of the latest run that have a commit record."""
        if state.run_id is None:
            return []
        prefix, names = (
            run_prefix(state.output_id, state.run_id),
            files.sizes(self.path(f"{PRIVATE}/commits")),
        )
        return sorted(name.removesuffix(".json") for name in names if name.startswith(prefix))

    def is_marked(self) -> bool:
        return files.exists(self.path(MARKER))

    def mark_finished(self) -> None:
        self.write(self.path(MARKER), b"")

    def mark_unfinished(self) -> None:
        """To be called before any change to the tables."""
        files.remove(self.path(MARKER))


def run_prefix(output_id: str, run_id: str) -> str:
    return f"{output_id}-{run_id}-"


def unit_name(output_id: str, run_id: str, index: int) -> str:
    return f"{run_prefix(output_id, run_id)}{index:05}"
