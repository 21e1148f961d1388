"""The evidence that a candidate ends at a gap between two words.

Walking outward from a conjunction, `inner` is the word before a gap and `outer` the one beyond it.
`first` and `second` are the same two in the order of the text, and `facing` is the nearest word on
the other side of the conjunction.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import log1p

from gazetteers import tags
from gazetteers.candidates import Word
from gazetteers.tagger import lookup_key
from gazetteers.tokens import Gap
from models.conjunctions.cues import CUES
from models.conjunctions.lexicon import (
    HABITS,
    Features,
    Lexicon,
    class_of,
    named,
    shape,
    tag_features,
)
from models.conjunctions.tagged_text import TaggedText

_FURTHEST = 60  # words from a conjunction


def reach(stretch: Sequence[Word], at: int, step: int) -> list[int]:
    """The places of the words on one side of a conjunction, nearest first, up to the next one."""
    places = []
    limit = max(-1, min(len(stretch), at + step * _FURTHEST))
    for place in range(at + step, limit, step):
        if stretch[place].kind == "conjunction":
            break
        if stretch[place].kind == "word":
            places.append(place)
    return places


def gaps(
    stretch: Sequence[Word], at: int, places: Sequence[int], tagged: TaggedText, lexicon: Lexicon
) -> Iterator[tuple[int, Features]]:
    """For each word but the furthest, the features of the gap beyond it."""
    if len(places) < 2:
        return
    step, side = (1, ">") if places[0] > at else (-1, "<")
    across = _item(stretch, reach(stretch, at, -step))
    across_has_link = abs(across[-1] - across[0]) >= len(across)
    facing, far_across = stretch[across[0]], stretch[across[-1]]
    facing_class, facing_post = class_of(facing.bits), bool(facing.bits & tags.COMP_POS)
    goes_on = _conjunction_follows(stretch, places[-1], step)
    edge = _cue_beyond(stretch[places[-1]], step, tagged)
    _, is_title = tagged.line(stretch[at].first)
    serial_comma = stretch[at].first > stretch[at - 1].last + 1
    commas, size = 0, 0
    for number, (near, far) in enumerate(pairwise(places)):
        size += 1
        beyond = places[number + 1 :]
        inner, outer = stretch[near], stretch[far]
        inner_class, outer_class = class_of(inner.bits), class_of(outer.bits)
        inner_shape, outer_shape = shape(inner.text), shape(outer.text)
        first, second = (inner, outer) if step > 0 else (outer, inner)
        between = [word.lead for word in stretch[min(near, far) + 1 : max(near, far)]]
        mark = _mark(between, second)
        kind = f"{side}{mark}"
        names = [
            kind,
            f"{side}{between},{second.opens_line}",
            f"{kind}.inner={inner_class}",
            f"{kind}.outer={outer_class}",
            f"{kind}.pair={inner_class},{outer_class}",
            f"{side}pair={inner_class},{outer_class}",
            f"{side}inner={inner.head}",
            f"{side}outer={outer.head}",
            f"{kind}.outer={outer.head}",
            f"first={first.head}",
            f"second={second.lead}",
            f"{kind}.shapes={inner_shape},{outer_shape}",
            f"{side}outer.shape={outer_shape}",
            f"{side}inner.shape={inner_shape}",
            f"{side}outer.ending={outer.text[-2:].lower()},{is_title}",
            f"{kind}.balance={max(-2, min(size - len(across), 2))}",
            f"{kind}.kept={min(number, 4)}",
            f"{kind}.left={min(len(beyond), 4)},{goes_on}",
            f"{kind}.title={is_title}",
            f"{kind}.facing={facing_class},{outer_class}",
            f"{kind}.edge={edge},{len(beyond) == 1}",
            f"{side}outer.cue={CUES.get(outer.head, '')}",
            f"{side}inner.cue={CUES.get(inner.head, '')}",
            f"{kind}.opposite={facing_class},{min(len(across), 2)},{inner_class}",
            f"{kind}.other_of={across_has_link},{inner_class}",
            f"{kind}.posts={facing_post},{bool(inner.bits & tags.COMP_POS)},{outer_class}",
        ]
        if "\t" in tagged.text[first.end : second.start]:
            names.append("tab")
        if is_title and mark != "line":
            names.append(f"{kind}.heading={_fills_line(stretch, beyond, step, tagged)}")
        if second.bits & tags.CONTINUES:
            names.append("continues")

        features = dict.fromkeys(names, 1.0)
        features |= tag_features(f"{side}inner.tag", inner.bits)
        features |= tag_features(f"{side}outer.tag", outer.bits)
        if mark == ",":
            item = [stretch[place] for place in _item(stretch, beyond)]
            is_last_item = len(item) == len(beyond)
            features |= _comma(side, item, inner, facing, far_across, lexicon)
            features[f"{kind}.list={min(commas, 2)},{serial_comma},{is_last_item}"] = 1.0
            commas, size = commas + 1, 0
        else:
            features |= _bond(kind, first, second, tagged, lexicon)
            more_alike = lexicon.likeness(inner, facing) - lexicon.likeness(outer, facing)
            features[f"{side}likeness"] = more_alike
        if mark == "line":
            features |= _line_break(side, first, second, tagged)
        yield near, features


def _mark(between: Sequence[str], second: Word) -> str:
    """What fills a gap: a comma, a link such as "of", a line break or a space."""
    if between:
        return between[0]
    return "line" if second.opens_line else "space"


def _conjunction_follows(stretch: Sequence[Word], place: int, step: int) -> bool:
    nearest = (place + step, place + 2 * step)
    return any(0 <= at < len(stretch) and stretch[at].kind == "conjunction" for at in nearest)


def _cue_beyond(word: Word, step: int, tagged: TaggedText) -> str:
    """The class of the next token outward, or the token itself if it is one character."""
    key = lookup_key(tagged.token(word.last + 1 if step > 0 else word.first - 1))
    return CUES.get(key, key if len(key) == 1 else "")


def _fills_line(
    stretch: Sequence[Word], places: Sequence[int], step: int, tagged: TaggedText
) -> bool:
    """Whether these words reach the start or the end of their line."""
    edges = (stretch[place].last + 1 if step > 0 else stretch[place].first for place in places[:8])
    return any(tagged.gap(edge) >= Gap.LINE for edge in edges)


def _item(stretch: Sequence[Word], places: Sequence[int]) -> Sequence[int]:
    """These places, up to the first comma."""
    for number, (near, far) in enumerate(pairwise(places), 1):
        if abs(far - near) > 1 and stretch[min(near, far) + 1].kind == "comma":
            return places[:number]
    return places


def _comma(
    side: str, item: Sequence[Word], inner: Word, facing: Word, last: Word, lexicon: Lexicon
) -> Features:
    """Items of a list are alike, whereas a person before a list of posts is not like them."""
    near, far = item[0], item[-1]
    same = (class_of(far.bits) == class_of(inner.bits), shape(far.text) == shape(inner.text))
    others = (inner, facing, last)
    likeness = max([lexicon.likeness(word, other) for word in (near, far) for other in others])
    return {
        f"{side},likeness": 3 * likeness,
        f"{side},case={near.text.isupper()},{inner.text.isupper()},{facing.text.isupper()}": 1.0,
        f"{side},frequency": abs(lexicon.habits(far.head)[0] - lexicon.habits(last.head)[0]),
        f"{side},size={min(len(item), 4)}": 1.0,
        f"{side},classes={class_of(far.bits)},{class_of(inner.bits)}": 1.0,
        f"{side},same={same}": 1.0,
        **tag_features(f"{side},far", far.bits),
        **tag_features(f"{side},shared", near.bits & last.bits),
    }


def _bond(kind: str, first: Word, second: Word, tagged: TaggedText, lexicon: Lexicon) -> Features:
    return {
        "known_pair": lexicon.pair(first, second),
        f"{kind}.known_pair": lexicon.pair(first, second),
        f"{kind}.repeated": min(log1p(max(tagged.pairs(first.head, second.lead) - 1, 0)), 2),
        "first_closes": min(tagged.closers[first.head], 2) / 2,
        "second_opens": min(tagged.openers[second.lead], 2) / 2,
        **dict(zip(named(f"{kind[0]}first", HABITS), lexicon.habits(first.head), strict=True)),
        **dict(zip(named(f"{kind[0]}second", HABITS), lexicon.habits(second.lead), strict=True)),
    }


def _line_break(side: str, first: Word, second: Word, tagged: TaggedText) -> Features:
    """A wrapped line is full, and a heading or a signature is short."""
    above, above_title = tagged.line(first.last)
    below, below_title = tagged.line(second.first)
    return {
        f"break.above={min(above // 15, 6)}": 1.0,
        f"{side}break.titles={above_title},{below_title}": 1.0,
        f"break.above={min(above // 25, 3)},{above_title}": 1.0,
        f"break.ratio={min(3 * above // max(below, 1), 5)}": 1.0,
        f"break.case={first.text.isupper()},{second.text.isupper()}": 1.0,
    }
