"""The documents that failed or were read in part: why, and what to do."""

import pyarrow as pa

from pipeline.report.lists import Column, Listing
from transforms.store.database import Database, add_table

_AGAIN = "then run again with --retry_failed"
_CAUSES = {
    "empty": ("Empty file", "Download it again. The next run reads the new file."),
    "damaged": ("Damaged file", "Download it again. The next run reads the new file."),
    "encrypted": ("Needs a password", "Save a copy without the password in its place."),
    "unsupported": ("Unknown format", "Give it the right ending, or save it as PDF or text."),
    "encoding": ("Unknown characters", f"Give its --encoding or save it as UTF-8, {_AGAIN}."),
    "no_text": ("No text found", f"If it is a scan, install Tesseract, {_AGAIN}."),
    "too_large": ("Too large", f"Raise the limit that the reason names, {_AGAIN}."),
    "timeout": ("Took too long", f"Raise the limit that the reason names, {_AGAIN}."),
    "unreadable": ("Could not be opened", f"Check that it is there and readable, {_AGAIN}."),
    "internal": ("A fault in Ampersand", "Run with --retry_failed --verbose, and report it."),
    "unread": ("Pages not read", f"Read them in the original, or do as the reason says, {_AGAIN}."),
    "warning": ("Read in part", "Check the original for what the reason says is missing."),
}
_PROBLEMS = """
create table problems as
with found as (
    select doc_id, uri as source, record_id, coalesce(error_code, 'internal') as code,
           error as reason, null::int[] as pages, false as is_new
    from stored.documents where status = 'failed'
    union all
    select doc_id, source, record_id, if(len(unread_pages) > 0, 'unread', 'warning'),
           coalesce(warning, 'No text could be taken from them, as from a scan or a damaged page.'),
           unread_pages, is_new
    from documents where len(unread_pages) > 0 or warning is not null
)
select found.*, coalesce(cause, code) as cause, advice, pages[1] as page,
       nullif(array_to_string(pages, ', '), '') as unread,
       source || coalesce(' #' || record_id, '') as file
from found left join causes using (code)"""

BY_CAUSE = """
select cause, advice, count(*) as documents from problems
group by all order by documents desc, cause"""
PROBLEMS = Listing(
    "Problems",
    "from problems order by cause, file",
    [
        Column("Document", "file", "original"),
        Column("Problem", "cause", "choice"),
        Column("Pages", "unread"),
        Column("Reason", "reason"),
        Column("What to do", "advice"),
    ],
    "Search by file or reason",
)


def find_problems(database: Database) -> None:
    causes = [{"code": code, "cause": own[0], "advice": own[1]} for code, own in _CAUSES.items()]
    add_table(database, "causes", pa.Table.from_pylist(causes))
    database.execute(_PROBLEMS)
