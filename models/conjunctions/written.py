"""Draw training examples from `written.txt`.

Real copies are rare, and so are holder lists and family firms.
"""

import re
import string
from collections.abc import Iterator
from pathlib import Path
from random import Random

from gazetteers.wordlists import entries
from models.conjunctions.examples import LabelledCandidate
from models.conjunctions.names import make_singular
from models.conjunctions.records import Label

_SOURCE = Path(__file__).with_name("written.txt")
_FROM_GAZETTEERS = {
    "given": "given_name.census",
    "family": "family_name.census",
    "town": "loc.geonames",
    "region": "region",
}
_SPLIT = re.compile(r"(?<!~),? (?:and|&) |(?<!~), ")
_MARKUP = re.compile(r"[\[\]~|^]")
_SHARED_START = re.compile(r"(\[+)(.+?)\]+ ")
_SHARED_END = re.compile(r" (\[+)([^\[]+?)\]+$")
_AFTER_COUNT = re.compile(r"(?<=^\d)x |(?<=^\d\d)x ")
_SLOT = re.compile(r"\{(\w+)\}")
_PLAIN_NAME = re.compile(r"[A-Z]\w+( [A-Z]\w+)*")
_AMPERSANDS = 0.15
_IN_CAPITALS = {"holder": 0.5, "heading": 0.15}


def written_examples(seed: int = 0) -> Iterator[LabelledCandidate]:
    random, slots, frames = Random(seed), _gazetteer_slots(), ""
    for line in _SOURCE.read_text(encoding="utf-8").splitlines():
        line = line.replace("\\n", "\n").replace("\\t", "\t")
        if line.startswith("$"):
            name, _, choices = line[1:].partition(": ")
            slots[name] = choices.split("; ")
        elif line.startswith("== "):
            frames = line[3:]
        elif line and not line.startswith("#"):
            count, candidates = _AFTER_COUNT.split(line) if line[0].isdigit() else (1, line)
            for template in candidates.split("; ") * int(count):
                marked = _fill(template, slots, random)
                frame = _fill("{" + frames + "}", slots, random)
                if random.random() < _AMPERSANDS * (3 if frames == "holder" else 1):
                    marked = re.sub(r"\band\b", "&", marked)
                yield _example(marked, frame, random.random() < _IN_CAPITALS.get(frames, 0))


def _gazetteer_slots() -> dict[str, list[str]]:
    slots = {
        "letter": list(string.ascii_uppercase),
        "digits": [str(number) for number in range(1, 99)],
    }
    for slot, name in _FROM_GAZETTEERS.items():
        slots[slot] = [line for line in entries(name) if _PLAIN_NAME.fullmatch(line)]
    onsets = "b br c d dr f g j k l m n p qu r s t th v w y z".split()
    vowels = "a a e i o oo u".split()
    syllables = [onset + vowel for onset in onsets for vowel in vowels]
    slots["coined"] = ["{opening}{syllable}{ending}", "{opening}{ending}{syllable}"]
    return slots | {
        "opening": [syllable.title() for syllable in syllables],
        "syllable": syllables,
        "ending": "l n r x nd rk th ll rra".split(),
    }


def _fill(template: str, slots: dict[str, list[str]], random: Random) -> str:
    return _SLOT.sub(lambda slot: _fill(random.choice(slots[slot[1]]), slots, random), template)


def _example(marked: str, frame: str, in_capitals: bool) -> LabelledCandidate:
    stray, _, candidate = marked.partition("|")[0].rpartition("^")
    start, end = _SHARED_START.match(candidate), _SHARED_END.search(candidate)
    own_start = start.end() if start else 0
    own_end = end.start() if end else len(candidate)
    items = _SPLIT.split(candidate[own_start:own_end])
    before, after = _shared_words(start), _shared_words(end)
    names = tuple(_MARKUP.sub("", f"{before} {item} {after}").strip() for item in items)
    label: Label
    if end:
        label = "right_copy"
    elif start:
        label = "left_copy"
    elif len(items) > 1:
        label = "external"
    else:
        label = "internal"
    plain = _MARKUP.sub("", marked)
    text = frame.replace("…", plain.upper() if in_capitals else plain)
    offset = frame.index("…") + len(stray)
    length = len(_MARKUP.sub("", candidate))
    return LabelledCandidate(text, offset, offset + length, label, names, "written", written=True)


def _shared_words(shared: re.Match[str] | None) -> str:
    if shared is None:
        return ""
    brackets, words = shared.groups()
    return make_singular(words) if brackets == "[[" else words
