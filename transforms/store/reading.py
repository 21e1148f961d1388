"""Read a run's output back, one part at a time, so that memory does not grow with its size."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

import pyarrow as pa
import pyarrow.compute as pc

from gazetteers import files
from transforms.store.folder import OutputFolder
from transforms.store.parquet import read_columns
from transforms.tables.schemas import SCHEMAS
from transforms.tables.table import Row


class OutputReader:
    """A column or a table that an older output lacks reads as null or empty."""

    def __init__(self, root: str) -> None:
        folder = self.folder = OutputFolder(root)
        self.finished = folder.is_marked()
        parts = folder.parts_in("documents").keys() & folder.parts_in("entities").keys()
        if state := folder.read_state():
            parts &= {*state.parts, *folder.committed(state)}  # any others are left from a kill
        elif not parts:
            raise files.StorageError(
                f"{root} is not the output of a run: it has no documents/*.parquet with entities"
            )
        self.parts = sorted(parts)

    def paths(self, table: str) -> list[str]:
        present = self.folder.parts_in(table)
        return [self.folder.part_path(table, part) for part in self.parts if part in present]

    def table(self, name: str, part: str, columns: Sequence[str]) -> pa.Table:
        path = self.folder.part_path(name, part)
        try:
            return read_columns(path, SCHEMAS[name], columns)
        except FileNotFoundError as error:
            if name not in ("documents", "entities"):
                return SCHEMAS[name].empty_table().select(columns)
            raise files.StorageError(
                f"{path} has gone; is a run writing to this folder?"
            ) from error
        except OSError as error:
            raise files.StorageError(f"Cannot read {path}: {error}") from error

    def documents(
        self,
        columns: Sequence[str],
        entity_columns: Sequence[str],
        only: Collection[str] | None = None,
    ) -> Iterator[tuple[Row, list[Row]]]:
        """Each document that did not fail and is in any `only`, with its entities in order."""
        for part in self.parts:
            ids = self.table("documents", part, ["doc_id"])["doc_id"].to_pylist()
            wanted = [doc_id for doc_id in ids if only is None or doc_id in only]
            if not wanted:
                continue
            documents = self.table("documents", part, ["doc_id", "status", *columns])
            entities = self.table("entities", part, ["doc_id", "entity_id", *entity_columns])
            is_wanted = pc.field("doc_id").isin(wanted) & (pc.field("status") == "ok")
            for batch in documents.filter(is_wanted).to_batches(200):
                mentions = entities.filter(pc.field("doc_id").isin(batch["doc_id"]))
                own = defaultdict(list)
                for row in mentions.sort_by("entity_id").to_pylist():
                    own[row["doc_id"]].append(row)
                yield from ((document, own[document["doc_id"]]) for document in batch.to_pylist())


def file_name(uri: str) -> str:
    return uri.replace("\\", "/").rpartition("/")[2]
