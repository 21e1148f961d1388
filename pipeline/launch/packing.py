"""Pack the documents that are to be done into units, and write each unit's plan."""

from dataclasses import dataclass

from gazetteers import files
from pipeline.launch.inputs import InputFile
from transforms.extract.readers import reader_for
from transforms.records.document import Document
from transforms.store.extracted import to_extracted
from transforms.store.folder import OutputFolder, unit_name
from transforms.store.ledger import Entry
from transforms.store.parsed import PER_DOCUMENT, ParsedRow
from transforms.store.units import UnitPlan, write_plan

# Work is weighed in characters of text.
_LEAST, _MOST, _MOST_ON_GPU = 60_000, 400_000, 2_000_000
_UNITS_PER_WORKER = 16  # so that the last one keeps the other workers waiting little


@dataclass(frozen=True, slots=True)
class PlannedUnit:
    name: str
    documents: int
    weight: int


def weigh(file: InputFile) -> int:
    return int(file.size * reader_for(file.uri).characters_per_byte)


def unit_weight(total: int, workers: int, *, gpu: bool) -> int:
    """Large enough to fill the model's batches; small enough to bound memory and a kill's loss."""
    return max(_LEAST, min(total // (workers * _UNITS_PER_WORKER), _MOST_ON_GPU if gpu else _MOST))


class Packer:
    """Holds one unit's rows at a time, however large their file is."""

    def __init__(
        self, folder: OutputFolder, output_id: str, run_id: str, weight: int, documents: int | None
    ) -> None:
        self._folder, self._ids = folder, (output_id, run_id)
        self._most_weight, self._most_documents = weight, documents
        self._units: list[PlannedUnit] = []
        self._plans: dict[str, UnitPlan] = {}
        self._begin()

    def add_file(self, file: InputFile, earlier: Entry | None = None) -> None:
        self._make_room(weigh(file))
        self._plan.files.append(file)
        if earlier:
            self._plan.earlier.setdefault(earlier.path, []).append(earlier.row)

    def add_stored(self, entry: Entry) -> None:
        self._make_room(entry.characters)
        self._plan.stored.setdefault(entry.path, []).append(entry.row)

    def add_row(self, row: ParsedRow) -> None:
        self._make_room(row.weight)
        if row.stored:
            path, place = row.stored
            self._plan.stored.setdefault(path, []).append(place)
        else:
            self._rows.append((row.document, row.version))

    def finish(self) -> list[PlannedUnit]:
        """The units, the heaviest first, so that a long report does not come last and run alone."""
        self._close()

        def write(name: str) -> None:
            write_plan(self._folder, name, self._plans[name])

        files.for_each(write, self._plans, at=self._folder.root)
        return sorted(self._units, key=lambda unit: -unit.weight)

    def _begin(self) -> None:
        self._plan = UnitPlan()
        self._rows: list[tuple[Document, str]] = []
        self._documents = self._weight = 0

    def _make_room(self, characters: int) -> None:
        weight = characters + PER_DOCUMENT
        if self._weight + weight > self._most_weight or self._documents == self._most_documents:
            self._close()
        self._documents += 1
        self._weight += weight

    def _close(self) -> None:
        if not self._documents:
            return
        name = unit_name(*self._ids, len(self._units))
        if self._rows:
            path = self._folder.plan_path(name, "parquet")
            self._folder.write_table(
                path, to_extracted(*zip(*self._rows, strict=True)), durable=False
            )
            self._plan.stored[path] = list(range(len(self._rows)))
        self._plans[name] = self._plan
        self._units.append(PlannedUnit(name, self._documents, self._weight))
        self._begin()
