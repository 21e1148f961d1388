"""How much to copy: the best-scoring way to share a start and an end between the items."""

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
    """The first and last items of the list that the conjunction `at` closes.

    `labels` has the class of each conjunction, by its place.
    """

    def splits(place: int) -> bool:
        return labels.get(place, "internal") != "internal"

    def item_from(start: int) -> Sequence[Word]:
        end = start
        while end < len(words) and words[end].kind != "comma" and not splits(end):
            end += 1
        return without_article(words[start:end])

    start = at
    while start > 0 and not splits(start - 1):
        start -= 1
    return item_from(start), item_from(at + 1)


def choose_copy(
    label: Label,
    first: Sequence[Word],
    last: Sequence[Word],
    tagged: TaggedText,
    lexicon: Lexicon,
    shares: Scorer,
    plurals: Scorer,
) -> Copy | None:
    """The best way to share words, or None if the items are too short to share any."""
    choices = list(options(label, first, last, tagged, lexicon))
    if not choices:
        return None
    best, _ = max(choices, key=lambda choice: shares(choice[1]))
    features = plural_features(best, first, last, lexicon)
    return Copy(best.start_ends, best.end_starts, singular=bool(features) and plurals(features) > 0)


def options(
    label: Label, first: Sequence[Word], last: Sequence[Word], tagged: TaggedText, lexicon: Lexicon
) -> Iterator[tuple[Copy, Features]]:
    """The first item keeps `first[k:]` for itself, and the last keeps `last[:m]`."""
    starts = [k for k in range(len(first)) if _may_keep_from(k, first, label)]
    ends = [m for m in range(1, len(last) + 1) if _may_keep_until(m, last, label)]
    before = {k: _cut(f"{label}<", first, k, last[0], tagged, lexicon) for k in starts}
    after = {m: _cut(f"{label}>", last, m, first[-1], tagged, lexicon) for m in ends}
    for k in starts:
        for m in ends:
            if text_of(first[k:]) == text_of(last[:m]):
                continue  # both names would be the same
            start_ends = first[k - 1].end if k else None
            end_starts = last[m].start if m < len(last) else None
            parallel = _parallel(label, first[k:], last[:m], lexicon)
            yield Copy(start_ends, end_starts), before[k] | after[m] | parallel


def _may_keep_from(k: int, first: Sequence[Word], label: Label) -> bool:
    if first[k].kind != "word":
        return False
    if k == 0:  # no start is shared
        return label == "right_copy"
    return len(first) - k <= _MOST_KEPT


def _may_keep_until(m: int, last: Sequence[Word], label: Label) -> bool:
    if last[m - 1].kind != "word":
        return False
    if m == len(last):  # no end is shared
        return label == "left_copy"
    return m <= _MOST_KEPT


def _parallel(
    label: Label, left: Sequence[Word], right: Sequence[Word], lexicon: Lexicon
) -> Features:
    """How alike the words are that the two items keep: "A … B" and "C … D"."""
    a, b, c, d = left[0], left[-1], right[0], right[-1]
    return {
        f"{label}.balance={max(-2, min(len(left) - len(right), 2))}": 1.0,
        f"{label}.kept={min(len(left), 3)},{min(len(right), 3)}": 1.0,
        "opening.likeness": 2 * lexicon.likeness(a, c),
        "closing.likeness": 2 * lexicon.likeness(b, d),
        "opening.class": float(class_of(a.bits) == class_of(c.bits)),
        "closing.class": float(class_of(b.bits) == class_of(d.bits)),
        "opening.shape": float(shape(a.text) == shape(c.text)),
        "opening.common": float(a.bits & tags.COMMON == c.bits & tags.COMMON),
        "closing.common": float(b.bits & tags.COMMON == d.bits & tags.COMMON),
        "opening.joined": lexicon.joined(a, c),
        "closing.joined": lexicon.joined(b, d),
        "closing.shape": float(shape(b.text) == shape(d.text)),
    }


def _cut(
    side: str, item: Sequence[Word], at: int, other: Word, tagged: TaggedText, lexicon: Lexicon
) -> Features:
    """A cut before `item[at]`. `other`, of the other item, comes to stand by the shared words."""
    if at in (0, len(item)):
        edge = item[min(at, len(item) - 1)]
        none = f"{side}none"
        names = [none, f"{none}={class_of(edge.bits)}", f"{none}={min(len(item), 4)}"]
        return dict.fromkeys(names, 1.0)
    way = side[-1]
    if way == "<":
        copied, kept = item[:at], item[at:]
        shared, own = copied[-1], kept[0]
        first, second = shared, other
    else:
        kept, copied = item[:at], item[at:]
        own, shared = kept[-1], copied[0]
        first, second = other, shared
    names = [
        side,
        f"{way}shared={class_of(shared.bits)}",
        f"{way}own={class_of(own.bits)}",
        f"{way}word={shared.head}",
        f"{way}own_word={own.head}",
        f"{way}classes={class_of(shared.bits)},{class_of(own.bits)}",
        f"{way}shape={shape(shared.text)}",
        f"{side}size={min(len(copied), 3)}",
        f"{way}doubles={any(word.head == other.head for word in copied)}",
        f"{way}has_of={any(word.lead == 'of' for word in kept)}",
    ]
    return {
        **dict.fromkeys(names, 1.0),
        f"{way}known": lexicon.pair(first, second),
        f"{way}bond": lexicon.pair(item[at - 1], item[at]),
        f"{way}seen": float(tagged.pairs(first.head, second.lead) > 0 and shared.kind == "word"),
        f"{way}own_alone": float(tagged.key(kept) in tagged.names),
        **dict(zip(named(f"{way}shared", HABITS), lexicon.habits(shared.head), strict=True)),
        **dict(zip(named(f"{way}own", HABITS), lexicon.habits(own.head), strict=True)),
    }


def plural_features(
    copy: Copy, first: Sequence[Word], last: Sequence[Word], lexicon: Lexicon
) -> Features:
    """Whether to make a shared plural singular. Empty if no plural is shared.

    Two basins are each a "Basin", but each kind of reserves is still "Reserves".
    """
    if copy.end_starts is not None:
        shared = [word for word in last if word.start >= copy.end_starts]
        own, side = first[-1], ">"
    else:
        shared = [word for word in first if word.end <= (copy.start_ends or 0)]
        own, side = last[0], "<"
    of = next((at for at, word in enumerate(shared) if word.lead == "of"), len(shared))
    if not of or singular(shared[of - 1].text) == shared[of - 1].text:
        return {}
    head = shared[of - 1]
    return {
        side: 1.0,
        f"head={head.head}": 1.0,
        f"class={class_of(head.bits)}": 1.0,
        f"own={class_of(own.bits)}": 1.0,
        f"own.common={bool(own.bits & tags.COMMON)}": 1.0,
        "own.frequency": lexicon.habits(own.head)[0],
        "head.plural": 3 * max(lexicon.habits(head.head)[-1], -0.7),
        "own.plural": float(shape(own.text) == "plural"),
    }
