"""What the user sees: a bar while the job runs, and a summary at its end. Both come from the commit records."""

import json
import shlex
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from tqdm import tqdm

from gazetteers import files
from pipeline.launch.inputs import Inputs
from pipeline.launch.job import Job
from pipeline.launch.plan import Plan
from transforms.store.folder import OutputFolder
from transforms.tables.table import printable


@dataclass(slots=True)
class Tally:
    """The sum of a run's commit records."""

    units: int = 0
    counts: Counter[str] = field(default_factory=Counter)
    failures: Counter[str] = field(default_factory=Counter)
    entities: Counter[str] = field(default_factory=Counter)
    seconds: Counter[str] = field(default_factory=Counter)
    examples: dict[str, str] = field(default_factory=dict)
    warning: str | None = None


def read_tally(folder: OutputFolder, plan: Plan) -> Tally:
    tally, paths = Tally(), [folder.commit_path(unit) for unit in folder.committed(plan.state)]
    for record in map(json.loads, files.for_each(files.read_bytes, paths, at=folder.root)):
        tally.units += 1
        tally.counts.update(
            {key: record[key] for key in ("read", "pages", "unread_pages", "conjunctions")}
        )
        tally.failures.update(record["failures"])
        tally.entities.update(record["entities"])
        tally.seconds.update(record["seconds"])
        tally.examples = record["examples"] | tally.examples
        tally.warning = tally.warning or record["warning"]
    return tally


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
    job: Job, inputs: Inputs, plan: Plan, tally: Tally, seconds: float, *, stages: bool
) -> str:
    counts, failed = tally.counts, tally.failures.total()
    lines = [
        (
            "Documents",
            f"{counts['read']:,} read, {failed:,} failed" if plan.units else "nothing new",
        )
    ]
    if plan.done:
        retry = (
            f", of which {plan.done_failed:,} failed (--retry_failed tries them again)"
            if plan.done_failed
            else ""
        )
        lines.append(("", f"{plan.done:,} already done{retry}"))
    if plan.replaced:
        lines.append(("", f"{plan.replaced:,} earlier ones replaced or removed"))
    if inputs.skipped:
        lines.append(
            (
                "Skipped",
                f"{inputs.skipped.total():,} hidden or of other kinds: {_listed(inputs.skipped, 6)}",
            )
        )
    for code, count in tally.failures.most_common():
        lines.append(
            (
                "Failed",
                f"{count:,} {code}{', such as' if count > 1 else ':'} {tally.examples[code]}",
            )
        )
    if counts["pages"]:
        unread = f", of which {counts['unread_pages']:,} unread. {tally.warning or ''}" * bool(
            counts["unread_pages"]
        )
        lines.append(("Pages", f"{counts['pages']:,}{unread}"))
    if plan.units and job.resources:
        total = tally.entities.total()
        lines.append(("Entities", f"{total:,}" + f": {_listed(tally.entities, 12)}" * bool(total)))
        lines.append(("Conjunctions", f"{counts['conjunctions']:,}"))
    lines += [("Note", note) for note in inputs.notes]
    lines.append(("Time", f"{seconds:,.1f} s"))
    if stages and tally.seconds:
        lines.append(
            (
                "Stages",
                ", ".join(f"{stage} {spent:.2f} s" for stage, spent in tally.seconds.items()),
            )
        )
    lines.append(("Output", job.run.output))
    lines.append(_next_step(job))
    return "\n".join(f"{label:14}{_harmless(text)}".rstrip() for label, text in lines)


def _next_step(job: Job) -> tuple[str, str]:
    if job.resources is None:
        return "Next", f"ampersand run --input {shlex.quote(job.run.output)} --output DIR"
    table = f"{job.run.output}/entities/*.parquet".replace("'", "''")
    return (
        "Try in DuckDB",
        f"select type, name, count(*) n from '{table}' group by all order by n desc limit 10;",
    )


def _listed(counts: Counter[str], most: int) -> str:
    return ", ".join(f"{count:,} {name}" for name, count in counts.most_common(most)) + ", …" * (
        len(counts) > most
    )


def _harmless(text: str) -> str:
    """A file's name may hold a terminal's control codes."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in printable(text))
