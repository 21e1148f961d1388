"""What the user sees: a bar while the job runs and a summary at its end, both from the commits."""

import shlex
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from tqdm import tqdm

from gazetteers import files
from pipeline.console import counted, harmless
from pipeline.launch.inputs import Inputs
from pipeline.launch.job import Job
from pipeline.launch.plan import Plan
from transforms.store.commits import Tally
from transforms.store.folder import OutputFolder
from transforms.store.linked import Stamp
from transforms.tables.table import printable

Line = tuple[str, str]  # a label and its text

_OUTDATED = (
    "Some rows are from an earlier version of Ampersand. "
    "--reprocess would bring them up to its new models and rules"
)


@contextmanager
def progress(folder: OutputFolder, plan: Plan) -> Iterator[None]:
    """A bar of documents, on a terminal only."""
    documents = {unit.name: unit.documents for unit in plan.units}
    pause = 10.0 if files.is_remote(folder.root) else 0.5
    ended = threading.Event()
    with tqdm(
        total=sum(documents.values()), unit=" documents", disable=None, leave=False, smoothing=0.05
    ) as bar:

        def follow() -> None:
            while not ended.wait(pause):
                with suppress(Exception):  # if storage is in trouble, the job will say so
                    bar.update(
                        sum(documents[name] for name in folder.committed(plan.state)) - bar.n
                    )
                    bar.refresh()

        if not bar.disable:
            threading.Thread(target=follow, daemon=True).start()
        try:
            yield
        finally:
            ended.set()


def summarise(
    job: Job,
    inputs: Inputs,
    plan: Plan,
    tally: Tally,
    linked: list[Line],
    seconds: float,
    *,
    stages: bool,
) -> str:
    lines = [*_documents(inputs, plan, tally), *_problems(tally)]
    if plan.units and job.resources:
        total = tally.entities.total()
        lines.append(("Entities", f"{total:,}: {_listed(tally.entities, 12)}" if total else "0"))
        lines.append(("Conjunctions", f"{tally.counts['conjunctions']:,}"))
    lines += linked
    lines += [("Note", note) for note in inputs.notes]
    if plan.state.outdated:
        lines.append(("Note", _OUTDATED))
    if tally.devices:
        lines.append(("Device", ", ".join(name for name, _ in tally.devices.most_common())))
    lines.append(("Time", f"{seconds:,.1f} s"))
    if stages and tally.seconds:
        spent = (f"{stage} {seconds:.2f} s" for stage, seconds in tally.seconds.items())
        lines.append(("Stages", ", ".join(spent)))
    next_step = _next_step(job, is_linked=bool(linked), has_news=bool(plan.units))
    return laid_out([*lines, ("Output", job.run.output), ("Next", next_step)])


def party_lines(stamp: Stamp, corrections: str | None) -> Iterator[Line]:
    counts = Counter(stamp.counts)
    people = counted(counts["PER"], "person", "people")
    yield "Parties", f"{counted(counts['ORG'], 'organisation')}, {people}"
    if corrections:
        yield "Corrections", f"{corrections}: {counted(counts['wrong'], 'fact')} withheld"
    yield from (("", note) for note in stamp.notes)


def laid_out(lines: list[Line]) -> str:
    return "\n".join(f"{label:14}{harmless(printable(text))}".rstrip() for label, text in lines)


def _documents(inputs: Inputs, plan: Plan, tally: Tally) -> Iterator[Line]:
    done_now = f"{tally.counts['read']:,} read, {tally.failures.total():,} failed"
    yield "Documents", done_now if plan.units else "nothing new"
    if plan.done_failed:
        failed = f"{plan.done_failed:,} failed (--retry_failed tries them again)"
        yield "", f"{plan.done:,} already done, of which {failed}"
    elif plan.done:
        yield "", f"{plan.done:,} already done"
    if plan.moved:
        yield "", f"{plan.moved:,} followed to their files' new paths"
    if plan.replaced:
        yield "", f"{plan.replaced:,} earlier ones replaced or removed"
    if skipped := inputs.skipped:
        yield "Skipped", f"{skipped.total():,} hidden or of other kinds: {_listed(skipped, 6)}"


def _problems(tally: Tally) -> Iterator[Line]:
    def with_example(count: int, what: str, example: str) -> str:
        return f"{count:,} {what}{', such as' if count > 1 else ':'} {tally.examples[example]}"

    for code, count in tally.failures.most_common():
        yield "Failed", with_example(count, code, code)
    if count := tally.counts["warnings"]:
        yield "Incomplete", with_example(count, "with a warning", "warnings")
    pages, unread = tally.counts["pages"], tally.counts["unread_pages"]
    if unread:
        why = tally.examples.get("unread_pages", "")
        yield "Pages", f"{pages:,}, of which {unread:,} unread. {why}"
    elif pages:
        yield "Pages", f"{pages:,}"


def _next_step(job: Job, *, is_linked: bool, has_news: bool) -> str:
    output = shlex.quote(job.run.output)
    if job.resources is None:
        return f"python -m pipeline.run --input {output} --output DIR"
    if not is_linked:
        return f"python -m pipeline.link {output}"
    return f"python -m pipeline.query {output} changes" + (" --new" if has_news else "")


def _listed(counts: Counter[str], most: int) -> str:
    listed = ", ".join(f"{count:,} {name}" for name, count in counts.most_common(most))
    return f"{listed}, …" if len(counts) > most else listed
