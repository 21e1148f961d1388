"""Which fuller name of its document a name other than a person's is short for."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from gazetteers.wordlists import read_list, word_set
from transforms.names.keys import bare_key, has_legal_form, is_private
from transforms.names.variants import MAX_RIVALS, MAX_WORDS, Links, Variant

_SMALL_WORDS = word_set("rules/small_words")
_OFFSHOOT_WORDS = word_set("rules/offshoot_words", "offshoot")
_SUBSIDIARY_WORDS = word_set("rules/offshoot_words", "subsidiary")
_GROUP_WORDS = word_set("rules/offshoot_words", "group")
_ASSET_HEADS = word_set("rules/asset_endings", "head")
_ASSET_WORDS = word_set("rules/asset_endings")
_SITE_HEADS = word_set("rules/asset_endings", "site")
_PLACES = {line.entry: line.marks for line in read_list("rules/place_abbreviations")}
_EXCHANGES = word_set("rules/exchanges")


def link_variants(
    variants: Mapping[str, Variant],
    type: str,
    defined: Mapping[str, list[Variant]],
    issuer: Variant | None = None,
    ticker: str | None = None,
) -> Links:
    """Resolve each variant by a definition, or else as a part or the acronym of a fuller name."""
    links: Links = {}
    by_part: dict[str, list[Variant]] = defaultdict(list)
    by_acronym: dict[str, list[Variant]] = defaultdict(list)
    # The longest come first, so that each variant meets all those that it could be short for.
    longest_first = sorted(
        variants.values(), key=lambda variant: (-len(variant.key), variant.key in defined)
    )
    for variant in longest_first:
        fuller = [links.get(full.key) or full for full in defined.get(variant.key, ())]
        is_ticker = variant.name == ticker and variant is not issuer
        if issuer and is_ticker and (not fuller or issuer in fuller):
            fuller = [issuer]
        if not fuller and variant.key in by_part:
            fuller = _as_part(variant, by_part[variant.key], type, issuer)
        if not fuller and variant.key in by_acronym:
            fuller = _as_acronym(variant, by_acronym[variant.key], type, issuer)
        if fuller:
            links[variant.key] = fuller[0] if len(set(fuller)) == 1 else None
            continue
        links[variant.key] = variant
        words = variant.key.split()
        if variant.trusted and len(words) <= MAX_WORDS and type != "OFFICER":
            _index(variant, _parts(words, type), by_part)
            _index(variant, _acronyms(variant.key, type), by_acronym)
    return links


def _index(full: Variant, shorts: Iterable[str], by_short: dict[str, list[Variant]]) -> None:
    for short in shorts:
        if len(by_short[short]) <= MAX_RIVALS:
            by_short[short].append(full)


def _as_part(
    short: Variant, longer: list[Variant], type: str, issuer: Variant | None
) -> list[Variant]:
    """Of the names that a short one is a part of, those that it may stand for."""
    if type == "ORG":
        return _companies(short, longer, issuer)
    if type == "ASSET" and all(full.key.rpartition(" ")[2] in _SITE_HEADS for full in longer):
        return [max(longer, key=lambda full: len(full.ids))]
    return longer


def _as_acronym(
    short: Variant, longer: list[Variant], type: str, issuer: Variant | None
) -> list[Variant]:
    """Of the names whose initials spell a short one, those that it may stand for."""
    if not short.name.isupper() and type != "LOC":
        return []
    if type == "ORG" and len(short.key) <= 2:
        return [full for full in longer if full is issuer]
    return longer


def _parts(words: list[str], type: str) -> Iterator[str]:
    """The shorter names that could stand for this one."""
    if type == "ORG":
        for count in range(1, len(words)):
            if words[count - 1] not in _SMALL_WORDS:
                yield " ".join(words[:count])
    elif type == "ASSET":
        # "Red Gully" or "Red Gully Project" for "Red Gully Gold Project", but not for
        # "Red Gully North".
        count = len(words)
        while count > 1 and words[count - 1] in _ASSET_WORDS:
            count -= 1
            yield " ".join(words[:count])
            if words[-1] in _ASSET_HEADS and count < len(words) - 1:
                yield " ".join([*words[:count], words[-1]])
    elif type == "LAW":
        ends_in_year = len(words[-1]) == 4 and words[-1].isdigit()
        if ends_in_year and len(words) > 2:
            yield " ".join(words[:-1])
        if words[0] in _EXCHANGES:
            yield " ".join(words[1:])


def _acronyms(key: str, type: str) -> set[str]:
    if type in ("ASSET", "PRODUCT"):  # their codes are names in their own right
        return set()
    if type == "LOC":
        return set(_PLACES.get(key, ()))
    acronyms = set()
    for name in {key, bare_key(key)}:
        if " " in name:
            words = name.split()
            acronyms.add("".join(word[0] for word in words))
            acronyms.add("".join(word[0] for word in words if word not in _SMALL_WORDS))
    return acronyms


def _companies(short: Variant, longer: list[Variant], issuer: Variant | None) -> list[Variant]:
    """Of the names that begin with a short one, those that it may stand for.

    A parent's name never stands for its subsidiary.
    """
    same = [full for full in longer if bare_key(full.key) == bare_key(short.key)]
    if same or has_legal_form(short.key):
        return [issuer] if issuer in same else same
    public_issuer = issuer if issuer and not is_private(issuer.key) else None
    likely = [full for full in longer if full is public_issuer or not _is_offshoot(short, full)]
    if len(short.ids) > 2:
        likely = [full for full in likely if not _is_late_stray(full, short)]
    if issuer in likely:  # it outranks all but another public company of a different name
        rivals = [full for full in likely if has_legal_form(full.key) and not is_private(full.key)]
        likely = [issuer, *rivals]
    parent = min(likely, key=lambda full: len(bare_key(full.key)), default=None)
    if parent and all(full is parent or _extends(full, parent) for full in likely):
        return [parent]
    return likely


def _is_late_stray(full: Variant, short: Variant) -> bool:
    """Whether a name has no legal form and one mention, which follows the short form's third.

    A text gives a full name early on, so that is more likely the name of something else.
    """
    if has_legal_form(full.key) or len(full.ids) != 1:
        return False
    return full.ids[0] > short.ids[2]


def _extends(full: Variant, parent: Variant) -> bool:
    return bare_key(full.key).startswith(f"{bare_key(parent.key)} ")


def _is_offshoot(short: Variant, full: Variant) -> bool:
    rest = set(bare_key(full.key)[len(short.key) :].split())
    if rest <= _GROUP_WORDS and not is_private(full.key):
        return False
    if short.key in _EXCHANGES or "(" in full.name or rest & _OFFSHOOT_WORDS:
        return True
    return is_private(full.key) and bool(rest & _SUBSIDIARY_WORDS)
