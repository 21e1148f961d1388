"""The short forms that a document defines.

For example: Kestrel Gold Limited (ASX: KGL) ("Kestrel" or "the Company").
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from gazetteers.wordlists import any_of, word_set
from transforms.names.keys import has_legal_form, name_key
from transforms.names.variants import MAX_RIVALS, Variant
from transforms.records.entity import Entity

_EXCHANGES = word_set("rules/exchanges")
_NAME_TAIL = r"[.,®™”\"]{0,2}\d?\s{0,3}"  # marks, and a footnote's number
_COMPANY_NUMBER = r"(?:\(?(?:A[BC]N|AR[BS]N|AFSL)[\s:.]{0,3}\d[\d\s]{4,16})"
_REMARK = r"(?:,?\s{0,3}[(\[][^()\[\]]{1,160}[)\]])"
_BRACKETS = re.compile(rf"{_NAME_TAIL}{_COMPANY_NUMBER}?({_REMARK}{{1,4}})")
_OF_OTHERS = re.compile(
    r"\b(?:together|collectively|formerly|previously|now|including|subsidiary)\b[^()]*",
    re.IGNORECASE,
)
_TERM_ENDS = re.compile(r"[()\[\],;/|]|\s(?:or|and/or)\s|(?<=[”’\"])\s+and\s")
_TICKER = re.compile(rf"{any_of(_EXCHANGES)}(?:\s+code)?\s*:\s*(\w+)", re.IGNORECASE)
_QUOTES = "\"'“”‘’"
_BEFORE_TERM = rf"(?:[(,{_QUOTES}]|\bor\s|\bthe\s)\s*"
_AFTER_TERM = rf"[{_QUOTES},\s]*(?:[),]|or\b)"
_OWN_TERMS = any_of(word_set("rules/own_terms"))
_OWN_TERM = re.compile(f"{_BEFORE_TERM}{_OWN_TERMS}{_AFTER_TERM}", re.IGNORECASE)


def brackets_after(text: str, entity: Entity) -> str:
    """The bracketed remarks that follow a mention, or ""."""
    match = _BRACKETS.match(text, entity.end)
    return match[1] if match else ""


def calls_it_own(brackets: str) -> bool:
    """Whether brackets define their name as "the Company" or the like."""
    return bool(_OWN_TERM.search(brackets))


def find_definitions(
    text: str, entities: Sequence[Entity], variants: Mapping[str, Variant], type: str
) -> dict[str, list[Variant]]:
    """For each key that is defined as a short form, the variants that it is defined for."""
    defined: dict[str, list[Variant]] = defaultdict(list)
    for variant in variants.values():
        remarks = (brackets_after(text, entities[index]) for index in variant.ids)
        for brackets in dict.fromkeys(filter(None, remarks)):
            for key in _short_forms(brackets, variant, variants, type):
                if variant not in defined[key] and len(defined[key]) <= MAX_RIVALS:
                    defined[key].append(variant)
    return defined


def _short_forms(
    brackets: str, full: Variant, variants: Mapping[str, Variant], type: str
) -> Iterator[str]:
    is_definition = calls_it_own(brackets)
    for term in _TERM_ENDS.split(_OF_OTHERS.sub("", brackets)):
        term = term.strip()
        ticker = _TICKER.fullmatch(term) if type == "ORG" else None
        key = name_key(ticker[1] if ticker else term, type)
        if not key or key not in variants or key == full.key or len(key) > len(full.key):
            continue
        if key in _EXCHANGES and not _abbreviates(key, full.key.replace("exchange", "xchange")):
            continue
        is_marked = ticker or term[-1] in _QUOTES or is_definition
        if is_marked or (not has_legal_form(key) and _resembles(term, key, full.key, type)):
            yield key


def _resembles(term: str, key: str, full: str, type: str) -> bool:
    """Without quotes, brackets may hold anything: a place, a parent, an adviser."""
    if set(key.split()) <= set(full.split()):
        return type != "LOC"
    return _abbreviates(key, full) and sum(map(str.isupper, term)) > 1


def _abbreviates(key: str, full: str) -> bool:
    """Whether the key's letters are in the name, in order."""
    short = key.replace(" ", "")
    if short[:1] != full[:1]:
        return False
    unread = iter(full)  # each search goes on from where the last one stopped
    missing = sum(letter not in unread for letter in short)
    allowed = 1 if len(short) == 3 else 0  # ASX codes end in whatever letter was free
    return missing <= allowed
