"""A worker's two ends of a unit: read what the plan gives it, and write it as a part."""

import json
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from gazetteers import files
from transforms.extract.extractor import Extractor
from transforms.extract.fetch import fetch
from transforms.records.analysis import Analysis
from transforms.records.document import Document
from transforms.records.unit import Unit
from transforms.store.extracted import read_extracted, to_extracted
from transforms.store.folder import STORE, OutputFolder, unit_name
from transforms.tables.schemas import to_tables


@dataclass(frozen=True, slots=True)
class Run:
    """Where a run writes, and what its rows say of it."""

    output: str
    run_id: str
    model_id: str | None
    detached: bool = (
        False  # the launcher may be gone by the end, so the last worker finishes the output
    )


def read_unit(name: str, *, run: Run, extractor: Extractor) -> Iterator[Unit]:
    """The unit's documents; or nothing, if a later run has withdrawn the plan."""
    started = time.perf_counter()
    try:
        plan = json.loads(files.read_bytes(OutputFolder(run.output).plan_path(name)))
    except FileNotFoundError:
        return
    found: list[tuple[Document, str]] = []
    for uri, size, version in plan.get("files", ()):
        found += ((document, version) for document in fetch(uri, size, extractor))
    for path, rows in plan.get("stored", {}).items():
        found += read_extracted(path, rows)
    analyses = tuple(Analysis(document) for document, _ in found)
    yield Unit(
        analyses,
        name,
        tuple(version for _, version in found),
        {"extract": time.perf_counter() - started},
    )


def write_unit(unit: Unit, *, run: Run) -> dict[str, Any]:
    """Write the unit's files, under names that a retry reuses, and then its commit record, which is returned."""
    started, folder = time.perf_counter(), OutputFolder(run.output)
    tables = to_tables(unit.analyses, run_id=run.run_id, model_id=run.model_id)
    tables[STORE] = to_extracted((analysis.document for analysis in unit.analyses), unit.versions)
    if not files.exists(folder.plan_path(unit.name)):  # a cluster's worker can outlive its launcher
        return {}
    for table, rows in tables.items():
        folder.write_table(folder.part_path(table, unit.name), rows)
    record = _tally(replace(unit, seconds={**unit.seconds, "write": time.perf_counter() - started}))
    folder.write_json(folder.commit_path(unit.name), record)
    if run.detached:
        _finish_if_last(folder, run.run_id)
    return record


def _tally(unit: Unit) -> dict[str, Any]:
    documents = [analysis.document for analysis in unit.analyses]
    failed = [(document.failure, document.uri) for document in documents if document.failure]
    read = [document for document in documents if not document.failure]
    return {
        "read": len(read),
        "pages": sum(len(document.page_offsets or ()) for document in read),
        "unread_pages": sum(len(document.unread_pages) for document in read),
        "warning": next((document.warning for document in read if document.warning), None),
        "failures": Counter(failure.code for failure, _ in failed),
        "examples": {
            failure.code: f"{uri}: {failure.message}" for failure, uri in reversed(failed)
        },
        "entities": Counter(
            entity.type for analysis in unit.analyses for entity in analysis.entities
        ),
        "conjunctions": sum(len(analysis.conjunctions) for analysis in unit.analyses),
        "seconds": dict(unit.seconds),
    }


def _finish_if_last(folder: OutputFolder, run_id: str) -> None:
    state = folder.read_state()
    if state is None or state.run_id != run_id or not state.units:
        return
    # Looking for one record first spares most units a listing of them all.
    last = folder.commit_path(unit_name(state.output_id, run_id, state.units - 1))
    if files.exists(last) and len(folder.committed(state)) == state.units:
        folder.mark_finished()
        if files.is_remote(folder.root):
            files.remove(folder.lock_path)
