"""How much to copy: score each way to share a start and an end between the items, and take the best."""

from collections.abc import Iterator, Sequence

from gazetteers import tags
from gazetteers.candidates import Word, text_of
from gazetteers.plurals import singular
from models.conjunctions.lexicon import HABITS, Features, Lexicon, class_of, named, shape
from models.conjunctions.linear import Scorer
from models.conjunctions.records import Copy, Label
from models.conjunctions.sites import without_article
from models.conjunctions.tagged_text import TaggedText

_MOST_KEPT = 5  # words of an item that may be its own


def outer_items(
    words: Sequence[Word], at: int, labels: dict[int, Label]
) -> tuple[Sequence[Word], Sequence[Word]]:
    """The first and last items of the list that the conjunction `at` closes, given each conjunction's class."""
    start = at
    while start > 0 and labels.get(start - 1, "internal") == "internal":
        start -= 1
    ends = []
    for origin in (start, at + 1):
        end = origin
        while (
            end < len(words)
            and words[end].kind != "comma"
            and labels.get(end, "internal") == "internal"
        ):
            end += 1
        ends.append(without_article(words[origin:end]))
    return ends[0], ends[1]


def choose_copy(
    label: Label, first: Sequence[Word], last: Sequence[Word], tagged: TaggedText, lexicon: Lexicon, shares: Scorer,
    plurals: Scorer,
) -> Copy | None:  # fmt: skip
    """The best way to share words, or None if the items are too short to share any."""
    best = max(
        options(label, first, last, tagged, lexicon),
        key=lambda option: shares(option[1]),
        default=None,
    )
    if best is None:
        return None
    features = plural_features(best[0], first, last, lexicon)
    return Copy(
        best[0].start_ends, best[0].end_starts, singular=bool(features) and plurals(features) > 0
    )


def options(
    label: Label, first: Sequence[Word], last: Sequence[Word], tagged: TaggedText, lexicon: Lexicon
) -> Iterator[tuple[Copy, Features]]:
    """The first item keeps `first[k:]` for itself, and the last keeps `last[:m]`."""
    starts = [
        k
        for k in range(len(first))
        if first[k].kind == "word" and (not k or len(first) - k <= _MOST_KEPT)
    ]
    ends = [
        m
        for m in range(1, len(last) + 1)
        if last[m - 1].kind == "word" and (m <= _MOST_KEPT or m == len(last))
    ]
    starts = [k for k in starts if k or label == "right_copy"]
    ends = [m for m in ends if m < len(last) or label == "left_copy"]
    before = {k: _cut(f"{label}<", first, k, last[0], tagged, lexicon) for k in starts}
    after = {m: _cut(f"{label}>", last, m, first[-1], tagged, lexicon) for m in ends}
    for k in starts:
        for m in ends:
            if text_of(first[k:]) == text_of(last[:m]):
                continue  # both names would be the same
            opening, closing = (first[k], last[0]), (first[-1], last[m - 1])
            parallel = {
                f"{label}.balance={max(-2, min(len(first) - k - m, 2))}": 1.0,
                f"{label}.kept={min(len(first) - k, 3)},{min(m, 3)}": 1.0,
                "opening.likeness": 2 * lexicon.likeness(*opening),
                "closing.likeness": 2 * lexicon.likeness(*closing),
                "opening.class": float(class_of(opening[0].bits) == class_of(opening[1].bits)),
                "closing.class": float(class_of(closing[0].bits) == class_of(closing[1].bits)),
                "opening.shape": float(shape(opening[0].text) == shape(opening[1].text)),
                "opening.common": float(not (opening[0].bits ^ opening[1].bits) & tags.COMMON),
                "closing.common": float(not (closing[0].bits ^ closing[1].bits) & tags.COMMON),
                "opening.joined": lexicon.joined(*opening),
                "closing.joined": lexicon.joined(*closing),
                "closing.shape": float(shape(closing[0].text) == shape(closing[1].text)),
            }
            copy = Copy(first[k - 1].end if k else None, last[m].start if m < len(last) else None)
            yield copy, before[k] | after[m] | parallel


def _cut(
    side: str, item: Sequence[Word], at: int, other: Word, tagged: TaggedText, lexicon: Lexicon
) -> Features:
    """A cut before `item[at]`. The `other` item's nearest word comes to stand beside the shared words."""
    if at in (0, len(item)):
        edge = item[min(at, len(item) - 1)]
        return dict.fromkeys(
            (f"{side}none", f"{side}none={class_of(edge.bits)}", f"{side}none={min(len(item), 4)}"),
            1.0,
        )
    is_start = side[-1] == "<"
    shared, own = (item[at - 1], item[at]) if is_start else (item[at], item[at - 1])
    copied = item[:at] if is_start else item[at:]
    pair = (shared, other) if is_start else (other, shared)
    way = side[-1]
    names = (
        side, f"{way}shared={class_of(shared.bits)}", f"{way}own={class_of(own.bits)}", f"{way}word={shared.head}",
        f"{way}own_word={own.head}", f"{way}classes={class_of(shared.bits)},{class_of(own.bits)}",
        f"{way}shape={shape(shared.text)}", f"{side}size={min(len(copied), 3)}",
        f"{way}doubles={any(word.head == other.head for word in copied)}",
        f"{way}has_of={any(word.lead == 'of' for word in (item[at:] if is_start else item[:at]))}",
    )  # fmt: skip
    return {
        **dict.fromkeys(names, 1.0),
        f"{way}known": lexicon.pair(*pair),
        f"{way}bond": lexicon.pair(item[at - 1], item[at]),
        f"{way}seen": float((pair[0].head, pair[1].lead) in tagged.pairs and shared.kind == "word"),
        f"{way}own_alone": float(tagged.key(item[at:] if is_start else item[:at]) in tagged.names),
        **dict(zip(named(f"{way}shared", HABITS), lexicon.habits(shared.head), strict=True)),
        **dict(zip(named(f"{way}own", HABITS), lexicon.habits(own.head), strict=True)),
    }


def plural_features(
    copy: Copy, first: Sequence[Word], last: Sequence[Word], lexicon: Lexicon
) -> Features:
    """Two basins are each a "Basin", but each kind of reserves is still "Reserves". Empty without a shared plural."""
    if copy.end_starts is not None:
        shared, own, side = [word for word in last if word.start >= copy.end_starts], first[-1], ">"
    else:
        shared, own, side = (
            [word for word in first if word.end <= (copy.start_ends or 0)],
            last[0],
            "<",
        )
    of = next((at for at, word in enumerate(shared) if word.lead == "of"), len(shared))
    if not of or singular(shared[of - 1].text) == shared[of - 1].text:
        return {}
    head = shared[of - 1]
    names = (side, f"head={head.head}", f"class={class_of(head.bits)}", f"own={class_of(own.bits)}")
    return {
        **dict.fromkeys((*names, f"own.common={bool(own.bits & tags.COMMON)}"), 1.0),
        "own.frequency": lexicon.habits(own.head)[0],
        "head.plural": 3 * max(lexicon.habits(head.head)[-1], -0.7),
        "own.plural": float(shape(own.text) == "plural"),
    }
