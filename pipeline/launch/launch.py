"""A run from start to end: check, lock, tidy, plan, run the graph, and tell the user."""

import argparse
import time

from pipeline.launch.errors import JobBroke, WrongCall
from pipeline.launch.inputs import Inputs, find_inputs
from pipeline.launch.job import Job, make_job, recipe
from pipeline.launch.plan import make_plan
from pipeline.launch.runners import choose_runner
from pipeline.launch.summary import progress, read_tally, summarise
from transforms.resources import shared_toolkit
from transforms.store.folder import OutputFolder
from transforms.store.lock import locked
from transforms.store.tidy import check_output, open_output, rewrite, settle


def launch(options: argparse.Namespace, started: float) -> int:
    """The exit status, unless the call is wrong or the job breaks."""
    runner = choose_runner(options)
    job = make_job(options)
    if runner.dry_run:
        print(runner.describe(job))
        return 0
    folder = OutputFolder(job.run.output)
    inputs = find_inputs(options.input, folder.root)
    _note_unused_metadata(job, inputs)
    check_output(folder)
    if not options.input and folder.read_state() is None:
        raise WrongCall(f"{folder.root} holds no output to reprocess")

    with locked(
        folder, runner.name(job), detached=job.run.detached, force=options.force_unlock
    ) as lock:
        state = open_output(
            folder, recipe(job), reprocess=options.reprocess, overwrite=options.overwrite
        )
        plan = make_plan(
            job,
            state,
            inputs,
            retry_failed=options.retry_failed,
            workers=runner.workers,
            unit_documents=options.unit_documents,
        )
        if plan.units:
            with progress(folder, plan):
                has_ended = runner.run(job, plan.units, lock)
            if not has_ended:
                print(f"The job is finished when {folder.root}/_SUCCESS appears.")
                return 0
        tally = read_tally(folder, plan)
        if tally.units < len(plan.units):
            raise JobBroke(
                f"The job ended with {len(plan.units) - tally.units:,} of its units unwritten"
            )
        if not (
            plan.units and job.run.detached
        ):  # there the last worker has marked it, and readers may have begun
            rewrite(folder, settle(folder, plan.state))
            if not folder.is_marked():
                folder.mark_finished()

    print(summarise(job, inputs, plan, tally, time.monotonic() - started, stages=options.verbose))
    every_one_failed = tally.failures and not tally.counts["read"] and plan.done == plan.done_failed
    return 1 if every_one_failed else 0


def _note_unused_metadata(job: Job, inputs: Inputs) -> None:
    """Only where every document is a file: the ids of rows are not known until they are read."""
    if job.resources and job.resources.metadata and inputs.files and not inputs.outputs:
        metadata = shared_toolkit(job.resources).metadata
        if not any(file.holds_rows or metadata.row(file.uri) for file in inputs.files):
            inputs.notes.append(
                f"No row of {job.resources.metadata} names an input file, so it was not used"
            )
