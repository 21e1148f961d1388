"""Answer a question about a run's output, as a table, a workbook, CSV or Parquet."""

import argparse
import datetime
from collections.abc import Sequence
from difflib import get_close_matches
from functools import partial

import duckdb

from gazetteers.files import StorageError
from pipeline.answers.opening import Answers, open_answers
from pipeline.answers.questions import QUESTIONS
from pipeline.console import complain, counted, harmless, say
from pipeline.launch.errors import WrongCall
from pipeline.launch.options import whole_number
from pipeline.query.directory import Directory
from pipeline.query.saving import check_target, save
from pipeline.query.terminal import tabulate
from pipeline.query.views import Narrowing, add_views, question_query
from pipeline.query.watch import read_watch_list
from transforms import dates
from transforms.store.database import interruptibly
from transforms.store.reading import OutputReader

_EPILOG = """SQL has a view for each question, which the flags narrow too, and the output's tables.
docs/query.md lists their columns. Exit status: 0 answered, even with no rows; 1 it broke; 2 a wrong
call."""
_DAYS_AGO = {"today": 0, "yesterday": 1}


def main(argv: Sequence[str] | None = None) -> int:
    options = _parse(argv)
    try:
        reader, watched = _check(options)
        with open_answers(reader) as answers:
            interruptibly(answers.database, partial(_answer, answers, options, watched))
    except WrongCall as error:
        complain(f"ampersand query: error: {harmless(str(error), lines=True)}")
        return 2
    except (StorageError, OSError) as error:
        complain(f"ampersand query: {error}")
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _parse(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="ampersand query", description=__doc__, epilog=_EPILOG, allow_abbrev=False
    )
    add = parser.add_argument
    add("run_output", metavar="OUTPUT", help="the --output of a run, local or gs://")
    add("question", metavar="QUESTION", help=f"{', '.join(QUESTIONS)}, or any SQL")
    add(
        "--party",
        metavar="NAME",
        action="append",
        default=[],
        help="only this company or person, by name, code or id; may be repeated",
    )
    add("--watch", metavar="FILE", help="only these: a list or a CSV of names and codes")
    add("--since", metavar="DATE", type=_day, help="only documents of this day or later")
    add("--new", action="store_true", help="only what the last run added")
    add("--output", metavar="FILE", help="write all the columns as .xlsx, .csv or .parquet")
    add(
        "--limit",
        metavar="N",
        type=whole_number,
        default=100,
        help="rows to print (default: 100; 0: all)",
    )
    return parser.parse_args(argv)


def _day(text: str) -> datetime.date:
    if text.lower() in _DAYS_AGO:
        return datetime.date.today() - datetime.timedelta(_DAYS_AGO[text.lower()])
    days = dates.readings(text.strip())
    if len(days) != 1:
        raise argparse.ArgumentTypeError(dates.problem(text, days))
    return days[0]


def _check(options: argparse.Namespace) -> tuple[OutputReader, list[list[str]]]:
    """The output and the watch list. Whatever can be refused is, before any work."""
    word = options.question.strip().lower()
    if word not in QUESTIONS and len(word.split()) < 2:
        nearest = "".join(f"did you mean {own}? " for own in get_close_matches(word, QUESTIONS, 1))
        raise WrongCall(f"Unknown question {word!r}; {nearest}Give {', '.join(QUESTIONS)} or SQL")
    try:
        reader = OutputReader(options.run_output)
        if options.output:
            check_target(options.output, reader.folder)
        return reader, read_watch_list(options.watch) if options.watch else []
    except (StorageError, ValueError) as error:
        raise WrongCall(str(error)) from error


def _answer(answers: Answers, options: argparse.Namespace, watched: list[list[str]]) -> None:
    database, notes, party_ids = answers.database, list(answers.notes), None
    if options.party or options.watch:
        directory = Directory(database)
        asked, listed = (
            directory.look_up([name] for name in options.party),
            directory.look_up(watched),
        )
        if asked.faults:
            raise WrongCall("\n".join(asked.faults))
        party_ids = asked.ids | listed.ids
        notes += [*asked.guesses, *listed.guesses, *listed.faults]
    narrowing = Narrowing(party_ids, options.since, options.new)
    notes += add_views(database, narrowing)
    for note in notes:
        complain(harmless(note, lines=True))

    name = options.question.strip().lower()
    question = QUESTIONS.get(name)
    query = options.question
    if question:
        limit = f"limit {options.limit + 1}" if options.limit and not options.output else ""
        query = question_query(database, name, narrowing, f"order by {question.order} {limit}")
    try:
        rows = database.sql(query)
        if rows is None:  # a statement such as "copy"
            return
        if options.output:
            count = save(rows, options.output, name if question else "answer", notes)
            say(f"Wrote {counted(count, 'row')} to {options.output}")
        else:
            say(tabulate(rows, question, options.limit))
    except duckdb.Error as error:
        if question or isinstance(error, duckdb.IOException):
            raise
        raise WrongCall(str(error)) from error
