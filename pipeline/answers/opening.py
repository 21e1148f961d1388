"""Open an output's answers in DuckDB. Nothing is written to the output."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from pipeline.answers.sentences import add_sentence_of
from pipeline.console import complain
from transforms.parties.linking import Given, find_parties
from transforms.store.database import Database, add_view, count_rows, open_database, run_script
from transforms.store.linked import current_stamp, linked_path
from transforms.store.mirror import mirrored
from transforms.store.reading import OutputReader
from transforms.store.texts import Texts
from transforms.store.withheld import FACT_TABLES
from transforms.tables.parties import LINKED_SCHEMAS
from transforms.tables.schemas import SCHEMAS

_UNFINISHED = (
    "The output is unfinished: its run is still going, or was stopped. This shows only a part."
)
_UNLINKED = (
    "The output's parties are not up to date, so they were linked just for this. "
    "python -m pipeline.link would store them, and their ids."
)
_MANY = 5_000  # documents, whose linking is worth a word
_LATEST_RUN = "select arg_max(run_id, (processed_at, run_id)) from stored.documents"


@dataclass(frozen=True, slots=True)
class Answers:
    """The schema `bare` has a view for each question. The .sql files describe them."""

    database: Database
    texts: Texts
    notes: list[str]  # for the user, on the state of the output


@contextmanager
def open_answers(reader: OutputReader, *, only_news: bool = False) -> Iterator[Answers]:
    """With `only_news`, the views are quicker to make, and lack some facts that are not new."""
    state = reader.folder.read_state()
    notes = [] if reader.finished else [_UNFINISHED]
    settings, stamp = state.settings if state else {}, current_stamp(reader)
    try:
        given = Given.load(settings.get("register", ()), settings.get("corrections"))
        is_linked = stamp and (not state or stamp.given == given.digest)
    except ValueError as error:  # the output may have been copied to another machine
        given, is_linked = Given(), bool(stamp)
        notes.append(f"{error} {'It holds as it was last read.' if stamp else 'It is left out.'}")

    with (
        mirrored(reader) as local,
        TemporaryDirectory(prefix="ampersand-") as scratch,
        Path(scratch, "texts").open("w+b") as unpacked,
        open_database(local) as database,
    ):
        if is_linked:
            paths = {table: linked_path(local.folder, table) for table in LINKED_SCHEMAS}
        else:
            if count_rows(database, "stored.documents") > _MANY:
                complain("Linking the parties first, which takes a minute for 100,000 documents.")
            paths = _link_apart(local, given, Path(scratch))
            notes += [_UNLINKED] if reader.finished else []
        for table, path in paths.items():
            add_view(database, f"stored.{table}", [path], (SCHEMAS | LINKED_SCHEMAS)[table])
        runs = (state and state.new_runs) or database.sql(_LATEST_RUN).fetchall()[0]
        database.execute("create schema bare; set variable new_runs = ?::varchar[]", [list(runs)])
        database.execute(f"set variable only_news = {only_news}")
        for script in ("sources.sql", "facts.sql", "people.sql"):
            run_script(database, __package__, script)
        texts = Texts(local, unpacked)
        add_sentence_of(database, texts)
        yield Answers(database, texts, notes)


def _link_apart(reader: OutputReader, given: Given, scratch: Path) -> dict[str, str]:
    """The paths of the parties, and of the facts that the corrections leave."""
    queries = {table: f"from linked.{table}" for table in LINKED_SCHEMAS}
    queries |= {
        table: f"from every.{table} anti join wrong using (fact_id)" for table in FACT_TABLES
    }
    paths = {table: str(scratch / f"{table}.parquet") for table in queries}
    with open_database(reader) as database:
        find_parties(database, reader, given)
        for table, query in queries.items():
            database.sql(query).to_parquet(paths[table])
    return paths
