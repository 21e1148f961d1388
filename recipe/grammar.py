"""Random text from a grammar in a TOML file. `forms.toml` explains the notation."""

import tomllib
from pathlib import Path

import regex

from recipe.names import Names

_SLOT = regex.compile(r"\{([~^]?)(\w+)(#\d)?\}")
_NUMBERS = {"small": (1, 28), "three": (100, 999), "amount": (1000, 30_000_000)}
_DIGITS = {"serial": 7, "triple": 3}


class Grammar:
    def __init__(self, path: Path) -> None:
        self._rules: dict[str, list[str]] = tomllib.loads(path.read_text("utf-8"))

    def expand(self, template: str, names: Names) -> str:
        return self._expand(template, names, {})

    def _expand(self, template: str, names: Names, kept: dict[str, str]) -> str:
        def fill(slot: regex.Match[str]) -> str:
            case, rule, number = slot.groups()
            key = f"{rule}{number}"
            value = kept[key] if key in kept else self._choose(rule, names, kept)
            if number:
                kept[key] = value
            return {"": value, "^": value.upper(), "~": value.lower()}[case]

        return _SLOT.sub(fill, template)

    def _choose(self, rule: str, names: Names, kept: dict[str, str]) -> str:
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
            case _ if rule in self._rules:
                # A rule whose name starts with a capital keeps its numbered slots to itself.
                own = {} if rule[0].isupper() else kept
                return self._expand(random.choice(self._rules[rule]), names, own)
            case "coined":
                return names.coined()
        return names.word(rule)
