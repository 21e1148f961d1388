"""Ways into and out of units, for pipelines of your own. docs/beam.md has an example."""

from collections.abc import Iterable, Iterator
from typing import Any

import apache_beam as beam

from gazetteers import files
from transforms.beam.coder import of_units
from transforms.extract.extractor import shared_extractor
from transforms.extract.fetch import fetch
from transforms.extract.settings import ExtractSettings
from transforms.extract.text import from_text
from transforms.records.analysis import Analysis
from transforms.records.document import Document
from transforms.records.unit import Unit
from transforms.resources import AnyPath, as_paths
from transforms.tables.schemas import SCHEMAS, to_tables

_UNIT_CHARACTERS = 400_000


class ExtractText(beam.PTransform):
    """From paths, local or `gs://`, to units.

    A file that cannot be read becomes a failed document.
    """

    def __init__(self, settings: ExtractSettings | None = None) -> None:
        super().__init__()
        self._settings = settings or ExtractSettings()

    def expand(self, paths: beam.PCollection) -> beam.PCollection:
        return of_units(
            paths | beam.BatchElements(16, 16) | beam.FlatMap(_from_files, self._settings)
        )


class FromText(beam.PTransform):
    """From pairs of a name and a text to units. The name becomes the document's `uri`."""

    def expand(self, pairs: beam.PCollection) -> beam.PCollection:
        return of_units(pairs | beam.BatchElements(64, 64) | beam.FlatMap(_from_texts))


class ToRows(beam.PTransform):
    """From units to the rows of one table, as dictionaries that fit `SCHEMAS[table]`."""

    def __init__(self, table: str) -> None:
        super().__init__(f"ToRows({table})")
        if table not in SCHEMAS:
            raise ValueError(f"table must be one of {', '.join(SCHEMAS)}, not {table!r}")
        self._table = table

    def expand(self, units: beam.PCollection) -> beam.PCollection:
        return units | beam.FlatMap(_to_rows, self._table)


def _from_files(paths: Iterable[AnyPath], settings: ExtractSettings) -> Iterator[Unit]:
    extractor = shared_extractor(settings)
    return _in_units(
        document
        for path in as_paths(paths)
        for document in fetch(files.absolute(path), None, extractor)
    )


def _from_texts(pairs: Iterable[tuple[str, str]]) -> Iterator[Unit]:
    return _in_units(from_text(name, text) for name, text in pairs)


def _in_units(documents: Iterable[Document]) -> Iterator[Unit]:
    analyses, characters = [], 0
    for document in documents:
        analyses.append(Analysis(document))
        characters += len(document.text)
        if characters >= _UNIT_CHARACTERS:
            yield Unit(tuple(analyses))
            analyses, characters = [], 0
    if analyses:
        yield Unit(tuple(analyses))


def _to_rows(unit: Unit, table: str) -> list[dict[str, Any]]:
    return to_tables(unit.analyses, run_id=None, model_id=None)[table].to_pylist()
