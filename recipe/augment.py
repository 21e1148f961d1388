"""New labelled texts from old ones: other names, other letter case, other line breaks."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import accumulate
from random import Random

import regex

from gazetteers.wordlists import LEGAL_FORMS, any_of, word_set
from models.crf.labels import Span, assign_levels
from models.entities.training.data import Example
from recipe.names import WORD, Names

Edit = tuple[int, int, str]
Company = tuple[str, list[Span]]  # a name, and the places inside it
_LEGAL_FORM = regex.compile(
    rf"(?i)\s(?:{any_of(word_set(LEGAL_FORMS, 'usual'))}|corp(?:oration)?)$"
)
NewWords = dict[str, str | None]  # what stands for each word, by its lower case. None keeps it
_LOWER_CASE = regex.compile(r"[a-z]")
# Shares of the examples, of their short lines, and of the companies' and products' new words.
_ALL_IN_CAPITALS, _ALONE, _LINES_IN_CAPITALS, _IN_LOWER_CASE = 0.06, 0.2, 0.04, 0.03


def vary(example: Example, names: Names) -> Example:
    example = _swap_companies(example, names)
    new_words = _new_words(example, names)
    example = _edited(example, _swap_words(example, new_words))
    example = _with_evidence_for(new_words, example, names.random)
    example = _edited(example, _line_breaks(example, names.random))
    if names.random.random() < _ALL_IN_CAPITALS:
        # In such a document the evidence from letter case would be missing too.
        return replace(_edited(example, _capitals(example, names.random, 1)), elsewhere=None)
    return _edited(example, _capitals(example, names.random, _LINES_IN_CAPITALS))


def _with_evidence_for(new_words: NewWords, example: Example, random: Random) -> Example:
    """A new word inherits what the document said of the old one. Some excerpts stand alone."""
    if not example.elsewhere or random.random() < _ALONE:
        return replace(example, elsewhere=None)
    renamed = {
        (new_words.get(word) or word).lower(): flags for word, flags in example.elsewhere.items()
    }
    return replace(example, elsewhere=renamed)


def _edited(example: Example, edits: Iterable[Edit]) -> Example:
    """Replace stretches, which are in order and hold no span's edge inside them."""
    edits = list(edits)
    ends = [end for _, end, _ in edits]
    shifts = [0, *accumulate(len(new) - (end - start) for start, end, new in edits)]
    parts = [
        example.text[before:start] + new
        for before, (start, _, new) in zip([0, *ends], edits, strict=False)
    ]
    rest = example.text[max(ends, default=0) :]

    def moved(offset: int) -> int:
        return offset + shifts[bisect_right(ends, offset)]

    spans = tuple(Span(moved(start), moved(end), kind) for start, end, kind in example.spans)
    return replace(example, text="".join(parts) + rest, spans=spans)


def _swap_companies(example: Example, names: Names) -> Example:
    """Put listed companies for some that are named in full and never by their first word alone."""
    heights = assign_levels(example.spans, "innermost")
    text_of = {span: example.text[span.start : span.end] for span in heights if span.type == "ORG"}
    short = {text.split()[0].lower() for text in text_of.values() if not _LEGAL_FORM.search(text)}
    chosen: dict[str, Company | None] = {}
    swaps: dict[Span, Company] = {}
    for span, text in text_of.items():
        if heights[span] or not _LEGAL_FORM.search(text) or text.split()[0].lower() in short:
            continue
        drawn = names.company() if names.random.random() < 0.5 else None
        if company := chosen.setdefault(" ".join(text.lower().split()), drawn):
            name, places = company
            swaps[span] = (_cased_like(text, name), places)
    edited = _edited(example, [(span.start, span.end, name) for span, (name, _) in swaps.items()])
    inner = [
        Span(new.start + start, new.start + end, kind)
        for old, new in zip(example.spans, edited.spans, strict=True)
        if old in swaps
        for start, end, kind in swaps[old][1]
    ]
    return replace(edited, spans=(*edited.spans, *inner))


def _swap_words(example: Example, new: NewWords) -> Iterator[Edit]:
    """Replace names' distinctive words, each by one word throughout, so that short forms match."""
    edges = {edge for span in example.spans for edge in (span.start, span.end)}
    named = _covered(span for span in example.spans if span.type not in ("ROLE", "OFFICER"))
    for match in WORD.finditer(example.text):
        start, end = match.span()
        word = new.get(match[0].lower())
        if word and start in named and edges.isdisjoint(range(start + 1, end)):
            yield start, end, _cased_like(match[0], word)


def _new_words(example: Example, names: Names) -> NewWords:
    random = names.random
    new: NewWords = {}
    # People first, then by length, so that a word takes its kind from its innermost name.
    for span in sorted(example.spans, key=lambda span: (span.type != "PER", span.end - span.start)):
        if span.type in ("OFFICER", "ROLE", "LAW"):
            continue
        words = WORD.findall(example.text, span.start, span.end)
        for place, word in enumerate(words):
            key = word.lower()
            if key in new:
                continue
            if span.type == "PER":
                part = "family" if place == len(words) - 1 else "given"
                new[key] = names.word(part) if len(word) > 2 else None
            elif _is_worth_swapping(key, names, is_first=place == 0):
                is_acronym = word.isupper() and len(word) < 5
                drawn = names.acronym(len(word)) if is_acronym else names.word(span.type)
                may_be_brand = span.type in ("ORG", "PRODUCT") and drawn.lower() not in names.common
                is_lower = may_be_brand and len(drawn) > 4 and random.random() < _IN_LOWER_CASE
                new[key] = drawn.lower() if is_lower else drawn
            if key in new and random.random() < 0.15:
                new[key] = None
    return new


def _is_worth_swapping(word: str, names: Names, *, is_first: bool) -> bool:
    if word in names.familiar:
        return False
    if word not in names.common:
        return True
    return is_first and names.random.random() < 0.3


def _capitals(example: Example, random: Random, share: float) -> Iterator[Edit]:
    """Put a share of the short lines in capitals, or with a share of 1, every line."""
    for line in regex.finditer(r".+", example.text):
        if random.random() < share and (share == 1 or len(line[0]) <= 70):
            # Letter by letter, so that no span's edge falls inside an edit.
            for letter in _LOWER_CASE.finditer(example.text, *line.span()):
                yield *letter.span(), letter[0].upper()


def _line_breaks(example: Example, random: Random) -> Iterator[Edit]:
    """As other extractors do, wrap long lines elsewhere or not at all, or part some short ones."""
    text, inside = example.text, _covered(example.spans)
    style = random.choice(["keep", "keep", "wrap", "unwrap", "blocks", "blocks"])
    width = random.randint(45, 110)
    line_start = new_line_start = 0
    for space in regex.finditer(r"\s+", text):
        start, end = space.span()
        old = new = space[0]
        is_wrap = old == "\n" and start - line_start > 60 and text[start - 1] not in ".:"
        may_end_block = old == "\n" and not is_wrap and start not in inside
        if style in ("wrap", "unwrap") and is_wrap:
            new = " "
        if style == "wrap" and new == " " and start - new_line_start > width:
            new = "\n"
        if style == "blocks" and may_end_block and random.random() < 0.6:
            new = "\n\n"
        if "\n" in old:
            line_start = end
        if "\n" in new:
            new_line_start = end
        if new != old:
            yield start, end, new


def _covered(spans: Iterable[Span]) -> set[int]:
    return {offset for span in spans for offset in range(span.start, span.end)}


def _cased_like(old: str, new: str) -> str:
    return new.upper() if old.isupper() and len(new.upper()) == len(new) else new
