"""A run from start to end: check, lock, tidy, plan, run the graph, and tell the user."""

import argparse
import shlex
import time
from collections.abc import Mapping
from threading import Thread
from typing import Any

from pipeline.answers.opening import open_answers
from pipeline.answers.questions import news
from pipeline.console import say
from pipeline.launch.errors import JobBroke, WrongCall
from pipeline.launch.inputs import Inputs, find_inputs
from pipeline.launch.job import Job, make_job, signature
from pipeline.launch.plan import make_plan
from pipeline.launch.remembered import as_flags, load_given, recall, to_remember, with_recalled
from pipeline.launch.runners import choose_runner, standby
from pipeline.launch.runners.base import Runner
from pipeline.launch.summary import Line, party_lines, progress, summarise
from transforms.parties.linking import Given, load_lists, update_parties
from transforms.resources import shared_toolkit
from transforms.store.commits import read_tally
from transforms.store.folder import OutputFolder
from transforms.store.lock import locked
from transforms.store.opening import check_output, open_output
from transforms.store.reading import OutputReader
from transforms.store.state import State
from transforms.store.tidy import rewrite, settle


def launch(options: argparse.Namespace, started: float) -> int:
    """The exit status, unless the call is wrong or the job breaks."""
    runner = choose_runner(options)
    if runner.dry_run:
        say(runner.describe(make_job(options)))
        return 0
    folder = OutputFolder(options.output)
    earlier = check_output(folder, overwrite=options.overwrite)
    if not options.input and earlier is None:
        raise WrongCall(f"{folder.root} holds no output to reprocess")
    stored = earlier.settings if earlier and not options.overwrite else {}
    recalled = recall(options, stored)
    runner, job = _with_recalled(options, recalled) if recalled else (runner, make_job(options))
    settings = to_remember(options, stored)
    given = load_given(settings, recalled=recalled) if job.resources else None
    inputs = find_inputs(options.input, folder.root, job.extraction)
    inputs.notes += _notes(options, job, inputs, earlier, recalled)

    name = runner.name(job)
    with locked(folder, name, detached=job.run.detached, force=options.force_unlock) as lock:
        resumes = not folder.is_marked()
        state = open_output(
            folder,
            signature(job),
            settings,
            reprocess=options.reprocess,
            overwrite=options.overwrite,
            notes=inputs.notes,
        )
        plan = make_plan(
            job,
            state,
            inputs,
            resumes=resumes,
            retry_failed=options.retry_failed,
            runner=runner,
            lock=lock,
            unit_documents=options.unit_documents,
        )
        if not plan.units:
            standby.dismiss()
        else:
            if given and not job.run.detached:
                Thread(target=load_lists, daemon=True).start()
            with progress(folder, plan):
                has_ended = runner.run(job, plan.units, lock)
            if not has_ended:
                say(f"The job is finished when {folder.root}/_SUCCESS appears.")
                if given:
                    say(f"Then: python -m pipeline.link {shlex.quote(folder.root)}")
                return 0
        # A detached job's last worker has marked the output, and readers may have begun.
        is_ours_to_finish = not (plan.units and job.run.detached)
        if is_ours_to_finish and lock.is_lost():
            raise JobBroke(f"Another run has taken over {folder.root} with --force_unlock")
        tally = read_tally(folder, plan.state)
        if unwritten := len(plan.units) - tally.counts["units"]:
            raise JobBroke(f"The job ended with {unwritten:,} of its units unwritten")
        linked: list[Line] = []
        if is_ours_to_finish:
            rewrite(folder, settle(folder, plan.state))
            if given:
                linked = _link(
                    folder, given, settings.get("corrections"), has_news=bool(plan.units)
                )
            if not folder.is_marked():
                folder.mark_finished()

    seconds = time.monotonic() - started
    say(summarise(job, inputs, plan, tally, linked, seconds, stages=options.verbose))
    none_read = not tally.counts["read"] and plan.done == plan.done_failed
    return 1 if tally.failures and none_read else 0


def _link(
    folder: OutputFolder, given: Given, corrections: str | None, *, has_news: bool
) -> list[Line]:
    """Bring the parties up to date. Gives the summary's lines on them, and on what is new."""
    reader = OutputReader(folder.root)
    lines = list(party_lines(update_parties(reader, given), corrections))
    if has_news:
        with open_answers(reader, only_news=True) as answers:
            lines.insert(0, ("Found", news(answers.database)))
    return lines


def _with_recalled(options: argparse.Namespace, recalled: Mapping[str, Any]) -> tuple[Runner, Job]:
    options = argparse.Namespace(**{**vars(options), **recalled})
    try:
        return choose_runner(options), make_job(options)
    except WrongCall as error:
        raise with_recalled(error, recalled) from error


def _notes(
    options: argparse.Namespace,
    job: Job,
    inputs: Inputs,
    earlier: State | None,
    recalled: Mapping[str, Any],
) -> list[str]:
    notes = [f"As in earlier runs: {as_flags(recalled)}"] if recalled else []
    if options.reprocess and earlier and earlier.format == 1:
        notes.append(
            "The release that wrote this output did not record --register, --metadata or "
            "--gazetteers. If you gave any of them then and not now, reprocess once more with them"
        )
    # Only where every document is a file: the ids of rows are not known until they are read.
    if job.resources and options.metadata and inputs.files and not inputs.outputs:
        metadata = shared_toolkit(job.resources).metadata
        if not any(file.holds_rows or metadata.row(file.uri) for file in inputs.files):
            notes.append(f"No row of {metadata.path} names an input file")
    return notes
