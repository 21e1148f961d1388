"""Blank what a form prints among its values: its notes, and each page's header and footer."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import lru_cache

from gazetteers.wordlists import entries

_NOTES = [note.split() for note in entries("rules/form_notes")]
_OPENINGS = {note[0] for note in _NOTES}
_WORD = re.compile(r"[^\W_]+")
_MARKS_AFTER = re.compile(r"[:,.)”\"-]*")
_REVISION = r"(?:0?1/0?1/2011|11/0?3/2002|30/0?9/2001)"
_FURNITURE = re.compile(
    rf"\+?\s?See\s+chapter\s+19[^\n]{{0,25}}|for\s+personal\s+use\s+only"
    rf"|(?:{_REVISION}\s+)?Appendix\s+3[XYZ]\s+Page\s+\d+(?:\s+{_REVISION})?"
    r"|^[ \t\f]*(?:Appendix\s+3[XYZ]|Page\s\d+(?:\sof\s\d+)?)[ \t\r]*$"
    r"|(?:Change\s+of|Initial|Final)\s+Director['’]?s['’]?\s+Interest\s+Notice"
    r"|Date\s+of\s+Notice:[^\n]*",
    re.IGNORECASE | re.MULTILINE,
)
_LEAST_SHARE = 0.6  # of a note's words, for it to be that note
_MOST_LEFT_OUT = 2  # words of a note in a row
_LINES_OF_VALUE = 4  # that may stand between two lines of a note
_MOST_WORDS_BETWEEN = 60

Span = tuple[int, int]


def without_print(text: str) -> str:
    """The same length of text, with spaces for the printed words."""
    spans = [match.span() for match in _FURNITURE.finditer(text)]
    words = list(_WORD.finditer(text))
    taken: set[int] = set()
    for first, word in enumerate(words):
        if first not in taken and word[0].lower() in _OPENINGS:
            best = max((_matched(text, words, first, note) for note in _NOTES), key=len)
            taken.update(best)
    spans += (_with_marks(text, words[index]) for index in taken)
    chars = list(text)
    for start, end in spans:
        chars[start:end] = re.sub(r"[^\n]", " ", text[start:end])
    return "".join(chars)


def _matched(
    text: str, words: Sequence[re.Match[str]], first: int, note: Sequence[str]
) -> list[int]:
    """The words that are this note's. A value may stand after each of its lines."""
    if not all(map(_is_alike, (word[0] for word in words[first : first + 2]), note)):
        return []
    found, read = [first], 1
    while read < len(note):
        steps = (
            (index, ahead)
            for index, is_next in _places_after(text, words, found[-1])
            for ahead in range(read, min(read + 1 + _MOST_LEFT_OUT * is_next, len(note)))
            if _is_alike(words[index][0], note[ahead])
        )
        if (step := next(steps, None)) is None:
            break
        found.append(step[0])
        read = step[1] + 1
    is_whole = len(found) == len(note) or (
        len(found) > 3 and len(found) >= _LEAST_SHARE * len(note)
    )
    return found if is_whole else []


def _places_after(
    text: str, words: Sequence[re.Match[str]], last: int
) -> Iterator[tuple[int, bool]]:
    """The next word, and then the first of each line below. With each, whether it is the next."""
    lines = 0
    for index in range(last + 1, min(last + _MOST_WORDS_BETWEEN, len(words))):
        gap = text[words[index - 1].end() : words[index].start()]
        lines += "\n" in gap
        if lines > _LINES_OF_VALUE:
            return
        if "\n" in gap or (index == last + 1 and "\t" not in gap):
            yield index, index == last + 1


@lru_cache(maxsize=2**14)
def _is_alike(word: str, printed: str) -> bool:
    """But for a slip of typing or of OCR."""
    word = word.lower()
    is_close = len(printed) > 4 and SequenceMatcher(None, word, printed).ratio() >= 0.8
    return word == printed or is_close or (word, printed) == ("ii", "i")


def _with_marks(text: str, word: re.Match[str]) -> Span:
    after = _MARKS_AFTER.match(text, word.end())
    opens = text[word.start() - 1 : word.start()] in ("(", "“", '"', "'", "’")
    return word.start() - opens, after.end() if after else word.end()
