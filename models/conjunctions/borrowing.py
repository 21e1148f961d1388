"""The ways in which listed names could share words, and the evidence for each.

The last name may lend its end: "Wirra and Tane Basins". An earlier one may lend its start: "Wirra
North and South". A name borrows only words that lie inside its sibling.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from gazetteers import tags
from gazetteers.candidates import Word, text_of
from gazetteers.plurals import singular
from gazetteers.tagger import lookup_key
from gazetteers.tokens import tidy
from models.conjunctions.lexicon import HABITS, Features, Lexicon, class_of, named, shape
from models.conjunctions.names import make_singular
from models.conjunctions.records import Copy
from models.conjunctions.siblings import Item, Siblings
from models.conjunctions.tagged_text import TaggedText

_MOST_SHARED = 4  # words
_HEADS = tags.ASSET_WORD | tags.PLACE_WORD | tags.LAW_WORD | tags.COMP_DESIG | tags.ORG
_PERSONAL = tags.GIVEN_NAME | tags.FAMILY_NAME | tags.INITIAL

Words = Sequence[Word]


@dataclass(frozen=True, slots=True)
class Loan:
    """The words that a list's names share. Either part may be empty."""

    listed: Siblings
    lender: int  # the item that has the start
    start: Words
    end: Words

    @property
    def is_plural(self) -> bool:
        """Whether the shared head is plural only for being shared, as "Basins" is."""
        head, kind = (self.end or self.start)[-1], self.listed.items[0].span.type
        is_trade = kind == "ORG" and head.bits & tags.TRADE_WORD
        is_place = head.bits & (tags.CONTINUES | tags.REGION)  # "United States", "Texas"
        is_name = kind == "PER" or is_trade or is_place
        return not is_name and singular(head.text) != head.text

    @property
    def copy(self) -> Copy:
        start_ends = self.start[-1].end if self.start else None
        return Copy(start_ends, self.end[0].start if self.end else None, self.is_plural)

    def name_of(self, place: int) -> str:
        """The completed name of an item that takes part."""
        own = self.listed.items[place].words
        if place == self.lender:
            own = own[len(self.start) :]
        if place == len(self.listed.items) - 1:
            own = own[: len(own) - len(self.end)]
        start, end = text_of(self.start if place >= self.lender else ()), text_of(self.end)
        if self.is_plural:
            start, end = (start, make_singular(end)) if end else (make_singular(start), end)
        return tidy(f"{start} {text_of(own)} {end}")


def loans(
    listed: Siblings, tagged: TaggedText, lexicon: Lexicon
) -> Iterator[tuple[Loan, Features]]:
    """Each way to share a start, an end or both, that gives the last two items different names."""
    items = listed.items
    left, right = items[-2].words, items[-1].words
    lender = _lender_of_start(items)
    first, kind = items[lender].words, listed.items[0].span.type
    for starts in range(min(len(first), _MOST_SHARED + 1) if kind != "PER" else 1):
        for ends in range(min(len(right), _MOST_SHARED + 1)):
            own_right, end = right[: len(right) - ends], right[len(right) - ends :]
            loan = Loan(listed, lender, first[:starts], end)
            own_left = first[starts:] if starts else left
            is_whole = has_head(left, end) or (bool(starts) and right[0].lead == first[0].lead)
            if not (starts or ends) or is_whole or text_of(own_left) == text_of(own_right):
                continue
            way = f"{'<' * bool(starts)}{'>' * bool(ends)}"
            features = _parallel(way, own_left, own_right, lexicon) | _context(way, loan, tagged)
            if ends:
                features |= _end(left, own_right, end, kind, tagged, lexicon)
            if starts:
                features |= _start(loan.start, own_left, own_right, kind, tagged, lexicon)
            yield loan, features


def further_features(loan: Loan, place: int, tagged: TaggedText, lexicon: Lexicon) -> Features:
    """The evidence that an item before a comma borrows the end, as the one after it does."""
    items = loan.listed.items
    words, following = items[place].words, items[place + 1].words
    kind, last = items[place].span.type, words[-1]
    names = [
        "further",
        f"further={kind}",
        f"further.class={class_of(last.bits)}",
        f"further.size={min(len(words), 3)},{kind == 'PER'}",
        f"further.longer={len(words) > len(following)},{kind == 'PER'}",
        f"further.region={bool(last.bits & tags.REGION)},{bool(following[-1].bits & tags.REGION)}",
        f"further.way={bool(last.bits & tags.DIR)},{bool(following[-1].bits & tags.DIR)}",
        f"further.plural={loan.is_plural}",
    ]
    return {
        **dict.fromkeys(names, 1.0),
        "further.likeness": 2 * lexicon.likeness(last, following[-1]),
        "further.seen": float(tagged.pairs(last.head, loan.end[0].lead) > 0),
    }


def _lender_of_start(items: Sequence[Item]) -> int:
    """The nearest item of several words before the last."""
    places = range(len(items) - 2, -1, -1)
    return next((place for place in places if len(items[place].words) > 1), len(items) - 2)


def has_head(words: Words, end: Words) -> bool:
    """Whether a name has that shared head already."""
    return bool(end) and any(word.head == end[-1].head for word in words)


