"""The views that a question is put to, narrowed as the flags say."""

import datetime
from collections.abc import Collection, Iterator
from typing import NamedTuple

import pyarrow as pa

from pipeline.answers.questions import QUESTIONS, with_sentences
from pipeline.console import counted
from transforms.store.database import Database, add_table, count_rows

_TABLES = "entities conjunctions officers director_interests substantial_holdings".split()
_DOCUMENTS = """
create view documents as
select own.*, issuer_id, source, is_new from keyed_documents own join bare.documents using (doc_id)
where doc_id in (select doc_id from bare.documents where {condition})"""
_OF_WATCHED = "doc_id in (select doc_id from stored.party_links semi join watched using (party_id))"
_LAST_RUN = """
select strftime(max(processed_at), '%Y-%m-%d %H:%M'), count(*) from stored.documents
semi join (from bare.documents where is_new) using (doc_id)"""


class Narrowing(NamedTuple):
    party_ids: Collection[str] | None
    since: datetime.date | None
    new: bool


def add_views(database: Database, narrowing: Narrowing) -> list[str]:
    """Gives notes on what the narrowing leaves out."""
    watched = pa.table({"party_id": pa.array(narrowing.party_ids or (), pa.string())})
    add_table(database, "watched", watched)
    for name in QUESTIONS:
        database.execute(f"create view {name} as {question_query(database, name, narrowing)}")
    database.execute(_DOCUMENTS.format(condition=_condition(narrowing, _OF_WATCHED)))
    database.execute("create view parties as from bare.parties")
    for table in (*_TABLES, "party_links"):
        own = f"from stored.{table} where doc_id in (select doc_id from documents)"
        database.execute(f"create view {table} as {own}")
    return list(_notes(database, narrowing))


def question_query(database: Database, name: str, narrowing: Narrowing, ending: str = "") -> str:
    """`ending` orders and limits the rows, before their sentences are fetched."""
    is_watched = " or ".join(f"{column} in (from watched)" for column in QUESTIONS[name].parties)
    rows = f"bare.{name} where {_condition(narrowing, is_watched)} {ending}"
    columns = database.sql(f"from bare.{name}").columns
    columns.insert(columns.index("title"), "sentence")
    listed = ", ".join(f'"{column}"' for column in columns)
    return f"select {listed} from ({with_sentences(name, rows)})"


def _condition(narrowing: Narrowing, is_watched: str) -> str:
    conditions = ["true"]
    if narrowing.party_ids is not None:
        conditions.append(f"({is_watched})")
    if narrowing.since:
        conditions.append(f"date >= date '{narrowing.since}'")
    if narrowing.new:
        conditions.append("is_new")
    return " and ".join(conditions)


def _notes(database: Database, narrowing: Narrowing) -> Iterator[str]:
    if narrowing.new:
        [(time, count)] = database.sql(_LAST_RUN).fetchall()
        yield f"The last run added {counted(count, 'document')}" + (
            f", at {time} UTC." if time else "."
        )
    if narrowing.since:
        condition = _condition(narrowing._replace(since=None), _OF_WATCHED)
        if count := count_rows(database, f"bare.documents where date is null and {condition}"):
            yield f"--since leaves out {counted(count, 'document')} without a date."
