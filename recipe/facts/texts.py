"""The texts that facts are learned from, each with the parts of it that are labelled."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from pipeline.training.conjunctions import fold_of
from recipe.documents import FOLDS
from recipe.files import Record, read_records
from recipe.labelled import document_of, whole_texts
from transforms.names.keys import name_key

# Model-labelled passages of the unlabelled documents. Each word is given as offsets in its passage.
_MORE = Path(__file__).with_name("more_passages.jsonl.gz")
GIVEN_OPENING, GIVEN_PASSAGE = "Openings", "Passages"
OUR_OPENING, OUR_PASSAGE = "Further openings", "Further passages"
_OPENING = 6000  # characters, which tell whose document it is
_BEFORE, _AFTER = 600, 300  # read around a passage
_CUE = re.compile(r"appointed|resign|retire[ds]|stepp?(?:ed|ing)? down|acquisition of|subsidiary")
_MOST_CUES = 60


def records(data: Path) -> Iterator[Record]:
    """Each document that has labelled `passages`. An opening is one passage."""
    for record in read_records(data / "facts/train_documents.jsonl.gz"):
        yield record | {"passages": [record | {"set": GIVEN_OPENING}]}
    dev = {record["id"] for record in read_records(data / "facts/dev_texts.jsonl.gz")}
    passages: defaultdict[str, list[Record]] = defaultdict(list)
    for passage in read_records(data / "facts/train_passages.jsonl.gz"):
        passages[document_of(passage)].append(passage | {"set": GIVEN_PASSAGE})
    more: defaultdict[str, list[Record]] = defaultdict(list)
    for passage in read_records(_MORE):
        more[passage["id"]].append(passage)
    for key, text in whole_texts(data / "announcements").items():
        if (passages[key] or more[key]) and key not in dev:
            stretches = _stretches(text, passages[key])
            labelled = [*passages[key], *(_spelled_out(own, text) for own in more[key])]
            yield {"id": key, **_shortened(text, stretches, labelled)}


def fold_of_issuer(name: str) -> int:
    """By its first word, which its short forms and its subsidiaries share."""
    return fold_of(name_key(name).partition(" ")[0], FOLDS)


def _spelled_out(passage: Record, text: str) -> Record:
    own = text[passage["offset"] : passage["offset"] + passage["length"]]

    def words(value: list[int] | str) -> str:
        return own[slice(*value)] if isinstance(value, list) else value

    facts = {
        table: [{name: words(value) for name, value in fact.items()} for fact in passage[table]]
        for table in ("positions", "relations")
    }
    source = OUR_OPENING if passage["is_opening"] else OUR_PASSAGE
    return {"offset": passage["offset"], "text": own, "set": source, **facts}


def _stretches(text: str, passages: Sequence[Record]) -> list[list[int]]:
    """A long document's opening, its labelled passages, and others that may state facts."""
    cues = [match.span() for match in _CUE.finditer(text)][:_MOST_CUES]
    spans = [(own["offset"], own["offset"] + len(own["text"])) for own in passages]
    stretches = [[0, _line_end(text, _OPENING)]]
    for start, end in sorted([*spans, *cues]):
        start, end = text.rfind("\n", 0, max(start - _BEFORE, 0)) + 1, _line_end(text, end + _AFTER)
        if start > stretches[-1][1]:
            stretches.append([start, end])
        stretches[-1][1] = max(stretches[-1][1], end)
    return stretches


def _shortened(text: str, stretches: Sequence[Sequence[int]], passages: Sequence[Record]) -> Record:
    kept, moved = "", []
    for start, end in stretches:
        for passage in passages:
            if start <= passage["offset"] < end:
                first = passage["offset"] - start + len(kept)
                moved.append(passage | {"start": first, "end": first + len(passage["text"])})
        kept += f"{text[start:end]}\n\n"
    return {"text": kept, "passages": moved}


def _line_end(text: str, offset: int) -> int:
    found = text.find("\n", offset)
    return len(text) if found < 0 else found
