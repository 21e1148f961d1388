"""The questions that have a view, and how each view's rows get their sentences."""

from typing import NamedTuple

from pipeline.console import counted
from transforms.store.database import Database


class Question(NamedTuple):
    parties: tuple[str, ...]  # the columns that hold the ids of its parties
    shown: str  # the columns that a terminal has room for
    order: str = "date desc, doc_id, start_char"


QUESTIONS = {
    "changes": Question(
        ("person_id", "organisation_id"),
        "date, ticker, person, change, role, organisation, effective_date",
    ),
    "trades": Question(
        ("director_id", "company_id"),
        "changed_on, ticker, director, direction, quantity, amount, nature",
    ),
    "holdings": Question(
        ("holder_id", "company_id"),
        "changed_on, ticker, holder, change, company, percent_before, percent_after",
    ),
    "relations": Question(
        ("subject_id", "object_id"), "date, ticker, subject, relation, object, value"
    ),
    "deals": Question(
        ("subject_id", "object_id"), "date, ticker, subject, relation, object, value"
    ),
    "mentions": Question(("party_id",), "date, ticker, party, sentence"),
    "people": Question(
        ("person_id", "organisation_id"),
        "person, status, roles, organisation, first_seen, last_seen",
        "organisation, status = 'past', person, person_id",
    ),
}
NEWS = {"changes": "change", "trades": "trade", "holdings": "holding", "deals": "deal"}


def with_sentences(question: str, rows: str) -> str:
    """A query for these rows of a question's bare view, each with its `sentence`."""
    sentence = f"sentence_of('{question}', doc_id, start_char, end_char)"
    return f"select *, {sentence} as sentence from (from {rows})"


def news(database: Database) -> str:
    """What the last run found that no earlier one had, such as "2 changes, 1 trade, …"."""
    counts = ", ".join(f"(select count(*) from bare.{view} where is_new)" for view in NEWS)
    [found] = database.sql(f"select {counts}").fetchall()
    return ", ".join(map(counted, found, NEWS.values()))
