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
_LEGAL_FORM = regex.compile(
    rf"(?i)\s(?:{any_of(word_set(LEGAL_FORMS, 'usual'))}|corp(?:oration)?)$"
)


def vary(example: Example, names: Names) -> Example:
    example = _swap_companies(example, names)
    example = _edited(example, _swap_words(example, names))
    example = _edited(example, _capitals(example, names.random))
    return _edited(example, _line_breaks(example, names.random))


def _edited(example: Example, edits: Iterable[Edit]) -> Example:
    """Replace stretches, which are in order and hold no span's edge inside them."""
    edits = list(edits)
    ends = [end for _, end, _ in edits]
    shifts = [0, *accumulate(len(new) - (end - start) for start, end, new in edits)]
    parts = [
        example.text[before:start] + new
        for before, (start, _, new) in zip([0, *ends], edits, strict=False)
    ]
    spans = tuple(
        Span(start + shifts[bisect_right(ends, start)], end + shifts[bisect_right(ends, end)], kind)
        for start, end, kind in example.spans
    )
    return replace(example, text="".join(parts) + example.text[max(ends, default=0) :], spans=spans)


def _swap_companies(example: Example, names: Names) -> Example:
    """Put a listed company in place of some that are named in full and never by their first word alone."""
    heights = assign_levels(example.spans, "innermost")
    text_of = {span: example.text[span.start : span.end] for span in heights if span.type == "ORG"}
    short = {text.split()[0].lower() for text in text_of.values() if not _LEGAL_FORM.search(text)}
    chosen: dict[str, tuple[str, list[Span]] | None] = {}
    swaps: dict[Span, tuple[str, list[Span]]] = {}
    for span, text in text_of.items():
        if not heights[span] and _LEGAL_FORM.search(text) and text.split()[0].lower() not in short:
            key = " ".join(text.lower().split())
            if company := chosen.setdefault(
                key, names.company() if names.random.random() < 0.5 else None
            ):
                swaps[span] = (_cased_like(text, company[0]), company[1])
    edited = _edited(example, [(span.start, span.end, name) for span, (name, _) in swaps.items()])
    inner = [
        Span(new.start + start, new.start + end, kind)
        for old, new in zip(example.spans, edited.spans, strict=True)
        if old in swaps
        for start, end, kind in swaps[old][1]
    ]
    return replace(edited, spans=(*edited.spans, *inner))


def _swap_words(example: Example, names: Names) -> Iterator[Edit]:
    """Replace the distinctive words of names, each by the same word throughout, so that short forms still match."""
    text, random = example.text, names.random
    new: dict[str, str | None] = {}
    edges = {edge for span in example.spans for edge in span[:2]}
    # People first, then by length, so that a word takes its kind from the innermost name that it is in.
    for span in sorted(example.spans, key=lambda span: (span.type != "PER", span.end - span.start)):
        words = (
            WORD.findall(text, span.start, span.end)
            if span.type not in ("OFFICER", "ROLE", "LAW")
            else []
        )
        for place, word in enumerate(words):
            key = word.lower()
            if key in new:
                continue
            if span.type == "PER":
                new[key] = (
                    names.word("family" if place == len(words) - 1 else "given")
                    if len(word) > 2
                    else None
                )
            elif key not in names.familiar and (
                key not in names.common or (place == 0 and random.random() < 0.3)
            ):
                is_acronym = word.isupper() and len(word) < 5
                new[key] = names.acronym(len(word)) if is_acronym else names.word(span.type)
            if key in new and random.random() < 0.15:
                new[key] = None
    named = {
        place
        for start, end, kind in example.spans
        if kind not in ("ROLE", "OFFICER")
        for place in range(start, end)
    }
    for match in WORD.finditer(text):
        start, end = match.span()
        if (
            (word := new.get(match[0].lower()))
            and start in named
            and edges.isdisjoint(range(start + 1, end))
        ):
            yield start, end, _cased_like(match[0], word)


def _capitals(example: Example, random: Random) -> Iterator[Edit]:
    for line in regex.finditer(r"(?m)^.{3,70}$", example.text):
        if random.random() < 0.04 and line[0].isascii():
            # Letter by letter, so that no span's edge falls inside an edit.
            for letter in regex.finditer(
                r"[a-z]", example.text, pos=line.start(), endpos=line.end()
            ):
                yield *letter.span(), letter[0].upper()


def _line_breaks(example: Example, random: Random) -> Iterator[Edit]:
    """Wrap long lines elsewhere or not at all, and part some short lines by a blank one, as other extractors do."""
    text, style = (
        example.text,
        random.choice(["keep", "keep", "wrap", "unwrap", "blocks", "blocks"]),
    )
    inside = {place for span in example.spans for place in range(span.start, span.end)}
    width, line_start, new_start = random.randint(45, 110), 0, 0
    for space in regex.finditer(r"\s+", text):
        start, end = space.span()
        is_wrap = space[0] == "\n" and start - line_start > 60 and text[start - 1] not in ".:"
        new = space[0]
        if style in ("wrap", "unwrap") and is_wrap:
            new = " "
        if style == "wrap" and new == " " and start - new_start > width:
            new = "\n"
        if (
            style == "blocks"
            and new == "\n"
            and not is_wrap
            and start not in inside
            and random.random() < 0.6
        ):
            new = "\n\n"
        line_start, new_start = (
            end if "\n" in space[0] else line_start,
            end if "\n" in new else new_start,
        )
        if new != space[0]:
            yield start, end, new


def _cased_like(old: str, new: str) -> str:
    return new.upper() if old.isupper() and len(new.upper()) == len(new) else new
