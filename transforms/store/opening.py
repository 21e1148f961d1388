"""Make an output ready for a run, or refuse it."""

import secrets
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from gazetteers import files
from transforms.store.errors import OutputRefused
from transforms.store.folder import PART_FILE, PART_SCHEMAS, DamagedState, OutputFolder
from transforms.store.linked import remove_linked
from transforms.store.repair import repair
from transforms.store.state import Signature, State
from transforms.store.tidy import MOST_SMALL_PARTS, commit, remove_parts, rewrite, settle
from transforms.tables.schemas import SCHEMAS


def check_output(folder: OutputFolder, *, overwrite: bool) -> State | None:
    """Its state, if it has a usable one. Refuses a place where a run would spoil what is there."""
    if not files.is_remote(folder.root) and Path(folder.root).is_file():
        raise OutputRefused(f"--output {folder.root} is a file; give a folder")
    try:
        state = folder.read_state()
    except files.StorageError as error:
        if overwrite and isinstance(error, DamagedState):
            return None
        raise OutputRefused(str(error)) from error
    if state is None:
        for table in SCHEMAS:
            _check_unrecorded(folder, table, overwrite)
    return state


def open_output(
    folder: OutputFolder,
    signature: Signature | None,
    settings: Mapping[str, Any],
    *,
    reprocess: bool,
    overwrite: bool,
    notes: list[str],
) -> State:
    """The state of a locked output, settled and ready for rows with this signature."""
    state = check_output(folder, overwrite=overwrite)
    if state is None or overwrite:
        return _start_afresh(folder, state, signature, settings)
    has_rows = bool(state.parts or state.backlog or folder.committed(state))
    if has_rows and state.signature and not reprocess:
        _check_signature(folder, state.signature, signature)
    for path in repair(folder, state):
        notes.append(f"{path} was damaged, so its documents were done again")
    state = settle(folder, state)
    if len(state.parts) > MOST_SMALL_PARTS and not reprocess:
        state = rewrite(folder, state)  # now, so that planning has few files to open

    new = replace(state, signature=signature, settings=settings)
    is_resuming = state.reprocessing and new == state
    tags_in_place = state.signature is None and signature is not None
    if tags_in_place or (reprocess and not is_resuming):
        backlog = [*state.backlog, *state.parts]
        new = replace(new, parts=[], backlog=backlog, outdated=False, reprocessing=True, units=None)
        return commit(folder, new)
    if state.parts and state.signature and signature and not state.signature.tags_like(signature):
        new = replace(new, outdated=True)
    if new != state:
        folder.write_state(new)
    return new


def _start_afresh(
    folder: OutputFolder,
    earlier: State | None,
    signature: Signature | None,
    settings: Mapping[str, Any],
) -> State:
    if earlier is None:  # any files of ours that are there have lost their state
        folder.mark_unfinished()
        for table in PART_SCHEMAS:
            remove_parts(folder, table, None, set())
    remove_linked(folder)
    output_id = earlier.output_id if earlier else secrets.token_hex(4)
    return settle(folder, commit(folder, State(output_id, signature, settings)))


def _check_unrecorded(folder: OutputFolder, table: str, overwrite: bool) -> None:
    ours = [bool(PART_FILE.fullmatch(f"{part}.parquet")) for part in folder.parts_in(table)]
    if not ours or (overwrite and all(ours)):
        return
    remedy = "add --overwrite to delete them" if all(ours) else "move them"
    raise OutputRefused(
        f"{folder.path(table)} holds Parquet files that no run of Ampersand has recorded, and they "
        f"would mix with the new rows; {remedy}, or give another --output"
    )


def _check_signature(folder: OutputFolder, old: Signature, new: Signature | None) -> None:
    if new is None:
        raise OutputRefused(
            f"{folder.root} holds tagged documents; give --stop_after=extract another --output, "
            "or add --overwrite"
        )
    if conflicts := old.conflicts(new):
        raise OutputRefused(
            f"{folder.root} was tagged with a different model or threshold "
            f"({'; '.join(conflicts)}). "
            "Add --reprocess to tag its stored text again, or --overwrite to start afresh, or give "
            "another --output"
        )
