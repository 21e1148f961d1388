"""Text with nested highlights as HTML, for the report and for notebooks.

All that comes from a document is escaped.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from html import escape
from importlib.resources import files
from itertools import takewhile
from typing import NamedTuple

from markupsafe import Markup

from gazetteers.tokens import tidy

STYLE = (files("pipeline") / "markup.css").read_text(encoding="utf-8")
MOST_CHARACTERS = 500_000  # a browser takes seconds to lay out more
_DOUBTFUL = 0.8
TYPE_WORDS = {
    "ORG": "organisation",
    "PER": "person",
    "ROLE": "position",
    "OFFICER": "office holder",
    "ASSET": "project or asset",
    "LOC": "place",
    "PRODUCT": "product",
    "LAW": "law or rule",
}
_BLANK_LINES = re.compile(r"(\n)([\r\n\f]*[\n\f])")


@dataclass(frozen=True, slots=True)
class Mark:
    """An entity to highlight."""

    start: int
    end: int
    type: str
    name: str
    canonical_name: str | None
    confidence: float
    href: str | None = None  # of its party's page


class Anchor(NamedTuple):
    """A stretch of text that a link can point at. Its ends have the ids ID and ID-end."""

    id: str
    start: int
    end: int


def highlight(
    text: str,
    marks: Iterable[Mark],
    page_offsets: Sequence[int] = (),
    anchors: Iterable[Anchor] = (),
) -> Markup:
    """The first `MOST_CHARACTERS` of a text, with a note if there are more.

    Marks come in reading order.
    """
    shown = text[:MOST_CHARACTERS]
    breaks = [
        (offset, f'<span class="page" id="p{n}" data-page="{n}"></span>')
        for n, offset in enumerate(page_offsets, 1)
    ]
    for id, start, end in anchors:
        if end <= len(shown):
            breaks += [
                (start, f'<i id="{escape(id)}"></i>'),
                (end, f'<i id="{escape(id)}-end"></i>'),
            ]
    tags = _tags(shown, takewhile(lambda mark: mark.start < len(shown), marks))
    parts, done = [], 0
    # The sort is stable, so nesting is kept.
    for offset, tag in sorted([*breaks, *tags], key=lambda pair: pair[0]):
        if offset <= len(shown):
            parts += [_text(shown[done:offset]), tag]
            done = offset
    body = "".join([*parts, _text(shown[done:])])
    note = ""
    if len(shown) < len(text):
        note = f'<p class="note">Showing the first {len(shown):,} of {len(text):,} characters.</p>'
    # The last two classes keep a notebook from reading "$5m and $6m" as mathematics.
    return Markup(f'{note}<div class="ampersand tex2jax_ignore mathjax_ignore">{body}</div>')


def standalone(text: str, marks: Iterable[Mark]) -> str:
    """`highlight` with its style sheet."""
    return f"<style>{STYLE}</style>{highlight(text, marks)}"


def _text(text: str) -> str:
    """Lines are tall, to make room for nested marks; blank ones need not be."""
    return _BLANK_LINES.sub(r'\1<span class="gap">\2</span>', escape(text))


def _tags(text: str, marks: Iterable[Mark]) -> Iterator[tuple[int, str]]:
    around: list[tuple[int, str]] = []  # where each open mark ends, and how it is closed
    for mark in marks:
        while around and around[-1][0] <= mark.start:
            yield around.pop()
        end = min(mark.end, around[-1][0] if around else len(text))
        yield mark.start, f"<mark {_attributes(mark, text[mark.start : mark.end])}>"
        around.append((end, "</mark>"))
    yield from reversed(around)


def _attributes(mark: Mark, written: str) -> str:
    """The label is an attribute that the style sheet shows, so copied text is the document's."""
    kind = TYPE_WORDS.get(mark.type, mark.type)
    label = kind if mark.name == tidy(written) else f"{kind}: {mark.name}"
    name = mark.canonical_name or f"{mark.name}, which could be any of several here"
    attributes = {
        "data-type": mark.type,
        "data-label": label,
        "title": f"{name} ({kind}), {min(mark.confidence, 0.99):.0%} sure",
    }
    if mark.confidence < _DOUBTFUL:
        attributes |= {"data-label": f"{label}?", "class": "doubtful"}
    if mark.href:
        attributes["data-href"] = mark.href
    return " ".join(f'{attribute}="{escape(value)}"' for attribute, value in attributes.items())
