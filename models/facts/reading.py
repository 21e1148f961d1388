"""What the facts model reads of a document: the sentences with names, a name being one unit."""

import datetime
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

THE_ISSUER = "@"  # its party


class Kind(IntEnum):
    """Of a mention. Trained models depend on these numbers."""

    NOTHING = 0  # the answer when the text gives none
    UNDERSTOOD = 1  # the issuer, where the text leaves it unsaid
    PERSON = 2
    COMPANY = 3
    ASSET = 4
    ROLE = 5
    DAY = 6
    MONEY = 7
    PERCENT = 8
    CAPACITY = 9  # an adviser's


class Bit(IntEnum):
    """Where each group of a unit's flags starts. Trained models depend on these places too."""

    GAP = 0  # one for each `Gap`
    OPENS_SENTENCE = 4
    AFTER_SKIP = 5
    CAPITAL = 6
    CAPITALS = 7
    KIND = 8  # one for each `Kind`, on a mention's first unit
    OTHER_NAME = 18
    IN_ROLE = 19
    IN_OFFICER = 20
    UNTAGGED = 21  # a pronoun, "the Company", or a post that is no entity
    ISSUER = 22
    AUTHORITY = 23
    LEGAL_FORM = 24
    PRIVATE = 25
    FIRST_MENTION = 26
    OFTEN_NAMED = 27
    DEPTH = 28  # four, by how far into the document it is
    AGE = 32  # seven, by how long before the document's date
    END = 39


class Mention(NamedTuple):
    kind: Kind
    start: int  # in the document's text
    end: int
    name: str = ""  # a party's fullest name, a post without its organisation, or a value's words
    party: str = ""  # the same for all mentions of one person, company or asset
    entity_id: int | None = None  # a pronoun has that of the name which it stands for
    flags: int = 0
    day: datetime.date | None = None


# Every reading's mentions begin with these two, which stand nowhere in the text.
NOTHING, UNDERSTOOD = 0, 1
PLACELESS = (Mention(Kind.NOTHING, -1, -1), Mention(Kind.UNDERSTOOD, -1, -1, party=THE_ISSUER))


@dataclass(frozen=True, slots=True, eq=False)
class Reading:
    text: str  # the whole document
    # By unit
    words: list[str]  # in lower case; of a name, only the last word of several
    flags: NDArray[np.int64]
    starts: NDArray[np.int64]
    ends: NDArray[np.int64]
    mentions: list[Mention]  # in the order of their starts

    def __len__(self) -> int:
        return len(self.words)

    def part(self, start: int, end: int) -> "Reading":
        """The units and mentions that lie within these characters."""
        kept = slice(self.starts.searchsorted(start), self.ends.searchsorted(end, "right"))
        inside = [own for own in self.mentions if start <= own.start and own.end <= end]
        columns = (self.flags[kept], self.starts[kept], self.ends[kept])
        return Reading(self.text, self.words[kept], *columns, [*PLACELESS, *inside])
