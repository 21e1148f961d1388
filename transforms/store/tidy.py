"""Tidy an output: adopt committed units, remove what a kill left, drop rows, merge small files, migrate.

Every change goes the same way: write new files under new names, write the state, then sweep away whatever the state
no longer vouches for. A kill at any point leaves only files that the next sweep removes.
"""

import re
import secrets
from collections.abc import Mapping, Set
from dataclasses import replace
from pathlib import Path
from typing import Any

import pyarrow as pa

from gazetteers import files
from transforms.store.errors import OutputRefused
from transforms.store.folder import PART_SCHEMAS, PRIVATE, STORE, OutputFolder, State
from transforms.store.merge import PART_BYTES, group_by_size, holds_any, merge_parts
from transforms.tables.schemas import SCHEMAS
from transforms.tables.table import FORMAT_VERSION

MOST_SMALL_PARTS = 16


def check_output(folder: OutputFolder) -> None:
    """Refuse a place that we could not write to without spoiling what is there."""
    if not files.is_remote(folder.root) and Path(folder.root).is_file():
        raise OutputRefused(f"--output {folder.root} is a file; give a folder")
    try:
        state = folder.read_state()
    except files.StorageError as error:
        raise OutputRefused(str(error)) from error
    if state is None:
        for table in SCHEMAS:
            if any(name.endswith(".parquet") for name in files.sizes(folder.path(table))):
                raise OutputRefused(
                    f"{folder.path(table)} holds Parquet files that no run of Ampersand has recorded, and they would "
                    "mix with the new rows; move them, or give another --output"
                )


def open_output(
    folder: OutputFolder, recipe: Mapping[str, Any], *, reprocess: bool, overwrite: bool
) -> State:
    """The state of a locked output, settled and ready for rows made by `recipe`."""
    state = folder.read_state()
    if state is None:
        state = State(secrets.token_hex(4), recipe)
        folder.write_state(state)
    if (
        not (overwrite or reprocess)
        and state.recipe
        and state.recipe != recipe
        and _has_rows(folder, state)
    ):
        raise OutputRefused(_mismatch(folder, state.recipe, recipe))
    state = settle(folder, state)
    if overwrite:
        fresh = State(state.output_id, recipe)
    elif state.recipe != recipe or (
        reprocess and not state.backlog
    ):  # with a backlog, --reprocess is resuming
        fresh = replace(
            state, recipe=recipe, parts=(), backlog=(*state.backlog, *state.parts), units=None
        )
    else:
        return state
    folder.mark_unfinished()
    return _commit(folder, fresh)


def settle(folder: OutputFolder, state: State) -> State:
    """Close the latest run: its committed units become parts, and all else of it goes."""
    committed = folder.committed(state)
    finished = state.units is not None and len(committed) == state.units
    held = {table: files.sizes(folder.path(table)).keys() for table in PART_SCHEMAS}
    tables = SCHEMAS if state.format == FORMAT_VERSION else ()  # an older format may have had fewer
    parts: list[str] = []
    backlog = (
        [] if finished else [part for part in state.backlog if f"{part}.parquet" in held[STORE]]
    )
    for part in (
        *state.parts,
        *committed,
    ):  # where the user has deleted a file, its documents are done again
        if f"{part}.parquet" in held[STORE]:
            (
                parts if all(f"{part}.parquet" in held[table] for table in tables) else backlog
            ).append(part)
    whole = finished and len(parts) == len(state.parts) + len(committed)
    settled = replace(state, parts=parts, backlog=backlog, run_id=None, units=0 if whole else None)
    if not whole:
        folder.mark_unfinished()
    if settled != state:
        folder.write_state(settled)
    _sweep(folder, settled)
    for private in ("plan", "commits", "scratch"):
        path = folder.path(f"{PRIVATE}/{private}")
        files.for_each(files.remove, [f"{path}/{name}" for name in files.sizes(path)], at=path)
    return settled


def rewrite(folder: OutputFolder, state: State, stale: Set[str] = frozenset()) -> State:
    """Drop the documents with these ids, merge the small parts if there are many, and migrate an older format."""
    size = {
        name.removesuffix(".parquet"): size
        for name, size in files.sizes(folder.path(STORE)).items()
    }
    dropped = pa.array(sorted(stale), pa.string())
    outdated = set(state.parts) if state.format < FORMAT_VERSION else set()
    if stale:
        everything = [*state.parts, *state.backlog]
        holds = files.for_each(
            lambda part: holds_any(folder, part, dropped), everything, at=folder.root
        )
        outdated.update(part for part, held in zip(everything, holds, strict=True) if held)
    small = [part for part in state.parts if size[part] < PART_BYTES // 2]
    if len(small) > MOST_SMALL_PARTS:
        outdated.update(small)
    if not outdated and state.format == FORMAT_VERSION:
        return state
    folder.mark_unfinished()
    parts = [part for part in state.parts if part not in outdated]
    for group in group_by_size([part for part in state.parts if part in outdated], size):
        parts.append(merge_parts(folder, state, group, PART_SCHEMAS, dropped))
    store = {STORE: PART_SCHEMAS[STORE]}
    backlog = [
        merge_parts(folder, state, [part], store, dropped) if part in outdated else part
        for part in state.backlog
    ]
    units = None if stale else state.units
    return _commit(
        folder, replace(state, format=FORMAT_VERSION, parts=parts, backlog=backlog, units=units)
    )


def _commit(folder: OutputFolder, state: State) -> State:
    folder.write_state(state)
    _sweep(folder, state)
    return state


def _sweep(folder: OutputFolder, state: State) -> None:
    for table in PART_SCHEMAS:
        kept = {
            f"{part}.parquet" for part in (*state.parts, *(state.backlog if table == STORE else ()))
        }
        ours = (name for name in files.sizes(folder.path(table)) if _is_part(name, state))
        files.for_each(
            files.remove,
            [folder.path(f"{table}/{name}") for name in ours if name not in kept],
            at=folder.root,
        )


def _is_part(name: str, state: State) -> bool:
    """A user's copy of one of our files, such as "… (1).parquet" or "….parquet.bak", is not ours."""
    pattern = (
        rf"{state.output_id}-(\d{{8}}T\d{{6}}Z-[0-9a-f]{{4}}-\d+|merged-[0-9a-f]{{12}})\.parquet"
    )
    return re.fullmatch(pattern, name) is not None


def _has_rows(folder: OutputFolder, state: State) -> bool:
    return bool(state.parts or state.backlog or folder.committed(state))


def _mismatch(folder: OutputFolder, old: Mapping[str, Any], new: Mapping[str, Any]) -> str:
    if not new:
        return f"{folder.root} holds tagged documents; give --stop_after=extract another --output, or add --overwrite"
    changes = "; ".join(
        f"{key} {old.get(key)}, not {new[key]}" for key in new if old.get(key) != new[key]
    )
    return (
        f"{folder.root} was tagged with a different model or threshold ({changes}). Add --reprocess to tag its stored "
        "text again, or --overwrite to start afresh, or give another --output"
    )
