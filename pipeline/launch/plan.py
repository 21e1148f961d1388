"""Decide which documents a run must do, and make the output ready for them."""

import json
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from hashlib import sha256

from pipeline.launch.inputs import InputFile, Inputs
from pipeline.launch.job import Job
from pipeline.launch.packing import Packer, PlannedUnit, unit_weight, weigh
from transforms.extract.extractor import Extractor
from transforms.extract.fetch import fetch
from transforms.records.document import Document
from transforms.store.folder import OutputFolder, State
from transforms.store.ledger import Entry, read_ledger
from transforms.store.tidy import rewrite
from transforms.tables.table import printable


@dataclass(frozen=True, slots=True)
class Plan:
    state: State
    units: list[PlannedUnit]
    done: int  # documents of the inputs that an earlier run finished
    done_failed: int  # those of them that failed
    replaced: int


def make_plan(
    job: Job,
    state: State,
    inputs: Inputs,
    *,
    retry_failed: bool,
    workers: int,
    unit_documents: int | None,
) -> Plan:
    """Plan what is new or changed, drop the rows that it replaces, and record the plan in the state."""
    folder = OutputFolder(job.run.output)
    backlog = read_ledger(folder, state.backlog)
    sources = [_read_output(OutputFolder(root), inputs.notes) for root in inputs.outputs]
    total = sum(map(weigh, inputs.files))
    total += sum(entry.characters for ledger in (backlog, *sources) for entry in ledger.values())
    weight = unit_weight(total, workers, gpu=bool(job.resources and job.resources.device == "cuda"))
    packer = Packer(folder, state.output_id, job.run.run_id, weight, unit_documents)
    chooser = _Chooser(read_ledger(folder, state.parts), backlog, packer, retry_failed)

    row_files = dict(state.row_files)
    with Extractor(job.extraction) as extractor:
        for file in inputs.files:
            if not file.holds_rows:
                chooser.offer_file(file)
            elif not chooser.has_all_rows(file, row_files.get(file.uri)):
                row_files[file.uri] = chooser.offer_rows(file, extractor)
    for source in sources:
        chooser.offer_stored(source)

    state = rewrite(folder, state, chooser.stale)
    if state.backlog:  # read again, as its rows may have moved
        for doc_id, entry in read_ledger(folder, state.backlog).items():
            if doc_id not in chooser.finished:
                packer.add_stored(entry)
    units = packer.finish()
    planned = replace(
        state, row_files=row_files, run_id=job.run.run_id if units else None, units=len(units)
    )
    if units:
        folder.mark_unfinished()
    if planned != state:
        folder.write_state(planned)
    return Plan(planned, units, chooser.done, chooser.done_failed, len(chooser.stale))


def _read_output(source: OutputFolder, notes: list[str]) -> dict[str, Entry]:
    state = source.read_state()
    if not source.is_marked():
        notes.append(f"{source.root} is unfinished; run this again when it is, to tag the rest")
    return read_ledger(source, [*state.parts, *source.committed(state)]) if state else {}


class _Chooser:
    """Compares each document with what the output holds, and hands the packer those that are to be done."""

    def __init__(
        self,
        finished: Mapping[str, Entry],
        backlog: Mapping[str, Entry],
        packer: Packer,
        retry_failed: bool,
    ) -> None:
        self.finished, self._known = finished, {**backlog, **finished}
        self._packer, self._retry_failed = packer, retry_failed
        self._by_uri: dict[str, list[str]] = defaultdict(list)
        for doc_id, entry in self._known.items():
            self._by_uri[entry.uri].append(doc_id)
        self._seen: set[str] = set()
        self.stale: set[str] = set()
        self.done = self.done_failed = 0

    def offer_file(self, file: InputFile) -> None:
        if self._wants(Document(file.uri).doc_id, file.version):
            self._packer.add_file(file)

    def offer_stored(self, ledger: Mapping[str, Entry]) -> None:
        for doc_id, entry in ledger.items():
            known = self._known.get(doc_id)
            if self._wants(
                doc_id, entry.version, improved=known is not None and entry.unread < known.unread
            ):
                self._packer.add_stored(entry)

    def has_all_rows(self, file: InputFile, recorded: object) -> bool:
        """Whether a file of rows is unchanged and finished, so that it need not be opened."""
        doc_ids = self._by_uri.get(printable(file.uri), [])
        if recorded != [file.version, len(doc_ids)] or any(
            self._to_retry(self._known[doc_id]) for doc_id in doc_ids
        ):
            return False
        for doc_id in doc_ids:
            self._wants(doc_id, self._known[doc_id].version)
        return True

    def offer_rows(self, file: InputFile, extractor: Extractor) -> list[object]:
        """Rows are compared by their contents, so a file that has grown costs only its new rows."""
        count, readable = 0, True
        for document in fetch(file.uri, file.size, extractor):
            count += 1
            readable = readable and not (document.failure and document.failure.code == "unreadable")
            content = [document.sha256, sorted(document.metadata.items()), repr(document.failure)]
            version = sha256(json.dumps(content).encode()).hexdigest()[:16]
            if self._wants(document.doc_id, version):
                self._packer.add_row(document, version)
        if not readable:  # which says nothing of the rows that it held
            return []
        self.stale.update(
            doc_id
            for doc_id in self._by_uri.get(printable(file.uri), ())
            if doc_id not in self._seen
        )
        return [file.version, count]

    def _to_retry(self, entry: Entry) -> bool:
        return self._retry_failed and (entry.failed or entry.unread > 0)

    def _wants(self, doc_id: str, version: str, *, improved: bool = False) -> bool:
        if doc_id in self._seen:
            return False
        self._seen.add(doc_id)
        entry = self._known.get(doc_id)
        if entry is None:
            return True
        if entry.version != version or improved or self._to_retry(entry):
            self.stale.add(doc_id)
            return True
        if doc_id in self.finished:
            self.done += 1
            self.done_failed += entry.failed
        return False
