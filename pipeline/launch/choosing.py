"""Compare the inputs with what the output holds. Rows are dropped only on proof."""

from collections import defaultdict
from collections.abc import Mapping, Set
from dataclasses import replace

from pipeline.launch.inputs import InputFile
from pipeline.launch.packing import Packer
from pipeline.launch.parsing import RowParser
from transforms.extract.archive import file_of
from transforms.extract.readers import reader_for
from transforms.extract.rows import is_nameless
from transforms.records.document import Failure
from transforms.store.ledger import ALL_READ, Entry, Ledger
from transforms.store.parsed import ParsedRow
from transforms.store.state import RowFile
from transforms.tables.table import printable


class Chooser:
    """Hands the packer the documents that are new, and notes those that they replace."""

    def __init__(
        self,
        known: Ledger,
        row_files: Mapping[str, RowFile],
        packer: Packer,
        retry_failed: bool,
        notes: list[str],
    ) -> None:
        self._known, self._packer = known, packer
        self._retry_failed, self._notes = retry_failed, notes
        self._by_uri: dict[str, list[str]] = defaultdict(list)
        for doc_id, entry in known.items():
            self._by_uri[entry.uri].append(doc_id)
        self.row_files = {
            uri: row_files[uri] for uri in row_files if printable(uri) in self._by_uri
        }
        self.seen: set[str] = set()  # the documents of the inputs
        self.dropped: set[str] = set()  # known ones that have gone, or whose successor is at hand
        self.to_read_again: dict[str, InputFile] = {}  # known ones that have no successor yet

    def must_parse(self, file: InputFile) -> bool:
        """Whether it is a file of rows that is new or changed, or not all there."""
        if not file.holds_rows:
            return False
        held, last = self._by_uri.get(printable(file.uri), []), self.row_files.get(file.uri)
        if not file.version or last is None:
            return True
        if (last.version, last.documents) != (file.version, len(held)):
            return True
        entries = (self._known[doc_id] for doc_id in held)
        return any(not entry.version or self._to_retry(entry) for entry in entries)

    def offer_file(self, file: InputFile, parser: RowParser) -> None:
        if file.holds_rows:
            self._offer_rows(file, parser)
            return
        doc_id = file.doc_id
        self.seen.add(doc_id)
        if doc_id not in self._known:
            self._packer.add_file(file)
        elif self._is_outdated(self._known[doc_id], file.version):
            self.to_read_again[doc_id] = file

    def offer_stored(self, stored: Ledger, whole_uris: Set[str]) -> None:
        """Follow other outputs, which hold every document of `whole_uris`."""
        for doc_id, entry in stored.items():
            known = self._known.get(doc_id)
            is_better_read = known is not None and entry.unread < known.unread
            if self._wants(doc_id, entry.version, is_better_read):
                self._packer.add_stored(entry)
        for uri in whole_uris:
            self.dropped.update(self._unseen(uri))

    def drop_gone_members(self, archives: Set[str]) -> None:
        """Once all is offered. Of these archives, that was every member."""
        for uri in self._by_uri if archives else ():
            if file_of(uri) in archives:
                self.dropped.update(self._unseen(uri))

    def _offer_rows(self, file: InputFile, parser: RowParser) -> None:
        """Rows are compared by their contents, so a file that has grown costs only its new rows."""
        held, last = self._by_uri.get(printable(file.uri), []), self.row_files.get(file.uri)
        if not self.must_parse(file):
            self.seen.update(held)
            return
        count, nameless, failure = 0, 0, None
        for row in parser.rows(file):
            count, document = count + 1, row.document
            if document.record_id is None:
                failure = document.failure
            elif document.failure and is_nameless(document.record_id, document.failure.code):
                nameless += 1
                row = self._beside_known_row(row)
            if self._wants(row.document.doc_id, row.version):
                self._packer.add_row(row)

        unseen = self._unseen(printable(file.uri))
        nameless_before = last.nameless if last else None
        if nameless_before is None:
            entries = (self._known[doc_id] for doc_id in held)
            nameless_before = sum(
                is_nameless(entry.record_id, entry.error_code) for entry in entries
            )
        kept = []
        if failure and not _shows_no_rows(file, failure):
            kept = unseen
        elif nameless > nameless_before:  # a newly unreadable row may be any of these
            kept = [doc_id for doc_id in unseen if not self._known[doc_id].error_code]
        if kept:
            self._notes.append(
                f"{file.uri} could not be read in full, "
                f"so {len(kept):,} of its earlier rows are kept"
            )
        self.seen.update(kept)
        self.dropped.update(set(unseen).difference(kept))
        # A file that could not be opened may be mended without a change to its version.
        version = "" if failure and failure.code == "unreadable" else file.version
        self.row_files[file.uri] = RowFile(
            version, count + len(kept), nameless_before if kept else nameless
        )

    def _beside_known_row(self, nameless: ParsedRow) -> ParsedRow:
        """In a file without ids, a sound row had the same place, and so the same name."""
        document = nameless.document
        known = self._known.get(document.doc_id)
        if known is None or known.error_code:
            return nameless
        return nameless._replace(document=replace(document, record_id=f"{document.record_id}+"))

    def _unseen(self, uri: str) -> list[str]:
        return [doc_id for doc_id in self._by_uri.get(uri, ()) if doc_id not in self.seen]

    def _wants(self, doc_id: str, version: str, is_better_read: bool = False) -> bool:
        """Whether to do a document whose text is at hand."""
        if doc_id in self.seen:
            return False
        self.seen.add(doc_id)
        if doc_id not in self._known:
            return True
        if is_better_read or self._is_outdated(self._known[doc_id], version):
            self.dropped.add(doc_id)
            return True
        return False

    def _is_outdated(self, entry: Entry, version: str) -> bool:
        return entry.version != version or self._to_retry(entry)

    def _to_retry(self, entry: Entry) -> bool:
        return self._retry_failed and (entry.failed or entry.unread != ALL_READ)


def _shows_no_rows(file: InputFile, failure: Failure) -> bool:
    """Without a byte, JSON Lines is whole and has no rows, but Parquet has been cut short."""
    return failure.code == "empty" and (file.size > 0 or reader_for(file.uri).streamed)
