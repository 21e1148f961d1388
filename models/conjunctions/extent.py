"""Where a candidate starts and ends.

The paper's authors removed stray words by hand, as in "Name of Entity | Hancock & Gore Limited". We walk outward from
each conjunction, ask at each gap how likely the candidate is to end there, and take the likeliest end.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import exp, log1p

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
from models.conjunctions.linear import Scorer
from models.conjunctions.tagged_text import TaggedText

_FURTHEST = 60  # words from a conjunction
_MOST_CONJUNCTIONS = 16  # in one candidate
_NEGLIGIBLE = 0.05


def trim(
    stretch: Sequence[Word], tagged: TaggedText, lexicon: Lexicon, stops: Scorer
) -> list[Sequence[Word]]:
    """The candidates in a stretch. Two conjunctions share one if it is likeliest that nothing ends between them."""
    sides = [
        _ends(stretch, at, step, tagged, lexicon, stops)
        for at, word in enumerate(stretch)
        if word.kind == "conjunction"
        for step in (-1, 1)
    ]
    edges, held = [max(sides[0])[1]], 0
    for lasts, firsts in zip(sides[1:-1:2], sides[2::2], strict=True):
        apart = (
            (one * other, last, first)
            for one, last in lasts
            for other, first in firsts
            if last < first
        )
        chance, last, first = max(apart, default=(0.0, lasts[0][1], firsts[0][1]))
        held += 1
        if (
            chance > lasts[-1][0] * firsts[-1][0]
            or lasts[-1][1] < firsts[-1][1]
            or held == _MOST_CONJUNCTIONS
        ):
            edges += [last, first]
            held = 0
    edges.append(max(sides[-1])[1])
    return [stretch[first : last + 1] for first, last in zip(edges[::2], edges[1::2], strict=True)]


def reach(stretch: Sequence[Word], at: int, step: int) -> list[int]:
    """The places of the words on one side of a conjunction, nearest first, as far as the next conjunction."""
    places = []
    for place in range(at + step, max(-1, min(len(stretch), at + step * _FURTHEST)), step):
        if stretch[place].kind == "conjunction":
            break
        if stretch[place].kind == "word":
            places.append(place)
    return places


def _ends(
    stretch: Sequence[Word], at: int, step: int, tagged: TaggedText, lexicon: Lexicon, stops: Scorer
) -> list[tuple[float, int]]:
    """The chance that the candidate ends at each word on one side, with the word's place, nearest first."""
    places = reach(stretch, at, step)
    ends, going = [], 1.0
    for place, features in gaps(stretch, at, places, tagged, lexicon):
        ends.append((going / (1 + exp(min(-stops(features), 50))), place))
        going -= ends[-1][0]
        if going < _NEGLIGIBLE:
            return [*ends, (0.0, places[len(ends)])]
    return [*ends, (going, places[-1])]


