"""Tidy an output: adopt committed units, remove what a kill left, change rows, merge and migrate.

Every change goes the same way: write new files under new names, write the state, then sweep away
whatever the state no longer vouches for. A kill at any point leaves only files that the next sweep
removes.
"""

from collections.abc import Collection, Iterable, Mapping, Set
from dataclasses import replace

from tqdm import tqdm

from gazetteers import files
from transforms.store import merge
from transforms.store.folder import PART_FILE, PART_SCHEMAS, PRIVATE, STORE, OutputFolder
from transforms.store.merge import Edit, Move, merge_parts
from transforms.store.state import State
from transforms.tables.schemas import TABLES
from transforms.tables.table import FORMAT_VERSION

MOST_SMALL_PARTS = 16
_SILENT_SECONDS = 2


def settle(folder: OutputFolder, state: State) -> State:
    """Close the latest run: its committed units become parts, and all else of it goes."""
    committed = folder.committed(state)
    finished = len(committed) == state.units
    names = [table.name for table in TABLES if table.since <= state.format]
    stored, *tables = files.for_each(folder.parts_in, [STORE, *names], at=folder.root)
    parts: list[str] = []
    backlog = [] if finished else [part for part in state.backlog if part in stored]
    for part in (*state.parts, *committed):
        if part in stored and all(part in table for table in tables):
            parts.append(part)
        elif part in stored:  # one of its files has been deleted
            backlog.append(part)
    whole = finished and len(parts) == len(state.parts) + len(committed)
    settled = replace(
        state,
        parts=parts,
        backlog=backlog,
        reprocessing=state.reprocessing and not finished,
        run_id=None,
        units=0 if whole else None,
    )
    if not whole:
        folder.mark_unfinished()
    if settled != state:
        folder.write_state(settled)
    _sweep(folder, settled)
    for private in ("plan", "commits", "scratch"):
        path = folder.path(f"{PRIVATE}/{private}")
        files.remove_all([f"{path}/{name}" for name in files.sizes(path)])
    return settled


def rewrite(
    folder: OutputFolder,
    state: State,
    *,
    dropped: Set[str] = frozenset(),
    set_aside: Set[str] = frozenset(),
) -> State:
    """Take documents out, merge the small parts if there are many, and migrate an older format.

    A document that is set aside loses its rows, but its stored text waits in the backlog until it
    has been done again.
    """
    kept = []
    holding = merge.parts_with(folder, state.parts, set_aside)
    for group in merge.group_by_size(sorted(holding), folder.parts_in(STORE) if holding else {}):
        kept.append(merge_parts(folder, state, group, [STORE], merge.with_ids(set_aside)))
    backlog = _edited_backlog(folder, state, dropped, merge.without_ids(dropped))
    leaving = dropped | set_aside
    parts = _edited_parts(folder, state, leaving, merge.without_ids(leaving))
    units = None if leaving else state.units
    new = replace(state, format=FORMAT_VERSION, parts=parts, backlog=backlog + kept, units=units)
    return state if new == state else commit(folder, new)


def move(folder: OutputFolder, state: State, moves: Mapping[str, Move]) -> State:
    """Give documents new paths and ids, and keep all else of their rows."""
    edit = merge.moving(moves)
    backlog = _edited_backlog(folder, state, moves, edit)
    parts = _edited_parts(folder, state, moves, edit)
    return commit(folder, replace(state, format=FORMAT_VERSION, parts=parts, backlog=backlog))


def commit(folder: OutputFolder, state: State) -> State:
    folder.mark_unfinished()
    folder.write_state(state)
    _sweep(folder, state)
    return state


def remove_parts(folder: OutputFolder, table: str, output_id: str | None, kept: Set[str]) -> None:
    """Remove the table's files that this output wrote, or any output, but for the parts kept."""
    paths = []
    for part in folder.parts_in(table).keys() - kept:
        ours = PART_FILE.fullmatch(f"{part}.parquet")
        if ours and output_id in (None, ours["output_id"]):
            paths.append(folder.part_path(table, part))
    files.remove_all(paths)


def _edited_parts(
    folder: OutputFolder, state: State, doc_ids: Collection[str], edit: Edit
) -> list[str]:
    """The parts, after writing again those that hold these documents, or are small or old."""
    size = folder.parts_in(STORE)
    if state.format < FORMAT_VERSION:
        changing = set(state.parts)
    else:
        changing = merge.parts_with(folder, state.parts, doc_ids)
    small = [part for part in state.parts if size[part] < merge.PART_BYTES // 2]
    if len(small) > MOST_SMALL_PARTS:
        changing.update(small)
    if changing:
        folder.mark_unfinished()
    parts = [part for part in state.parts if part not in changing]
    with _progress(folder, "Merging", len(changing) * len(PART_SCHEMAS)) as bar:
        for group in merge.group_by_size([part for part in state.parts if part in changing], size):
            parts.append(merge_parts(folder, state, group, PART_SCHEMAS, edit, bar.update))
    return parts


def _edited_backlog(
    folder: OutputFolder, state: State, doc_ids: Collection[str], edit: Edit
) -> list[str]:
    changing = merge.parts_with(folder, state.backlog, doc_ids)
    return [
        merge_parts(folder, state, [part], [STORE], edit) if part in changing else part
        for part in state.backlog
    ]


def _sweep(folder: OutputFolder, state: State) -> None:
    for table in _progress(folder, "Tidying", len(PART_SCHEMAS), "tables", PART_SCHEMAS):
        kept = {*state.parts, *state.backlog} if table == STORE else set(state.parts)
        remove_parts(folder, table, state.output_id, kept)


def _progress(
    folder: OutputFolder,
    doing: str,
    total: int,
    unit: str = "files",
    items: Iterable[str] | None = None,
) -> tqdm:
    """A bar once the work has taken a while. In a bucket that is usual, so logs get it too."""
    is_silent = False if files.is_remote(folder.root) else None
    return tqdm(
        items, doing, total, leave=False, unit=f" {unit}", delay=_SILENT_SECONDS, disable=is_silent
    )
