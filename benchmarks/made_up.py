"""Made-up announcements, and a made-up output of any size, with 30 mentions in a document.

Each issuer has a board and advisers, and its documents name them in several ways, beside a long
tail of other companies and people. Names are drawn as often as the census finds them.
"""

import datetime
import random
from collections import defaultdict
from functools import cache
from itertools import accumulate
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from gazetteers.wordlists import entries, read_list
from transforms.names.keys import name_key
from transforms.tables.schemas import SCHEMAS

MENTIONS, PART, PER_ISSUER = 30, 2000, 40
_SYLLABLES = (
    "ba bre cor dra esk fen gal hol ith jun kes lor mor nar ost pel quil ros tan vor".split()
)
_FORMS = ["Limited", "Ltd", "Pty Ltd", "Inc", "plc", "Holdings Limited"]
_FILLER = "was named in this announcement, which has nothing more to say."
_ANNOUNCEMENT = """{0} (ASX: {ticker})
{day:%d %B %Y}

Board and corporate update

{0} announces that {1} has been appointed as a Non-Executive Director. {2} remains Chairman, and
{3} is the Managing Director. The Company has agreed to acquire {10} from {11} for $2.5 million.
{7} advised on the purchase, and {8} and {9} were consulted. The board thanks {5} and {6} of {12}
for their work with {13}. Trading on {14} resumes today.

{4}
Company Secretary
"""


class Names:
    """Each name follows from its number, so that no list of them grows with the output."""

    def __init__(self) -> None:
        self._trades = entries("trade_word")
        self._given, self._family = (
            read_list(f"rules/{part}_shares.census") for part in ("given", "family")
        )
        self._given_shares, self._family_shares = (
            list(accumulate(int(line.spelling) for line in lines))
            for lines in (self._given, self._family)
        )

    def company(self, number: int) -> list[str]:
        """Its full name, that without its legal form, and its first word."""
        chance = random.Random(number)
        word = "".join(chance.choices(_SYLLABLES, k=4)).title()
        bare = f"{word} {chance.choice(self._trades)}"
        return [f"{bare} {chance.choice(_FORMS)}", bare, word]

    def person(self, number: int) -> list[str]:
        """Their usual name, with a middle name, and with an initial."""
        chance = random.Random(-number)
        given, middle = (
            line.entry.title()
            for line in chance.choices(self._given, cum_weights=self._given_shares, k=2)
        )
        family = chance.choices(self._family, cum_weights=self._family_shares)[0].entry.title()
        if chance.random() < 0.3:  # the census's tail
            family = "".join(chance.choices(_SYLLABLES, k=3)).title()
        return [f"{given} {family}", f"{given} {middle} {family}", f"{given[0]} {family}"]


def announcement(number: int, documents: int) -> str:
    """The text of one of so many."""
    chance = random.Random(number)
    issuer = chance.randrange(max(1, documents // PER_ISSUER))
    cast = [name for _, name in _cast(issuer, documents, _names(), chance)]
    ticker = "".join(chr(ord("A") + issuer // 26**place % 26) for place in range(3))
    return _ANNOUNCEMENT.format(*cast, ticker=ticker, day=_day(number, documents))


@cache
def _names() -> Names:
    return Names()


def _day(number: int, documents: int) -> datetime.date:
    return datetime.date(2020, 1, 1) + datetime.timedelta(number * 2000 // documents)


def write_output(folder: Path, documents: int) -> None:
    names, chance = _names(), random.Random(0)
    for first in range(0, documents, PART):
        tables = defaultdict(list)
        for number in range(first, min(first + PART, documents)):
            _add_document(tables, number, documents, names, chance)
        for table, schema in SCHEMAS.items():
            (folder / table).mkdir(parents=True, exist_ok=True)
            rows = pa.Table.from_pylist(tables[table], schema)
            pq.write_table(rows, folder / table / f"{first:09}.parquet", compression="zstd")
    (folder / "_SUCCESS").touch()


def _cast(
    issuer: int, documents: int, names: Names, chance: random.Random
) -> list[tuple[str, str]]:
    """The issuer, four of its board, three of its advisers, an exchange and six strangers."""

    def stranger() -> int:
        return int(documents ** chance.random() * 3)  # a few are everywhere, and most are rare

    board = [issuer * 7 + seat for seat in chance.sample(range(9), 4)]  # two seats are shared
    people = [names.person(number) for number in (*board, *(10**9 + stranger() for _ in range(2)))]
    advisers = [10**8 + (issuer + 31 * seat) % 300 for seat in range(3)]
    companies = map(names.company, (issuer, *advisers, *(stranger() for _ in range(4))))
    spelled = [("ORG", own, (7, 2, 1)) for own in companies]
    spelled[1:1] = [("PER", own, (16, 3, 1)) for own in people]
    return [(type, chance.choices(own, often)[0]) for type, own, often in spelled] + [
        ("ORG", "ASX")
    ]


def _add_document(
    tables: dict[str, list[dict]], number: int, documents: int, names: Names, chance: random.Random
) -> None:
    issuer, doc_id = chance.randrange(max(1, documents // PER_ISSUER)), f"{number:024x}"
    cast, text, places = _cast(issuer, documents, names, chance), "", []
    keys = [name_key(name, type) for type, name in cast]
    for entity_id in range(MENTIONS):
        who = entity_id if entity_id < len(cast) else chance.choice([0, 0, 0, 1, 2, 9])
        type, name = cast[who]
        written = name if who == entity_id else name.split()[0 if type == "ORG" else -1]
        line = f"{written} {_FILLER}\n"
        place = {"doc_id": doc_id, "start_char": len(text), "confidence": chance.uniform(0.7, 1)}
        mention = {"entity_id": entity_id, "depth": 0, "type": type, "in_running_text": False}
        spelled = {"text": written, "name": written, "canonical_name": name, "name_key": keys[who]}
        tables["entities"].append(place | mention | spelled | {"end_char": len(text + written)})
        places.append(place | {"end_char": len(text + line) - 1})
        text += line

    def ends(**who: int) -> dict[str, str]:
        named = {column: cast[index][1] for column, index in who.items()}
        return named | {f"{column}_key": keys[index] for column, index in who.items()}

    day = _day(number, documents)
    source = {"doc_id": doc_id, "uri": f"/in/{number}.txt", "sha256": doc_id, "status": "ok"}
    header = {"ticker": f"{issuer:03X}", "date": day, "title": "Update", "kind": "update"}
    tables["documents"].append(source | header | ends(issuer=0) | {"text": text, "run_id": "run"})
    for seat in (1, 2):
        status = chance.choices(["holds", "joins", "leaves"], [18, 1, 1])[0]
        post = {"entity_id": seat, "role": "Director", "role_class": "director", "status": status}
        tables["officers"].append(places[seat] | post | ends(person=seat, organisation=0))
    if chance.random() < 0.5:
        relation = chance.choice(["acquires", "advises", "agreement", "shareholder", "subsidiary"])
        tables["relations"].append(places[10] | {"relation": relation} | ends(subject=10, object=0))
    if chance.random() < 0.1:
        trade = {"form": "3Y", "changed_on": day, "direction": "acquired", "quantity": number}
        tables["director_interests"].append(places[1] | trade | ends(director=1, company=0))
    if chance.random() < 0.05:
        holding = {"form": "604", "changed_on": day, "percent_after": 7.5, "votes_after": number}
        tables["substantial_holdings"].append(places[11] | holding | ends(holder=11, company=0))
