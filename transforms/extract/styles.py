"""What an HTML element's styles do to its text: hide it, raise it, or part it from its neighbours.

Of a style sheet, the rules for one tag, class or id are applied.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import tinycss2

NONE, SPACE, LINE, BLOCK = range(4)  # what parts two pieces of text

Declarations = tuple[tuple[str, str], ...]  # each property and its value; a later one wins

_UNSEEN = frozenset("script style title template noscript svg xml ix:header".split())
_HEADINGS = "h1 h2 h3 h4 h5 h6".split()
_BLOCKS = frozenset(
    "p table li dt dd blockquote pre hr caption section article header footer".split() + _HEADINGS
)
_LINES = frozenset(
    "div tr center address ul ol dl form nav aside main figure figcaption option button".split()
)
_DISPLAYS = {"tr": "table-row", "td": "table-cell", "th": "table-cell"}
_PROPERTY = re.compile(
    "display|visibility|vertical-align|white-space|position|margin|padding|width", re.IGNORECASE
)
_SIMPLE_SELECTOR = re.compile(r"([\w-]*)([.#][\w-]+)?")
_CLASS_OR_ID = re.compile(r"[.#][\w-]+")
_LENGTH = re.compile(r"(\d{0,9}\.?\d{1,9})([a-z%]*)")
_PIXELS = {"pt": 1.33, "em": 16, "rem": 16, "ex": 8, "ch": 8, "in": 96, "cm": 38, "mm": 3.8, "%": 7}
_WORD_SPACE = 2  # pixels: less than this is kerning
_SIDES = ("top", "right", "bottom", "left")


@dataclass(frozen=True, slots=True)
class Style:
    before: int = NONE
    after: int = NONE
    is_unseen: bool = False
    is_raised: bool = False
    is_row: bool = False
    is_cell: bool = False
    keeps_lines: bool = False
    parts_children: bool = False  # as a flex box or a grid does


class StyleSheet:
    def __init__(self) -> None:
        self._rules: dict[str, Declarations] = {}  # by selector
        # Classes and ids that a rule which is not applied may show again.
        self._may_show: set[str] = set()

    def add(self, css: str) -> None:
        self._add_rules(tinycss2.parse_stylesheet(css), applies=True)

    def style(self, tag: str, attributes: Mapping[str, str]) -> Style:
        declared = _declarations(attributes.get("style", ""))
        if self._rules:
            declared = self._from_rules(tag, attributes) + declared
        if "hidden" in attributes:
            declared = (("display", "none"), *declared)
        return _style(tag, declared)

    def _from_rules(self, tag: str, attributes: Mapping[str, str]) -> Declarations:
        names = [f".{name}" for name in attributes.get("class", "").split()]
        if "id" in attributes:
            names.append(f"#{attributes['id']}")
        selectors = [tag, *names, *(tag + name for name in names)]
        declared = [each for selector in selectors for each in self._rules.get(selector, ())]
        # A page that hides its whole body has a script to show it.
        if tag in ("html", "body") or not self._may_show.isdisjoint(names):
            return tuple(each for each in declared if not _hides(*each))
        return tuple(declared)

    def _add_rules(self, rules: Iterable[Any], *, applies: bool) -> None:
        for rule in rules:
            if rule.type == "at-rule" and rule.content and applies:
                self._add_rules(tinycss2.parse_rule_list(rule.content), applies=False)
            elif rule.type == "qualified-rule" and (declared := _parse(rule.content)):
                for selector in tinycss2.serialize(rule.prelude).split(","):
                    self._add_rule(selector.strip(), declared, applies)

    def _add_rule(self, selector: str, declared: Declarations, applies: bool) -> None:
        if applies and (simple := _SIMPLE_SELECTOR.fullmatch(selector)):
            key = simple[1].lower() + (simple[2] or "")
            self._rules[key] = tuple(dict(self._rules.get(key, ()) + declared).items())
        elif any(_shows(*each) for each in declared):
            self._may_show.update(_CLASS_OR_ID.findall(selector))


def _hides(name: str, value: str) -> bool:
    return (name, value) in (("display", "none"), ("visibility", "hidden"))


def _shows(name: str, value: str) -> bool:
    return name in ("display", "visibility") and not _hides(name, value)


@lru_cache(maxsize=4096)
def _declarations(style: str) -> Declarations:
    return _parse(style) if _PROPERTY.search(style) else ()


def _parse(content: Any) -> Declarations:
    declared: list[tuple[str, str]] = []
    for item in tinycss2.parse_blocks_contents(content):
        if item.type == "declaration" and _PROPERTY.search(name := item.lower_name):
            values = [_spell(token) for token in item.value if token.type != "whitespace"]
            if values and name in ("margin", "padding"):
                declared += zip((f"{name}-{side}" for side in _SIDES), _four(values), strict=True)
            elif values:
                declared.append((name, values[0]))
    return tuple(declared)


def _spell(token: Any) -> str:
    is_plain = token.type in ("ident", "number", "dimension", "percentage")
    return token.serialize().lower() if is_plain else ""


def _four(values: list[str]) -> list[str]:
    """A shorthand's values for each side."""
    if len(values) == 3:
        return [*values, values[1]]
    return (4 * values)[:4]


@lru_cache(maxsize=4096)
def _style(tag: str, declared: Declarations) -> Style:
    values = dict(declared)
    display = values.get("display", _DISPLAYS.get(tag, ""))
    if tag in _UNSEEN or display == "none":
        return Style(is_unseen=True)
    before, after = _gaps(tag, display, values)
    if values.get("visibility") == "hidden":  # it still takes up its room
        return Style(max(before, SPACE), max(after, SPACE), is_unseen=True)
    return Style(
        before,
        after,
        is_raised=tag == "sup" or values.get("vertical-align") == "super",
        is_row=display == "table-row",
        is_cell=display == "table-cell",
        keeps_lines=tag == "pre" or values.get("white-space", "").startswith("pre"),
        parts_children=display.endswith(("flex", "grid")),
    )


def _gaps(tag: str, display: str, values: Mapping[str, str]) -> tuple[int, int]:
    if not display.startswith("inline") and display != "contents":
        # Word processors write each line of a signature as a paragraph without margins.
        is_tight = tag == "p" and _pixels(values.get("margin-top", "")) == 0
        if display == "table" or (tag in _BLOCKS and not is_tight):
            return BLOCK, BLOCK
        if tag in _LINES or is_tight or display not in ("", "table-cell"):
            return LINE, LINE
    if values.get("position") in ("absolute", "fixed"):
        return SPACE, SPACE

    def gap(*names: str) -> int:
        widths = (_pixels(values.get(name, "")) or 0 for name in names)
        return SPACE if sum(widths) >= _WORD_SPACE else NONE

    own_width = ("width", "min-width") if display.startswith("inline-") else ()
    before = gap("margin-left", "padding-left", *own_width)
    return before, gap("margin-right", "padding-right", *own_width)


def _pixels(value: str) -> float | None:
    length = _LENGTH.fullmatch(value)
    return float(length[1]) * _PIXELS.get(length[2], 1) if length else None
