"""Write labelled forms, holder lists, signatures and sentences by the grammar in `forms.toml`."""

import tomllib
from pathlib import Path

import regex

from models.crf.labels import Span
from models.entities.training.data import Example
from recipe.names import Names

_GRAMMAR: dict[str, list[str]] = tomllib.loads(
    Path(__file__).with_suffix(".toml").read_text("utf-8")
)
_SLOT = regex.compile(r"\{([~^]?)(\w+)(#\d)?\}")
_NUMBERS = {"small": (1, 28), "three": (100, 999), "amount": (1000, 30_000_000)}
_DIGITS = {"serial": 7, "triple": 3}


def write_form(names: Names) -> Example:
    return parse(_expand("{document}", names, {}))


def write_list(names: Names) -> tuple[str, dict[Span, str | None]]:
    """A sentence with a list of names, and the completed ones among them."""
    return parse_names(_expand("{Listing}", names, {}))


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


def _expand(template: str, names: Names, kept: dict[str, str]) -> str:
    def fill(slot: regex.Match[str]) -> str:
        case, rule, number = slot.groups()
        value = kept.get(f"{rule}{number}") or _choose(rule, names, kept)
        if number:
            kept[f"{rule}{number}"] = value
        return {"": value, "^": value.upper(), "~": value.lower()}[case]

    return _SLOT.sub(fill, template)


def _choose(rule: str, names: Names, kept: dict[str, str]) -> str:
    random = names.random
    match rule:
        case "listed":
            name, inner = names.company()
            for start, end, kind in reversed(inner):
                name = f"{name[:start]}[{kind} {name[start:end]}]{name[end:]}"
            return f"[ORG {name}]"
        case "letter" | "code":
            return names.acronym(1 if rule == "letter" else 3)
        case _ if rule in _NUMBERS:
            return f"{random.randint(*_NUMBERS[rule]):,}"
        case _ if rule in _DIGITS:
            return "".join(random.choices("0123456789", k=_DIGITS[rule]))
        case _ if rule in _GRAMMAR:
            # A rule whose name starts with a capital keeps its numbered slots to itself.
            return _expand(random.choice(_GRAMMAR[rule]), names, {} if rule[0].isupper() else kept)
        case "coined":
            return names.coined()
    return names.word(rule)
