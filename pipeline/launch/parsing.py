"""Get the rows of JSON Lines, CSV and Parquet inputs, to plan by.

Where they hold much text, workers parse them in a job of their own, and the launcher reads a line
for each row and none of the text.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from gazetteers import files
from pipeline.launch.errors import JobBroke
from pipeline.launch.inputs import InputFile
from pipeline.launch.job import Job
from pipeline.launch.packing import PlannedUnit, weigh
from pipeline.launch.runners.base import Runner
from transforms.extract.fetch import Fetcher
from transforms.store.folder import OutputFolder
from transforms.store.lock import Lock
from transforms.store.parsed import ParsedRow, parsed_row, read_parsed
from transforms.store.units import UnitPlan, write_plan


class RowParser:
    def __init__(self, job: Job, fetcher: Fetcher) -> None:
        self.fetcher, self._job, self._folder = fetcher, job, OutputFolder(job.run.output)
        self._units: dict[InputFile, str] = {}

    def hand_out(self, inputs: Sequence[InputFile], runner: Runner, lock: Lock) -> None:
        """Have workers parse these files, if that repays a job, and wait for them."""
        if sum(map(weigh, inputs)) < runner.least_parsed:
            return
        run, folder = self._job.run, self._folder
        self._units = {file: f"{run.run_id}-rows-{index}" for index, file in enumerate(inputs)}

        def plan(file: InputFile) -> PlannedUnit:
            write_plan(folder, self._units[file], UnitPlan(to_parse=(file.uri, file.size)))
            return PlannedUnit(self._units[file], 0, weigh(file))

        units = files.for_each(plan, sorted(inputs, key=weigh, reverse=True), at=folder.root)
        runner.prepare(Job(replace(run, detached=False), self._job.extraction, None), units, lock)
        listings = [folder.plan_path(unit.name, "parquet") for unit in units]
        if missing := files.for_each(files.exists, listings, at=folder.root).count(False):
            raise JobBroke(f"The job ended with {missing:,} of its files of rows unparsed")

    def rows(self, file: InputFile) -> Iterator[ParsedRow]:
        if file in self._units:
            return read_parsed(self._folder, self._units[file], file.uri)
        return map(parsed_row, self.fetcher.documents(file.uri, file.size))
