"""Where a candidate starts and ends.

The paper's authors removed stray words by hand, as in "Name of Entity | Hancock & Gore Limited". We walk outward from
each conjunction, ask at each gap how likely the candidate is to end there, and take the likeliest end.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import exp, log1p

from gazetteers import tags
from gazetteers.candidates import Word
from gazetteers.tagger import fold
from models.conjunctions.cues import CUES
from models.conjunctions.lexicon import HABITS, Features, Lexicon, class_of, named, shape, tag_features
from models.conjunctions.linear import Scorer
from models.conjunctions.passage import Passage

_FURTHEST = 60  # words from a conjunction


def trim(run: Sequence[Word], passage: Passage, lexicon: Lexicon, stops: Scorer) -> list[Sequence[Word]]:
    """The candidates in a run. Conjunctions whose words overlap share one."""
    spans: list[list[int]] = []
    for at, word in enumerate(run):
        if word.kind == "conjunction":
            first, last = (_likeliest_end(run, at, step, passage, lexicon, stops) for step in (-1, 1))
            if spans and first <= spans[-1][1]:
                spans[-1][1] = last
            else:
                spans.append([first, last])
    return [run[first : last + 1] for first, last in spans]


def reach(run: Sequence[Word], at: int, step: int) -> list[int]:
    """The places of the words on one side of a conjunction, nearest first, as far as the next conjunction."""
    places = []
    for place in range(at + step, max(-1, min(len(run), at + step * _FURTHEST)), step):
        if run[place].kind == "conjunction":
            break
        if run[place].kind == "word":
            places.append(place)
    return places


def _likeliest_end(run: Sequence[Word], at: int, step: int, passage: Passage, lexicon: Lexicon, stops: Scorer) -> int:
    places = reach(run, at, step)
    best, end, going = 0.0, places[-1], 1.0
    for place, features in gaps(run, at, places, passage, lexicon):
        stop = going / (1 + exp(min(-stops(features), 50)))
        going -= stop
        if stop > best:
            best, end = stop, place
        if going < best:
            return end
    return places[-1]


def gaps(
    run: Sequence[Word], at: int, places: Sequence[int], passage: Passage, lexicon: Lexicon
) -> Iterator[tuple[int, Features]]:
    """For each word but the furthest, the features of the gap beyond it."""
    if len(places) < 2:
        return
    step = 1 if places[0] > at else -1
    side = "<>"[step > 0]
    across = _item(run, reach(run, at, -step))
    facing = run[across[0]]
    beyond = places[-1] + step
    goes_on = any(word.kind == "conjunction" for word in run[max(0, min(beyond, beyond + step)) :][:2]) and beyond >= 0
    edge = fold(passage.token(run[places[-1]].last + 1 if step > 0 else run[places[-1]].first - 1))
    is_title = passage.line(run[at].first)[1]
    serial = run[at].first > run[at - 1].last + 1
    commas, size = 0, 0
    for number, (near, far) in enumerate(pairwise(places)):
        size += 1
        inner, outer = run[near], run[far]
        first, second = (inner, outer) if step > 0 else (outer, inner)
        between = [word.lead for word in run[min(near, far) + 1 : max(near, far)]]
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
        if second.bits & tags.CONTINUES:
            names.append("continues")
        features = dict.fromkeys(names, 1.0)
        features |= tag_features(f"{side}inner.tag", inner.bits) | tag_features(f"{side}outer.tag", outer.bits)
        if mark == ",":
            item = _item(run, places[number + 1 :])
            features |= _comma(side, [run[place] for place in item], inner, facing, run[across[-1]], lexicon)
            features[f"{kind}.list={min(commas, 2)},{serial},{len(item) == len(places) - number - 1}"] = 1.0
            commas, size = commas + 1, 0
        else:
            features |= _bond(kind, first, second, passage, lexicon)
            features[f"{side}likeness"] = lexicon.likeness(inner, facing) - lexicon.likeness(outer, facing)
        if second.opens_line:
            features |= _line_break(side, first, second, passage)
        yield near, features


def _item(run: Sequence[Word], places: Sequence[int]) -> Sequence[int]:
    """These places, up to the first comma."""
    for number, (near, far) in enumerate(pairwise(places), 1):
        if abs(far - near) > 1 and run[min(near, far) + 1].kind == "comma":
            return places[:number]
    return places


def _comma(side: str, item: Sequence[Word], inner: Word, facing: Word, last: Word, lexicon: Lexicon) -> Features:
    """Items of a list are alike, whereas a person before a list of posts is not like them."""
    ends = (item[0], item[-1])
    return {
        f"{side},likeness": 3
        * max([lexicon.likeness(word, other) for word in ends for other in (inner, facing, last)]),
        f"{side},size={min(len(item), 4)}": 1.0,
        f"{side},classes={class_of(item[-1].bits)},{class_of(inner.bits)}": 1.0,
        f"{side},same={class_of(item[-1].bits) == class_of(inner.bits)},{shape(item[-1].text) == shape(inner.text)}": 1.0,
        **tag_features(f"{side},far", item[-1].bits),
        **tag_features(f"{side},shared", item[0].bits & last.bits),
    }


def _bond(kind: str, first: Word, second: Word, passage: Passage, lexicon: Lexicon) -> Features:
    return {
        "known_pair": lexicon.pair(first, second),
        f"{kind}.known_pair": lexicon.pair(first, second),
        f"{kind}.repeated": min(log1p(max(passage.pairs[first.head, second.lead] - 1, 0)), 2),
        "first_closes": min(passage.closers[first.head], 2) / 2,
        "second_opens": min(passage.openers[second.lead], 2) / 2,
        **dict(zip(named(f"{kind[0]}first", HABITS), lexicon.habits(first.head), strict=True)),
        **dict(zip(named(f"{kind[0]}second", HABITS), lexicon.habits(second.lead), strict=True)),
    }


def _line_break(side: str, first: Word, second: Word, passage: Passage) -> Features:
    """A wrapped line is full, and a heading or a signature is short."""
    (above, above_title), (below, below_title) = passage.line(first.last), passage.line(second.first)
    return {
        f"break.above={min(above // 15, 6)}": 1.0,
        f"{side}break.titles={above_title},{below_title}": 1.0,
        f"break.above={min(above // 25, 3)},{above_title}": 1.0,
        f"break.ratio={min(3 * above // max(below, 1), 5)}": 1.0,
        f"break.case={first.text.isupper()},{second.text.isupper()}": 1.0,
    }
