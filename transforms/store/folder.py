"""An output folder: where its files lie, and which of them count.

    TABLE/PART.parquet                  a part is one file of each table, for the same documents
    _SUCCESS                            there only while the output is finished
    _ampersand/state.json               the parts of earlier runs, and the size of the latest plan
    _ampersand/plan/UNIT.json           what a unit is to read
    _ampersand/commits/UNIT.json        written last: the unit has become a part
    _ampersand/extracted/PART.parquet   the part's documents, ready to be tagged again

Any file of ours that neither the state nor a commit record vouches for is left over from a kill.
"""

import json
import re
from dataclasses import asdict

import pyarrow as pa

from gazetteers import files
from transforms.store.extracted import EXTRACTED
from transforms.store.parquet import to_bytes
from transforms.store.state import State, parse_state
from transforms.tables.schemas import SCHEMAS
from transforms.tables.table import FORMAT_VERSION

PRIVATE = "_ampersand"
STATE = f"{PRIVATE}/state.json"
MARKER = "_SUCCESS"
STORE = f"{PRIVATE}/extracted"
LINKED, WITHHELD = f"{PRIVATE}/linked", f"{PRIVATE}/withheld"  # linked.py and withheld.py
PART_SCHEMAS = {**SCHEMAS, STORE: EXTRACTED}
# A user's copy of one of our files, such as "… (1).parquet" or "….parquet.bak", is not ours.
PART_FILE = re.compile(
    r"(?P<output_id>[0-9a-f]{8})-(?:\d{8}T\d{6}Z-[0-9a-f]{4}-\d+|merged-[0-9a-f]{12})\.parquet"
)


class DamagedState(files.StorageError):
    """The state was read, and is not what we wrote."""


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
        self.write(path, to_bytes(table), durable=durable)

    def read_state(self) -> State | None:
        """None for a folder that no run has written to."""
        try:
            stored = json.loads(files.read_bytes(self.path(STATE)))
            if stored["format"] > FORMAT_VERSION:
                raise files.StorageError(
                    f"{self.root} has format {stored['format']}, "
                    "and this Ampersand knows formats up to "
                    f"{FORMAT_VERSION}; upgrade it"
                )
            return parse_state(stored)
        except (FileNotFoundError, NotADirectoryError):
            return None
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise DamagedState(
                f"{self.path(STATE)} is damaged ({error}); restore it from a copy, or run on "
                f"{self.root} with --overwrite to start afresh"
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

    def parts_in(self, table: str) -> dict[str, int]:
        """The size of each Parquet file in a table's folder, by the name of its part."""
        sizes = files.sizes(self.path(table)).items()
        return {
            name.removesuffix(".parquet"): size for name, size in sizes if name.endswith(".parquet")
        }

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
