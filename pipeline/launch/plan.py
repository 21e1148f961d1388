"""Decide which documents a run must do, and make the output ready for them."""

from dataclasses import dataclass, replace

from pipeline.launch.choosing import Chooser
from pipeline.launch.given import with_changed_lines
from pipeline.launch.inputs import InputFile, Inputs
from pipeline.launch.job import Job
from pipeline.launch.moves import find_moves
from pipeline.launch.packing import Packer, PlannedUnit, unit_weight, weigh
from pipeline.launch.parsing import RowParser
from pipeline.launch.runners.base import Runner
from transforms.extract.archive import archive_of
from transforms.extract.extractor import Extractor
from transforms.extract.fetch import Fetcher
from transforms.resources import shared_toolkit
from transforms.store.folder import OutputFolder
from transforms.store.ledger import ALL_READ, Ledger, read_ledger
from transforms.store.lock import Lock
from transforms.store.state import State
from transforms.store.tidy import move, rewrite
from transforms.tables.table import printable


@dataclass(frozen=True, slots=True)
class Plan:
    state: State
    units: list[PlannedUnit]
    done: int  # documents of the inputs that an earlier run finished
    done_failed: int  # those of them that failed
    replaced: int
    moved: int


def make_plan(
    job: Job,
    state: State,
    inputs: Inputs,
    *,
    resumes: bool,
    retry_failed: bool,
    runner: Runner,
    lock: Lock,
    unit_documents: int | None,
) -> Plan:
    """Plan what is new or changed, take out the rows that it replaces, and record the plan."""
    folder = OutputFolder(job.run.output)
    stored, whole_uris = _read_outputs(inputs)
    files, stored = _without_overlap(inputs.files, stored)
    backlog, finished = read_ledger(folder, state.backlog), read_ledger(folder, state.parts)
    total = sum(map(weigh, files))
    total += sum(entry.characters for entry in (*backlog.values(), *stored.values()))
    on_gpu = runner.has_gpu or bool(job.resources and job.resources.device == "cuda")
    weight = unit_weight(total, runner.workers, gpu=on_gpu)
    packer = Packer(folder, state.output_id, job.run.run_id, weight, unit_documents)

    def new_chooser() -> Chooser:
        return Chooser(backlog | finished, state.row_files, packer, retry_failed, inputs.notes)

    with Extractor(job.extraction) as extractor, Fetcher(extractor) as fetcher:
        chooser, parser = new_chooser(), RowParser(job, fetcher)
        parser.hand_out(list(filter(chooser.must_parse, files)), runner, lock)
        if moves := find_moves(backlog | finished, files, stored, parser):
            state = move(folder, state, moves)
            backlog, finished = read_ledger(folder, state.backlog), read_ledger(folder, state.parts)
            chooser = new_chooser()
        for file in files:
            chooser.offer_file(file, parser)
    chooser.offer_stored(stored, whole_uris)
    whole_archives = filter(None, map(archive_of, whole_uris))
    chooser.drop_gone_members({*map(printable, inputs.archives), *whole_archives})

    set_aside = set(chooser.to_read_again)
    if job.resources and job.resources.metadata:
        metadata = shared_toolkit(job.resources).metadata
        set_aside |= with_changed_lines(folder, state, finished, metadata, chooser.seen)
    set_aside -= chooser.dropped
    state = rewrite(folder, state, dropped=chooser.dropped, set_aside=set_aside)
    staying = finished.keys() - set_aside - chooser.dropped
    for doc_id, entry in read_ledger(folder, state.backlog).items():  # whose rows may have moved
        if doc_id in chooser.to_read_again:
            packer.add_file(chooser.to_read_again[doc_id], earlier=entry)
        elif doc_id not in staying:
            packer.add_stored(entry)

    units = packer.finish()
    run_id = job.run.run_id if units else None
    planned = replace(state, row_files=chooser.row_files, run_id=run_id, units=len(units))
    if units:
        earlier = state.new_runs if resumes else []
        planned = replace(planned, new_runs=[*earlier, job.run.run_id])
        folder.mark_unfinished()
    if planned != state:
        folder.write_state(planned)
    done = [finished[doc_id] for doc_id in staying & chooser.seen]
    replaced = len(set_aside | chooser.dropped)
    return Plan(
        planned, units, len(done), sum(entry.failed for entry in done), replaced, len(moves)
    )


def _read_outputs(inputs: Inputs) -> tuple[Ledger, set[str]]:
    """The documents of the outputs that are inputs, and the uris of which they hold every one."""
    stored: Ledger = {}
    whole: set[str] = set()
    in_doubt: set[str] = set()
    for source in map(OutputFolder, inputs.outputs):
        state = source.read_state()
        ledger = read_ledger(source, [*state.parts, *source.committed(state)]) if state else {}
        stored = ledger | stored
        if source.is_marked() and source.read_state() == state:
            whole.update(entry.uri for entry in ledger.values())
        else:
            in_doubt.update(entry.uri for entry in ledger.values())
            inputs.notes.append(
                f"{source.root} is unfinished; run this again when it is, to tag the rest"
            )
    return stored, whole - in_doubt


def _without_overlap(files: list[InputFile], stored: Ledger) -> tuple[list[InputFile], Ledger]:
    """A file's stored text stands for it if that is whole and up to date. Else the file is read."""

    def is_stored(file: InputFile) -> bool:
        entry = stored.get(file.doc_id)
        return entry is not None and entry.version == file.version and entry.unread == ALL_READ

    to_read = [file for file in files if not is_stored(file)] if stored else files
    uris = {printable(file.uri) for file in to_read}
    return to_read, {doc_id: entry for doc_id, entry in stored.items() if entry.uri not in uris}
