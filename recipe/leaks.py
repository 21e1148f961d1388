"""Find the written examples that stand in the dev data, which would flatter its figures."""

import re
from collections.abc import Collection, Iterable
from pathlib import Path

from models.conjunctions import written
from recipe.files import Record, read_records

WRITTEN = Path(written.__file__).with_suffix(".txt")
_NO_EXAMPLES = ("#", "$", "==")  # how a comment, a slot and a choice of frames begin
_DRAWS = re.compile(r"^\d+x ")
_MARKUP = re.compile(r"[\[\]~]")


def wording(text: str) -> str:
    """The words alone: without case, marks and spacing, and with "and" for "&"."""
    return " ".join(re.findall(r"\w+", text.casefold().replace("&", " and ")))


def literal_examples(path: Path = WRITTEN) -> set[str]:
    """The wording of each written candidate that has no slot to fill."""
    found = set()
    for line in path.read_text(encoding="utf-8").splitlines():
        if not line or line.startswith(_NO_EXAMPLES):
            continue
        unescaped = line.replace("\\n", " ").replace("\\t", " ")
        for template in _DRAWS.sub("", unescaped).split("; "):
            candidate = template.partition("|")[0].rpartition("^")[2]
            if "{" not in candidate:
                found.add(wording(_MARKUP.sub("", candidate)))
    return found


def is_among(candidate: Record, literals: Collection[str]) -> bool:
    return _candidate_wording(candidate) in literals


def leaks(folder: Path, literals: Collection[str]) -> set[str]:
    """The literals that stand in a folder's `dev.jsonl.gz`, or in `dev_joined.jsonl.gz` if any."""
    candidates = read_records(folder / "dev.jsonl.gz")
    found = {_candidate_wording(record) for record in candidates if is_among(record, literals)}
    joined = folder / "dev_joined.jsonl.gz"
    if joined.exists():
        for record in read_records(joined):
            found |= _across(record["text"], record["at"], literals)
    return found


def _candidate_wording(record: Record) -> str:
    return wording(record["text"][record["start"] : record["end"]])


def _across(text: str, at: int, literals: Iterable[str]) -> set[str]:
    """The literals that reach across the conjunction at this offset, whose ends have no label."""
    before, after = f" {wording(text[:at])} ", f"{wording(text[at:])} "
    return {
        literal
        for literal in literals
        for conjunction in re.finditer(r"\band\b", literal)
        if before.endswith(f" {literal[: conjunction.start()]}")
        and after.startswith(f"{literal[conjunction.start() :]} ")
    }
