"""The two ends of Ampersand's own job, which reads a plan and writes an output folder."""

from collections.abc import Iterator

import apache_beam as beam
from apache_beam.metrics import Metrics

from transforms.beam.coder import of_units
from transforms.extract.extractor import shared_extractor
from transforms.extract.settings import ExtractSettings
from transforms.records.unit import Unit
from transforms.store.units import Run, read_unit, write_unit


class ReadUnits(beam.PTransform):
    """From the names of planned units to units of extracted documents."""

    def __init__(self, run: Run, settings: ExtractSettings) -> None:
        super().__init__()
        self._run, self._settings = run, settings

    def expand(self, names: beam.PCollection) -> beam.PCollection:
        return of_units(names | "extract" >> beam.FlatMap(_read, self._run, self._settings))


class WriteUnits(beam.PTransform):
    """Writes each unit's Parquet files and commit record, and gives its name."""

    def __init__(self, run: Run) -> None:
        super().__init__()
        self._run = run

    def expand(self, units: beam.PCollection) -> beam.PCollection:
        return units | "write" >> beam.Map(_write, self._run)


def _read(name: str, run: Run, settings: ExtractSettings) -> Iterator[Unit]:
    return read_unit(name, run=run, extractor=shared_extractor(settings))


def _write(unit: Unit, run: Run) -> str:
    tally = write_unit(unit, run=run)
    Metrics.counter("ampersand", "documents_read").inc(tally.counts["read"])
    Metrics.counter("ampersand", "documents_failed").inc(tally.failures.total())
    Metrics.counter("ampersand", "entities").inc(tally.entities.total())
    return unit.name
