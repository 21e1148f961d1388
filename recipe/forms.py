"""Write labelled forms, holder lists, signatures and sentences by the grammar in `forms.toml`."""

from pathlib import Path

import regex

from models.crf.labels import Span
from models.entities.training.data import Example
from recipe.grammar import Grammar
from recipe.names import Names

_GRAMMAR = Grammar(Path(__file__).with_suffix(".toml"))


def write_form(names: Names) -> Example:
    return parse(_GRAMMAR.expand("{document}", names))


def write_list(names: Names) -> tuple[str, dict[Span, str | None]]:
    """A sentence with a list of names, and the completed ones among them."""
    return parse_names(_GRAMMAR.expand("{Listing}", names))


def parse(marked: str) -> Example:
    """Read the label guide's notation: `[ORG Bank of [LOC Somewhere]]`."""
    text, spans = parse_names(marked)
    return Example(0, text, tuple(spans), id="form")


def parse_names(marked: str) -> tuple[str, dict[Span, str | None]]:
    text, opened, spans = "", [], {}
    for part in regex.split(r"(\[[A-Z]+ |(?:=[^][=]+)?\])", marked):
        if part.startswith("["):
            opened.append((len(text), part[1:-1]))
        elif part.endswith("]"):
            start, kind = opened.pop()
            spans[Span(start, len(text), kind)] = part[1:-1] or None
        else:
            text += part
    return text, spans
