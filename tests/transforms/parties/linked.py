"""Outputs of a few marked documents, linked."""

from dataclasses import replace
from hashlib import sha256

import pyarrow.parquet as pq

from gazetteers.registers import Register
from tests.pipeline.jobs import rows
from tests.transforms.marked import stated
from transforms.parties.corrections import read_corrections
from transforms.parties.linking import Given, update_parties
from transforms.store.reading import OutputReader, file_name
from transforms.tables.schemas import to_tables

# Invented numbers, with the right check digits
ABN, ACN, OTHER_ABN = "49 999 000 127", "999 000 127", "52 999 000 777"


def by(issuer, text="", *, ticker=None):
    """An announcement of this issuer."""
    code = f" (ASX: {ticker})" if ticker else ""
    return f'[ORG {issuer}]{code} ("the Company") is pleased to announce this update.\n\n{text}'


def appoints(issuer, person, text=""):
    return by(issuer, f"The Company has appointed [PER {person}] as [ROLE Director]. {text}")


def news(*names):
    """An article without an issuer, about companies."""
    return "Shares rose, traders said, at " + ", then at ".join(f"[ORG {n}]" for n in names) + "."


class Linked:
    def __init__(self, folder, register=()):
        self.folder, self.register, self.parts = folder, Register(tuple(register)), 0

    def add(self, **texts):
        """A part with a document for each text, whose file is named by its keyword."""
        found = []
        for name, text in texts.items():
            analysis = stated(text, self.register, uri=f"/in/{name}.txt")
            document = replace(analysis.document, sha256=sha256(text.encode()).hexdigest())
            found.append(replace(analysis, document=document))
        self.parts += 1
        for name, table in to_tables(found, run_id=f"run{self.parts}", model_id="model").items():
            (self.folder / name).mkdir(parents=True, exist_ok=True)
            pq.write_table(table, self.folder / name / f"{self.parts}.parquet")
        (self.folder / "_SUCCESS").touch()
        return self

    def remove(self, part):
        for path in self.folder.glob(f"*/{part}.parquet"):
            path.unlink()
        return self

    def link(self, *lines, afresh=False):
        """`lines` of corrections, below the header "correction,name,other,file,other file,…"."""
        path = self.folder / "corrections.csv"
        path.write_text("\n".join(["correction,name,other,file,other file,fact,detail", *lines]))
        given = Given(self.register, read_corrections(str(path)))
        self.stamp = update_parties(OutputReader(str(self.folder)), given, afresh=afresh)
        return self

    def rows(self, table):
        return rows(self.folder, table)

    @property
    def links(self):
        """By the file's name without its ending, and the key."""
        names = {row["doc_id"]: file_name(row["uri"])[:-4] for row in self.rows("documents")}
        return {(names[row["doc_id"]], row["name_key"]): row for row in self.rows("party_links")}

    @property
    def ids(self):
        return {reference: row["party_id"] for reference, row in self.links.items()}

    def party(self, document, key):
        [party] = [
            row for row in self.rows("parties") if row["party_id"] == self.ids[document, key]
        ]
        return party

    def groups(self, word):
        """For each party with this word in a name, its documents' names, run together."""
        found = {}
        for (document, key), party in sorted(self.ids.items()):
            if word in key:
                found[party] = found.get(party, "") + document
        return sorted(found.values())


def linked(folder, *texts, register=()):
    """The documents are called a, b, c and so on."""
    return Linked(folder, register).add(**dict(zip("abcdefghijkl", texts, strict=False))).link()