def gaps(
    stretch: Sequence[Word], at: int, places: Sequence[int], tagged: TaggedText, lexicon: Lexicon
) -> Iterator[tuple[int, Features]]:
    """For each word but the furthest, the features of the gap beyond it."""
    if len(places) < 2:
        return
    step = 1 if places[0] > at else -1
    side = "<>"[step > 0]
    across = _item(stretch, reach(stretch, at, -step))
    facing = stretch[across[0]]
    beyond = (places[-1] + step, places[-1] + 2 * step)
    goes_on = any(
        0 <= place < len(stretch) and stretch[place].kind == "conjunction" for place in beyond
    )
    other_of = across[-1] - across[0] != -step * (len(across) - 1)
    edge = lookup_key(
        tagged.token(stretch[places[-1]].last + 1 if step > 0 else stretch[places[-1]].first - 1)
    )
    is_title = tagged.line(stretch[at].first)[1]
    serial = stretch[at].first > stretch[at - 1].last + 1
    commas, size = 0, 0
    for number, (near, far) in enumerate(pairwise(places)):
        size += 1
        inner, outer = stretch[near], stretch[far]
        first, second = (inner, outer) if step > 0 else (outer, inner)
        between = [word.lead for word in stretch[min(near, far) + 1 : max(near, far)]]
        mark = between[0] if between else "line" if second.opens_line else "space"
        kind = f"{side}{mark}"
        ki, ko, kf = class_of(inner.bits), class_of(outer.bits), class_of(facing.bits)
        left = min(len(places) - number - 1, 4)
        names = [
            kind, f"{side}{between},{second.opens_line}", f"{kind}.inner={ki}", f"{kind}.outer={ko}",
            f"{kind}.pair={ki},{ko}", f"{side}pair={ki},{ko}", f"{side}inner={inner.head}", f"{side}outer={outer.head}",
            f"{kind}.outer={outer.head}", f"first={first.head}", f"second={second.lead}",
            f"{kind}.shapes={shape(inner.text)},{shape(outer.text)}", f"{side}outer.shape={shape(outer.text)}",
            f"{side}inner.shape={shape(inner.text)}", f"{side}outer.ending={outer.text[-2:].lower()},{is_title}",
            f"{kind}.balance={max(-2, min(size - len(across), 2))}", f"{kind}.kept={min(number, 4)}",
            f"{kind}.left={left},{goes_on}", f"{kind}.title={is_title}", f"{kind}.facing={kf},{ko}",
            f"{kind}.edge={CUES.get(edge, edge if len(edge) == 1 else '')},{left == 1}",
        ]  # fmt: skip
        names += [
            f"{side}outer.cue={CUES.get(outer.head, '')}", f"{side}inner.cue={CUES.get(inner.head, '')}",
            f"{kind}.opposite={kf},{min(len(across), 2)},{ki}", f"{kind}.other_of={other_of},{ki}",
            f"{kind}.posts={bool(facing.bits & tags.COMP_POS)},{bool(inner.bits & tags.COMP_POS)},{ko}",
        ]  # fmt: skip
        if "\t" in tagged.text[first.end : second.start]:
            names.append("tab")
        if is_title and mark != "line":
            names.append(
                f"{kind}.heading={_fills_line(stretch, places[number + 1 :], step, tagged)}"
            )
        if second.bits & tags.CONTINUES:
            names.append("continues")
        features = dict.fromkeys(names, 1.0)
        features |= tag_features(f"{side}inner.tag", inner.bits) | tag_features(
            f"{side}outer.tag", outer.bits
        )
        if mark == ",":
            item = _item(stretch, places[number + 1 :])
            features |= _comma(
                side,
                [stretch[place] for place in item],
                inner,
                facing,
                stretch[across[-1]],
                lexicon,
            )
            features[
                f"{kind}.list={min(commas, 2)},{serial},{len(item) == len(places) - number - 1}"
            ] = 1.0
            commas, size = commas + 1, 0
        else:
            features |= _bond(kind, first, second, tagged, lexicon)
            features[f"{side}likeness"] = lexicon.likeness(inner, facing) - lexicon.likeness(
                outer, facing
            )
        if mark == "line":
            features |= _line_break(side, first, second, tagged)
        yield near, features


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
    same = (
        class_of(item[-1].bits) == class_of(inner.bits),
        shape(item[-1].text) == shape(inner.text),
    )
    likeness = max(
        [
            lexicon.likeness(word, other)
            for word in (item[0], item[-1])
            for other in (inner, facing, last)
        ]
    )
    return {
        f"{side},likeness": 3 * likeness,
        f"{side},case={item[0].text.isupper()},{inner.text.isupper()},{facing.text.isupper()}": 1.0,
        f"{side},frequency": abs(lexicon.habits(item[-1].head)[0] - lexicon.habits(last.head)[0]),
        f"{side},size={min(len(item), 4)}": 1.0,
        f"{side},classes={class_of(item[-1].bits)},{class_of(inner.bits)}": 1.0,
        f"{side},same={same}": 1.0,
        **tag_features(f"{side},far", item[-1].bits),
        **tag_features(f"{side},shared", item[0].bits & last.bits),
    }


def _bond(kind: str, first: Word, second: Word, tagged: TaggedText, lexicon: Lexicon) -> Features:
    return {
        "known_pair": lexicon.pair(first, second),
        f"{kind}.known_pair": lexicon.pair(first, second),
        f"{kind}.repeated": min(log1p(max(tagged.pairs[first.head, second.lead] - 1, 0)), 2),
        "first_closes": min(tagged.closers[first.head], 2) / 2,
        "second_opens": min(tagged.openers[second.lead], 2) / 2,
        **dict(zip(named(f"{kind[0]}first", HABITS), lexicon.habits(first.head), strict=True)),
        **dict(zip(named(f"{kind[0]}second", HABITS), lexicon.habits(second.lead), strict=True)),
    }


def _line_break(side: str, first: Word, second: Word, tagged: TaggedText) -> Features:
    """A wrapped line is full, and a heading or a signature is short."""
    (above, above_title), (below, below_title) = tagged.line(first.last), tagged.line(second.first)
    return {
        f"break.above={min(above // 15, 6)}": 1.0,
        f"{side}break.titles={above_title},{below_title}": 1.0,
        f"break.above={min(above // 25, 3)},{above_title}": 1.0,
        f"break.ratio={min(3 * above // max(below, 1), 5)}": 1.0,
        f"break.case={first.text.isupper()},{second.text.isupper()}": 1.0,
    }
