"""The evidence about one conjunction. A feature's name starts with its kind, so that each kind can be left out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import pairwise
from math import log1p
from operator import or_

from gazetteers import tags
from gazetteers.candidates import Word
from gazetteers.tagger import fold
from models.conjunctions.cues import CUES
from models.conjunctions.lexicon import HABITS, Features, Lexicon, class_of, named, shape, tag_features
from models.conjunctions.passage import Passage

EVIDENCE = {
    "t": "tags, shapes and plurals",
    "w": "the words themselves",
    "c": "context and verb number",
    "d": "the rest of the document",
    "n": "counts from unlabelled text",
    "v": "word vectors",
}
_LONGEST = 12  # words of a conjunct that we look at


@dataclass(frozen=True, slots=True)
class Site:
    """A conjunction among the words of its candidate."""

    words: Sequence[Word]
    at: int
    left: Sequence[Word]  # back to the comma or conjunction before
    right: Sequence[Word]  # up to the next one, without a determiner
    opening: Sequence[Word]  # the first item of a list "A, B and C"; without commas, `left`
    commas: int

    @property
    def corners(self) -> tuple[Word, Word, Word, Word]:
        """A and B for "A … B and C … D", then C and D."""
        return self.opening[0], self.left[-1], self.right[0], self.right[-1]


def find_sites(words: Sequence[Word]) -> Iterator[Site]:
    marks = [-1, *(at for at, word in enumerate(words) if word.kind in ("comma", "conjunction")), len(words)]
    items = [without_article(words[before + 1 : after]) for before, after in pairwise(marks)]
    opening = 0
    for number, at in enumerate(marks[1:-1]):
        if words[at].kind == "conjunction":
            left, right = items[number][-_LONGEST:], items[number + 1][:_LONGEST]
            yield Site(words, at, left, right, items[opening][-_LONGEST:], number - opening)
            opening = number + 1


def without_article(words: Sequence[Word]) -> Sequence[Word]:
    return words[1:] if words[0].kind == "link" else words


def join_features(site: Site, passage: Passage, lexicon: Lexicon) -> Features:
    measures = _document(site, passage) | _counts(site, passage, lexicon) | _likeness(site, lexicon)
    sizes = f"@{min(len(site.opening), 2)}{min(len(site.right), 2)}"  # a measure means more when a side is one word
    return {
        **_tags(site),
        **dict.fromkeys(_shapes(site) + _words(site) + _context(site, passage), 1.0),
        **measures,
        **{name + sizes: value for name, value in measures.items()},
    }


def _tags(site: Site) -> Features:
    a, b, c, d = site.corners
    return {
        **tag_features("t.left", reduce(or_, [word.bits for word in (*site.opening, *site.left)])),
        **tag_features("t.right", reduce(or_, [word.bits for word in site.right])),
        **tag_features("t.b", b.bits),
        **tag_features("t.c", c.bits),
        **tag_features("t.d", d.bits),
        **tag_features("t.a", a.bits),
        **tag_features("t.both", b.bits & d.bits),
        **tag_features("t.inner", b.bits & c.bits),
        **tag_features("t.join", site.words[site.at].bits),
    }


def _shapes(site: Site) -> list[str]:
    words, at, left, right = site.words, site.at, site.left, site.right
    a, b, c, d = site.corners
    form = "&" if words[at].text == "&" else "and"
    ka, kb, kc, kd = (class_of(word.bits) for word in (a, b, c, d))
    sizes = f"{min(len(site.opening), 3)}{min(len(right), 3)}"
    of_left, of_right = (_before_of(side) for side in (site.opening, right))
    others = [word.text == "&" for word in words[max(0, at - 20) : at + 20] if word.kind == "conjunction"]
    found = [
        f"t.form={form}", f"t.left={min(len(site.opening), 5)}", f"t.right={min(len(right), 5)}", f"t.sizes={sizes}",
        f"t.form,sizes={form},{sizes}", f"t.bc={kb},{kc}", f"t.bd={kb},{kd}", f"t.ac={ka},{kc}",
        f"t.d,sizes={kd},{sizes}", f"t.a,sizes={ka},{sizes}", f"t.d,form={kd},{form}", f"t.b,form={kb},{form}",
        f"t.a.shape={shape(a.text)}", f"t.b.shape={shape(b.text)}", f"t.c.shape={shape(c.text)}",
        f"t.d.shape={shape(d.text)}", f"t.shapes={shape(b.text)},{shape(d.text)},{len(right) > 1}",
        f"t.of={of_left},{of_right}", f"t.b,of={kb},{of_right}", f"t.of,d={of_right},{kd}",
        f"t.plural_head={kd},{shape(b.text) == 'plural'},{shape(d.text) == 'plural' and c is not d}",
        f"t.proper={[int(not word.bits & tags.COMMON) for word in (a, b, c, d)]},{sizes}",
        f"t.commas={min(site.commas, 3)}",
        f"t.others={form},{min(sum(others), 2)},{min(len(others) - sum(others), 2)}",
        f"t.longer={max(-2, min(len(site.opening) - len(right), 2))}",
    ]  # fmt: skip
    facts = {
        "t.article": words[at + 1] is not c,
        "t.serial_comma": words[at].first > b.last + 1,
        "t.same_first": a.lead == c.lead,
        "t.same_last": b.head == d.head,
        "t.b_in_right": any(word.head == b.head for word in right[:-1]),
        "t.c_in_left": any(word.lead == c.lead for word in left[1:]),
        "t.same_ending": b.text[-3:] == c.text[-3:],
        "t.first_of_several": words[-1] is not d,
        "t.last_of_several": words[0] is not a,
        "t.possessive": any(shape(word.text) == "possessive" for word in site.opening[:-1]),
        "t.right_possessive": any(shape(word.text) == "possessive" for word in right[:-1]),
        "t.named_post": bool(b.bits & c.bits & tags.COMP_POS or b.bits & d.bits & tags.COMP_POS)
        and not a.bits & tags.COMP_POS
        and (not a.bits & tags.COMMON or any(word.bits & (tags.TRADE_WORD | tags.COMP_DESIG) for word in left)),
    }
    return found + [name for name, holds in facts.items() if holds]


def _before_of(words: Sequence[Word]) -> str:
    """The class of the word before "of"."""
    return next((class_of(words[at - 1].bits) for at, word in enumerate(words) if word.lead == "of"), "none")


def _words(site: Site) -> list[str]:
    a, b, c, d = site.corners
    long_left, long_right = len(site.opening) > 1, len(site.right) > 1
    return [
        f"w.a={a.lead},{long_left}", f"w.b={b.head}", f"w.c={c.lead}", f"w.d={d.head},{long_right}",
        f"w.bc={b.head},{c.lead}", f"w.b.ending={b.text[-2:].lower()}", f"w.c.ending={c.text[-2:].lower()}",
        f"w.b.suffix={b.text[-3:].lower()}", f"w.d.suffix={d.text[-3:].lower()}",
        *[f"w.left={word.head}" for word in site.left], *[f"w.right={word.head}" for word in site.right],
        *[f"w.beside={word.head}" for word in (b, c)],
    ]  # fmt: skip


def _context(site: Site, passage: Passage) -> list[str]:
    first, last = site.words[0].first, site.words[-1].last
    before, earlier = fold(passage.token(first - 1)), fold(passage.token(first - 2))
    after, later = fold(passage.token(last + 1)), fold(passage.token(last + 2))
    gaps = max(passage.gap(first), 1), max(passage.gap(last + 1), 1)
    length, is_title = passage.line(site.words[site.at].first)
    verbs = (CUES.get(passage.token(index), "") for index in range(last + 1, last + 6))
    kinds = [passage.letters[index : index + 1].upper().decode() for index in (first - 1, last + 1)]
    definite = "the" in (before, earlier)
    return [
        f"c.before={before}", f"c.after={after}", f"c.earlier={earlier}", f"c.later={later}",
        f"c.before.cue={CUES.get(before, kinds[0])}", f"c.after.cue={CUES.get(after, kinds[1])}",
        f"c.earlier.cue={CUES.get(earlier, '') if before == 'the' else ''}",
        f"c.verb={next((verb for verb in verbs if verb.endswith('verb')), 'none')}",
        f"c.after.plural={kinds[1] == 'L' and shape(after) == 'plural'}",
        f"c.gaps={min(gaps[0], 2)}{min(gaps[1], 2)}", f"c.line={is_title},{min(length // 30, 2)}",
        f"c.the={definite},{site.words[site.at + 1] is not site.right[0]},{shape(site.right[-1].text) == 'plural'}",
        f"c.break_at_join={site.words[site.at].opens_line or site.right[0].opens_line}",
    ]  # fmt: skip


def _document(site: Site, passage: Passage) -> Features:
    a, b, c, d = site.corners
    left, right, names, pairs = site.left, site.right, passage.names, passage.pairs
    left_key, right_key = passage.key(left), passage.key(right)
    together = max(passage.joined[b.head, c.lead], 1)
    counts = {
        "d.left_alone": names[left_key],
        "d.right_alone": names[right_key],
        "d.both_alone": min(names[left_key], names[right_key]),
        "d.repeated": together - 1,
        "d.reversed": passage.joined[d.head, a.lead] + passage.joined[c.head, b.lead],
        "d.b_apart": passage.words[b.head] - together,
        "d.c_apart": passage.words[c.lead] - together,
        "d.b_closes": passage.closers[b.head],
        "d.d_closes": passage.closers[d.head],
        "d.a_opens": passage.openers[a.lead],
        "d.c_opens": passage.openers[c.lead],
        "d.right_completed": sum([pairs[b.head, word.lead] for word in right[1:] if word.kind == "word"]),
        "d.left_completed": sum([pairs[word.head, c.lead] for word in site.opening[:-1] if word.kind == "word"]),
        "d.right_apart": pairs[c.head, right[1].lead] - together if len(right) > 1 else 0,
        "d.left_apart": pairs[left[-2].head, b.lead] - together if len(left) > 1 else 0,
    }
    found = {name: min(log1p(count), 3) / 2 for name, count in counts.items() if count > 0}
    if together > 1 and min(counts["d.b_apart"], counts["d.c_apart"]) < together / 2:
        found["d.inseparable"] = 1.0
    return found | _acronyms(site, passage)


def _acronyms(site: Site, passage: Passage) -> Features:
    """Whether a short form in brackets, or one anywhere in the document, takes letters from both sides."""
    left, right = (
        "".join([word.lead[:1] for word in side if word.kind == "word"])
        for side in (site.words[max(0, site.at - _LONGEST) : site.at], site.right)
    )
    found = {}
    spanning = (left[-i:] + right[:j] for i in range(1, 5) for j in range(1, 4))
    if any(len(short) > 2 and short in passage.acronyms for short in spanning):
        found["d.acronym"] = 1.0
    last = site.words[-1].last
    if passage.token(last + 1) == "(":
        inside = "".join([passage.token(index) for index in range(last + 2, last + 7)]).partition(")")[0]
        if short := "".join(filter(str.isupper, inside)).lower():
            spans = len(short) > 1 and short[0] in left and not right.startswith(short[:2]) and right[0] in short[1:]
            found["d.bracket=" + ("spans" if spans else "right" if short[0] == right[0] else "other")] = 1.0
    return found


def _counts(site: Site, passage: Passage, lexicon: Lexicon) -> Features:
    a, b, c, d = site.corners
    left, right, counts = site.left, site.right, lexicon.counts
    found = {
        "n.joined": counts(f"{b.head} & {c.lead}") / 3,
        "n.reversed": counts(f"{c.head} & {b.lead}") / 3,
        "n.ends_joined": lexicon.joined(b, d) if c is not d else 0,
        "n.starts_joined": lexicon.joined(a, c) if a is not b else 0,
        "n.left_alone": lexicon.alone(passage.key(left)),
        "n.right_alone": lexicon.alone(passage.key(right)),
    }
    if len(right) > 1:
        found["n.right_completed"] = max([lexicon.pair(b, word) for word in right[1:4]])
        found["n.right_bond"] = lexicon.pair(c, right[1])
    if len(site.opening) > 1:
        found["n.left_completed"] = max([lexicon.pair(word, c) for word in site.opening[-4:-1]])
        found["n.left_bond"] = lexicon.pair(site.opening[-2], site.opening[-1])
    for corner, stem in (("n.a", a.lead), ("n.b", b.head), ("n.c", c.lead), ("n.d", d.head)):
        found.update(zip(named(corner, HABITS), lexicon.habits(stem), strict=True))
    return found


def _likeness(site: Site, lexicon: Lexicon) -> Features:
    """Conjuncts are alike, so the pair of words that is most alike shows where they start and end."""
    a, b, c, d = site.corners
    inner = lexicon.likeness(b, c)
    found = {"v.bc": 2 * inner}
    if c is not d:
        found["v.bd"] = 2 * lexicon.likeness(b, d)
        found["v.b_within"] = 2 * max([lexicon.likeness(b, word) for word in site.right[:-1]]) - found["v.bd"]
    if a is not b:
        found["v.ac"] = 2 * lexicon.likeness(a, c)
        found["v.c_within"] = 2 * max([lexicon.likeness(c, word) for word in (*site.opening[1:], b)]) - found["v.ac"]
    return found
