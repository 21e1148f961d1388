"""Which fuller name of its document a name other than a person's is short for."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from gazetteers.wordlists import read_list, word_set
from transforms.names.keys import bare_key, is_private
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
    for variant in sorted(
        variants.values(), key=lambda variant: (-len(variant.key), variant.key in defined)
    ):
        fuller = [links.get(full.key) or full for full in defined.get(variant.key, ())]
        if (
            issuer
            and issuer is not variant
            and variant.name == ticker
            and (not fuller or issuer in fuller)
        ):
            fuller = [issuer]
        if not fuller and variant.key in by_part:
            fuller = (
                _companies(variant, by_part[variant.key], issuer)
                if type == "ORG"
                else by_part[variant.key]
            )
            if type == "ASSET" and all(
                full.key.rpartition(" ")[2] in _SITE_HEADS for full in fuller
            ):
                fuller = [max(fuller, key=lambda full: len(full.ids))]
        if not fuller and variant.key in by_acronym and (variant.name.isupper() or type == "LOC"):
            fuller = [
                full
                for full in by_acronym[variant.key]
                if len(variant.key) > 2 or type != "ORG" or full is issuer
            ]
        if fuller:
            links[variant.key] = fuller[0] if len(set(fuller)) == 1 else None
            continue
        links[variant.key] = variant
        words = variant.key.split()
        if variant.trusted and len(words) <= MAX_WORDS and type != "OFFICER":
            for index, shorts in (
                (by_part, _parts(words, type)),
                (by_acronym, _acronyms(variant.key, type)),
            ):
                for short in shorts:
                    if len(index[short]) <= MAX_RIVALS:
                        index[short].append(variant)
    return links


def _parts(words: list[str], type: str) -> Iterator[str]:
    """The shorter names that could stand for this one."""
    if type == "ORG":
        yield from (
            " ".join(words[:count])
            for count in range(1, len(words))
            if words[count - 1] not in _SMALL_WORDS
        )
    elif (
        type == "ASSET"
    ):  # "Red Gully" or "Red Gully Project" for "Red Gully Gold Project", but not for "Red Gully North"
        count = len(words)
        while count > 1 and words[count - 1] in _ASSET_WORDS:
            count -= 1
            yield " ".join(words[:count])
            if words[-1] in _ASSET_HEADS and count < len(words) - 1:
                yield " ".join([*words[:count], words[-1]])
    elif type == "LAW":
        if len(words[-1]) == 4 and words[-1].isdigit() and len(words) > 2:
            yield " ".join(words[:-1])
        if words[0] in _EXCHANGES:
            yield " ".join(words[1:])


def _acronyms(key: str, type: str) -> set[str]:
    if type in ("ASSET", "PRODUCT"):  # their codes are names in their own right
        return set()
    if type == "LOC":
        return set(_PLACES.get(key, ()))
    names = [name.split() for name in {key, bare_key(key)} if " " in name]
    return {
        "".join(word[0] for word in words if word not in omit)
        for words in names
        for omit in ((), _SMALL_WORDS)
    }


def _companies(short: Variant, longer: list[Variant], issuer: Variant | None) -> list[Variant]:
    """Of the names that begin with a short one, those that it may stand for: never a subsidiary for its parent."""
    same = [full for full in longer if bare_key(full.key) == bare_key(short.key)]
    if same or bare_key(short.key) != short.key:
        return [issuer] if issuer in same else same
    likely = [
        full
        for full in longer
        if (full is issuer and not is_private(full.key)) or not _is_offshoot(short, full)
    ]
    # A text gives a full name early on. One late mention with no legal form is more likely the name of something else.
    if len(short.ids) > 2:
        likely = [
            full
            for full in likely
            if bare_key(full.key) != full.key or len(full.ids) > 1 or full.ids < short.ids[2:]
        ]
    if issuer in likely:  # it outranks all but another public company of a different name
        rivals = [
            full for full in likely if bare_key(full.key) != full.key and not is_private(full.key)
        ]
        likely = [issuer, *rivals]
    parent = min(likely, key=lambda full: len(bare_key(full.key)), default=None)
    if parent and all(
        full is parent or bare_key(full.key).startswith(f"{bare_key(parent.key)} ")
        for full in likely
    ):
        return [parent]
    return likely


def _is_offshoot(short: Variant, full: Variant) -> bool:
    rest = set(bare_key(full.key)[len(short.key) :].split())
    if rest <= _GROUP_WORDS and not is_private(full.key):
        return False
    if short.key in _EXCHANGES or "(" in full.name or rest & _OFFSHOOT_WORDS:
        return True
    return is_private(full.key) and bool(rest & _SUBSIDIARY_WORDS)