def _parallel(way: str, left: Words, right: Words, lexicon: Lexicon) -> Features:
    """How alike the words are that the two names keep for themselves."""
    b, d = left[-1], right[-1]
    names = [
        f"{way}kept={min(len(left), 3)},{min(len(right), 3)}",
        f"{way}balance={max(-2, min(len(left) - len(right), 2))}",
        f"{way}ways={bool(left[0].bits & tags.DIR)},{bool(d.bits & tags.DIR)}",
        f"{way}regions={bool(b.bits & tags.REGION)},{bool(d.bits & tags.REGION)}",
        f"{way}common={bool(b.bits & tags.COMMON)},{bool(d.bits & tags.COMMON)}",
        f"{way}shapes={shape(b.text)},{shape(d.text)}",
        f"{way}same_last={b.head == d.head}",
        f"{way}same_first={left[0].lead == right[0].lead}",
    ]
    return {
        **dict.fromkeys(names, 1.0),
        f"{way}likeness": 2 * lexicon.likeness(b, d),
        f"{way}joined": lexicon.joined(b, right[0]),
    }


def _context(way: str, loan: Loan, tagged: TaggedText) -> Features:
    listed = loan.listed
    kind, opening, closing = listed.items[0].span.type, listed.items[0], listed.items[-1]
    before = lookup_key(tagged.token(opening.words[0].first - 1))
    after = tagged.token(closing.words[-1].last + 1)
    names = [
        way,
        f"{way}type={kind}",
        f"{way}conjunction={listed.conjunction}",
        f"{way}lead_in={listed.lead_in if listed.lead_in in ('', 'the') else 'title'}",
        f"{way}article={before in ('the', 'both')},{kind}",
        f"{way}plural_after={after.islower() and shape(after) == 'plural'}",
        f"{way}items={min(len(listed.items), 3)},{kind}",
        f"{way}plural={loan.is_plural}",
        f"{way}plural={loan.is_plural},{kind}",
    ]
    return dict.fromkeys(names, 1.0)


def _end(
    borrower: Words, own: Words, end: Words, kind: str, tagged: TaggedText, lexicon: Lexicon
) -> Features:
    last, first, head = borrower[-1], end[0], end[-1]
    seen = tagged.pairs(last.head, first.lead) > 0
    if kind == "PER":
        return _surname(borrower, own, end, tagged) | {"surname.seen": float(seen)}
    names = [
        f"end.size={len(end)}",
        f"end.head={head.head}",
        f"end.head.class={class_of(head.bits)},{shape(head.text) == 'plural'}",
        f"end.first={first.lead},{len(end) > 1}",
        f"end.first.class={class_of(first.bits)},{len(end) > 1}",
        f"end.ordinary={all(word.bits & tags.COMMON for word in end)},{len(end) > 1}",
        f"end.own={own[-1].head}",
        f"end.own.class={class_of(own[-1].bits)}",
        f"end.borrower.class={class_of(last.bits)}",
        f"end.borrower.head={bool(last.bits & _HEADS)},{shape(head.text) == 'plural'}",
        f"end.in_known_name={bool(first.bits & tags.CONTINUES)},{bool(last.bits & tags.DIR)}",
        f"end.region={bool(head.bits & tags.REGION)},{bool(last.bits & tags.DIR)}",
        f"end.lender.alone={tagged.key([*own, *end]) in tagged.names},{shape(head.text)}",
        f"end.doubles={any(word.head == first.head for word in borrower)}",
    ]
    return {
        **dict.fromkeys(names, 1.0),
        "end.seen": float(seen),
        "end.plural": 3 * max(lexicon.habits(head.head)[-1], -0.7) * (shape(head.text) == "plural"),
        "end.known": lexicon.pair(last, first),
        "end.bond": lexicon.pair(own[-1], first),
        "end.borrower.alone": float(tagged.key(borrower) in tagged.names),
        "end.own.alone": float(tagged.key(own) in tagged.names),
        "end.borrower.known": lexicon.alone(tagged.key(borrower)),
        **dict(zip(named("end.first", HABITS), lexicon.habits(first.lead), strict=True)),
        **dict(zip(named("end.own", HABITS), lexicon.habits(own[-1].head), strict=True)),
    }


def _surname(borrower: Words, own: Words, end: Words, tagged: TaggedText) -> Features:
    last = borrower[-1]
    names = [
        f"surname.size={len(end)}",
        f"surname.borrower={min(len(borrower), 3)}",
        f"surname.borrower={min(len(borrower), 2)},{last.bits & _PERSONAL}",
        f"surname.own={own[-1].bits & _PERSONAL},{len(own) > 1}",
        f"surname.first={end[0].bits & _PERSONAL},{len(end) > 1}",
        f"surname.particles={end[0].text.islower()},{own[-1].text.islower()}",
        f"surname.elsewhere={last.head in tagged.surnames},{len(borrower) > 1}",
    ]
    return dict.fromkeys(names, 1.0)


def _start(
    start: Words, own: Words, borrower: Words, kind: str, tagged: TaggedText, lexicon: Lexicon
) -> Features:
    last, first = start[-1], borrower[0]
    names = [
        f"start.size={len(start)}",
        f"start.class={class_of(last.bits)}",
        f"start.own={class_of(own[0].bits)}",
        f"start.borrower={class_of(first.bits)}",
        f"start.borrower={first.lead},{kind}",
        f"start.short={len(own[0].text) < 4},{len(first.text) < 4}",
        f"start.shapes={shape(own[0].text)},{shape(first.text)}",
        f"start.ways={bool(own[0].bits & tags.DIR)},{bool(first.bits & tags.DIR)},{len(borrower)}",
    ]
    return {
        **dict.fromkeys(names, 1.0),
        "start.seen": float(tagged.pairs(last.head, first.lead) > 0),
        "start.known": lexicon.pair(last, first),
        "start.likeness": 2 * lexicon.likeness(own[0], first),
        "start.borrower.alone": float(tagged.key(borrower) in tagged.names),
    }
