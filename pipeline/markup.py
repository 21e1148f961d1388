"""Text with nested highlights as HTML, for the report and for notebooks.

All that comes from a document is escaped.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from html import escape
from importlib.resources import files
from itertools import takewhile

from markupsafe import Markup

from gazetteers.tokens import tidy

STYLE = (files("pipeline") / "markup.css").read_text(encoding="utf-8")
MOST_CHARACTERS = 500_000  # a browser takes seconds to lay out more
_DOUBTFUL = 0.8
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
    href: str | None = None


def highlight(text: str, marks: Iterable[Mark], page_offsets: Sequence[int] = ()) -> Markup:
    """The first `MOST_CHARACTERS` of a text, with a note if there are more.

    Marks come in reading order.
    """
    shown = text[:MOST_CHARACTERS]
    breaks = [
        (offset, f'<span class="page" id="p{n}" data-page="{n}"></span>')
        for n, offset in enumerate(page_offsets, 1)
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
        opening = f"<mark {_attributes(mark, text[mark.start : mark.end])}>"
        closing = "</mark>"
        # Links cannot nest.
        if mark.href is not None and not any("</a>" in close for _, close in around):
            opening += f'<a href="{escape(mark.href)}">'
            closing = "</a></mark>"
        yield mark.start, opening
        around.append((end, closing))
    yield from reversed(around)


def _attributes(mark: Mark, written: str) -> str:
    """The label is an attribute that the style sheet shows, so copied text is the document's."""
    label = mark.type if mark.name == tidy(written) else f"{mark.type} = {mark.name}"
    fullest = mark.canonical_name or f"{mark.name} (ambiguous)"
    title = f"{mark.type}: {fullest}, confidence {mark.confidence:.2f}"
    doubt = ""
    if mark.confidence < _DOUBTFUL:
        label, doubt = f"{label} {mark.confidence:.2f}", ' class="doubtful"'
    data = f'data-type="{escape(mark.type)}" data-label="{escape(label)}"'
    return f'{data} title="{escape(title)}"{doubt}'
