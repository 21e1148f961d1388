"""Read a run's output back, one part at a time, so that memory does not grow with its size."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from gazetteers import files
from transforms.store.folder import OutputFolder
from transforms.tables.schemas import SCHEMAS
from transforms.tables.table import FORMAT_KEY, FORMAT_VERSION, Row


class OutputReader:
    """An output folder. A column or a table that an older output lacks reads as null or empty."""

    def __init__(self, root: str) -> None:
        self._folder = OutputFolder(root)
        self.finished = self._folder.is_marked()
        self.parts = sorted(self._listed("documents") & self._listed("entities"))
        if (
            state := self._folder.read_state()
        ):  # files that it does not vouch for are left over from a kill
            vouched = {*state.parts, *self._folder.committed(state)}
            self.parts = [part for part in self.parts if part in vouched]
        elif not self.parts:
            raise files.StorageError(
                f"{root} is not the output of a run: it has no documents/*.parquet with entities"
            )

    def table(self, name: str, part: str, columns: Sequence[str]) -> pa.Table:
        path, schema = (
            self._folder.part_path(name, part),
            pa.schema(map(SCHEMAS[name].field, columns)),
        )
        try:
            with files.open_file(path) as stream:
                file = pq.ParquetFile(stream)
                if (
                    int((file.schema_arrow.metadata or {}).get(FORMAT_KEY.encode(), 0))
                    > FORMAT_VERSION
                ):
                    raise files.StorageError(
                        f"{path} was written by a newer Ampersand; upgrade this one"
                    )
                stored = file.read(
                    [column for column in columns if column in file.schema_arrow.names]
                )
        except FileNotFoundError as error:
            if name in ("documents", "entities"):
                raise files.StorageError(
                    f"{path} has gone; is a run writing to this folder?"
                ) from error
            return schema.empty_table()
        except (pa.ArrowException, OSError) as error:
            raise files.StorageError(f"Cannot read {path}: {error}") from error
        present = stored.column_names
        return pa.table(
            [
                stored[f.name] if f.name in present else pa.nulls(len(stored), f.type)
                for f in schema
            ],
            columns,
        )

    def documents(
        self,
        columns: Sequence[str],
        entity_columns: Sequence[str],
        only: Collection[str] | None = None,
    ) -> Iterator[tuple[Row, list[Row]]]:
        """Each document that did not fail, or each whose id is in `only`, with its entities in reading order."""
        for part in self.parts:
            ids = self.table("documents", part, ["doc_id"])["doc_id"].to_pylist()
            wanted = pa.array(
                [doc_id for doc_id in ids if only is None or doc_id in only], pa.string()
            )
            if not len(wanted):
                continue
            documents = self.table("documents", part, ["doc_id", "status", *columns])
            entities = self.table("entities", part, ["doc_id", "entity_id", *entity_columns])
            is_wanted = pc.field("doc_id").isin(wanted)
            for batch in documents.filter(is_wanted & (pc.field("status") == "ok")).to_batches(200):
                own = defaultdict(list)
                for row in (
                    entities.filter(pc.field("doc_id").isin(batch["doc_id"]))
                    .sort_by("entity_id")
                    .to_pylist()
                ):
                    own[row["doc_id"]].append(row)
                yield from ((document, own[document["doc_id"]]) for document in batch.to_pylist())

    def _listed(self, table: str) -> set[str]:
        names = files.sizes(self._folder.path(table))
        return {name.removesuffix(".parquet") for name in names if name.endswith(".parquet")}


def file_name(uri: str) -> str:
    return uri.replace("\\", "/").rpartition("/")[2]
