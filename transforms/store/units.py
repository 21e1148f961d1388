"""A unit's plan, and a worker's two ends of it: read what it names, and write that as a part."""

import json
import random
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace

from gazetteers import files
from transforms.extract.extractor import Extractor
from transforms.extract.fetch import GONE, Fetcher
from transforms.records.analysis import Analysis
from transforms.records.document import Document
from transforms.records.unit import Unit
from transforms.store.commits import Tally, write_commit
from transforms.store.extracted import read_extracted, to_extracted
from transforms.store.folder import STORE, OutputFolder, unit_name
from transforms.store.parsed import write_parsed
from transforms.tables.schemas import to_tables

_NOT_READ_TO_ITS_END = ("unreadable", "too_large", "timeout", "internal")
_RECORDS_SOUGHT = 64
_KEPT = "These rows are from an earlier reading of the file, since the latest failed."


@dataclass(frozen=True, slots=True)
class Run:
    """Where a run writes, and what its rows say of it."""

    output: str
    run_id: str
    model_id: str | None
    # The launcher may be gone by the end, so the last worker finishes the output.
    detached: bool = False


@dataclass(slots=True)
class UnitPlan:
    files: list[tuple[str, int, str]] = field(default_factory=list)  # each uri, size and version
    stored: dict[str, list[int]] = field(default_factory=dict)  # by file of stored text, its rows
    earlier: dict[str, list[int]] = field(default_factory=dict)  # likewise, what `files` replace
    to_parse: tuple[str, int] | None = None  # in place of all that, a file of rows and its size


def write_plan(folder: OutputFolder, name: str, plan: UnitPlan) -> None:
    folder.write_json(folder.plan_path(name), asdict(plan), durable=False)


def read_unit(name: str, *, run: Run, extractor: Extractor) -> Iterator[Unit]:
    """The unit's documents; or nothing, if it is done, withdrawn by a later run, or only parses."""
    started, folder = time.perf_counter(), OutputFolder(run.output)
    if files.exists(folder.commit_path(name)):  # a runner tries all the units of a bundle again
        if run.detached:
            _finish_if_last(folder, run.run_id)
        return
    try:
        plan = UnitPlan(**json.loads(files.read_bytes(folder.plan_path(name))))
    except FileNotFoundError:
        return
    if plan.to_parse:
        with Fetcher(extractor) as fetcher:
            write_parsed(folder, name, fetcher.documents(*plan.to_parse))
        return
    earlier = {document.doc_id: document for document, _ in _read_stored(plan.earlier)}
    found: list[tuple[Document, str]] = []
    with Fetcher(extractor) as fetcher:
        for uri, size, version in plan.files:
            [read] = fetcher.documents(uri, size)
            # Should a file that has gone since it was planned come back, it will count as changed.
            has_gone = read.failure == GONE
            document = _succeeding(earlier.get(read.doc_id), read)
            found.append((document, "" if has_gone else version))
    found += _read_stored(plan.stored)
    analyses = tuple(Analysis(document) for document, _ in found)
    versions = tuple(version for _, version in found)
    yield Unit(analyses, name, versions, {"extract": time.perf_counter() - started})


def write_unit(unit: Unit, *, run: Run) -> Tally:
    """Write the unit's files, under names that a retry reuses, and then its commit record."""
    started, folder = time.perf_counter(), OutputFolder(run.output)
    tables = to_tables(unit.analyses, run_id=run.run_id, model_id=run.model_id)
    tables[STORE] = to_extracted((analysis.document for analysis in unit.analyses), unit.versions)
    if not files.exists(folder.plan_path(unit.name)):  # a cluster's worker can outlive its launcher
        return Tally()
    for table, rows in tables.items():
        folder.write_table(folder.part_path(table, unit.name), rows)
    seconds = {**unit.seconds, "write": time.perf_counter() - started}
    tally = Tally.of(replace(unit, seconds=seconds))
    write_commit(folder, unit.name, tally)
    if run.detached:
        _finish_if_last(folder, run.run_id)
    return tally


def _read_stored(rows: Mapping[str, Sequence[int]]) -> Iterator[tuple[Document, str]]:
    for path in rows:
        yield from read_extracted(path, rows[path])


def _succeeding(earlier: Document | None, new: Document) -> Document:
    """A file that was not read to its end proves nothing against what it held before."""
    if earlier is None:
        return new
    if earlier.failure or not new.failure or new.failure.code not in _NOT_READ_TO_ITS_END:
        return replace(new, given=earlier.given)
    own_warning = (earlier.warning or "").partition(_KEPT)[0].strip()
    return replace(earlier, warning=f"{own_warning} {_KEPT} {new.failure.message}".strip())


def _finish_if_last(folder: OutputFolder, run_id: str) -> None:
    state = folder.read_state()
    if state is None or state.run_id != run_id or not state.units:
        return
    # Units end in any order. Seeking a few records, up to the first that is missing, spares all but
    # the last few units a listing of them all.
    sample = random.sample(range(state.units), min(state.units, _RECORDS_SOUGHT))
    records = (folder.commit_path(unit_name(state.output_id, run_id, index)) for index in sample)
    if all(map(files.exists, records)) and len(folder.committed(state)) == state.units:
        folder.mark_finished()
        if files.is_remote(folder.root):
            files.remove(folder.lock_path)
