"""The evidence about one conjunction. A feature's name starts with its kind, so that each kind can be left out."""

from collections.abc import Sequence
from functools import reduce
from operator import or_

from gazetteers import tags
from gazetteers.candidates import Word
from gazetteers.tagger import lookup_key
from models.conjunctions.cues import CUES
from models.conjunctions.lexicon import Features, Lexicon, class_of, shape, tag_features
from models.conjunctions.measures import measure
from models.conjunctions.sites import Site
from models.conjunctions.tagged_text import TaggedText

EVIDENCE = {
    "t": "tags, shapes and plurals",
    "w": "the words themselves",
    "c": "context and verb number",
    "d": "the rest of the document",
    "n": "counts from unlabelled text",
    "v": "word vectors",
}


def join_features(site: Site, tagged: TaggedText, lexicon: Lexicon) -> Features:
    measures = measure(site, tagged, lexicon)
    sizes = f"@{min(len(site.opening), 2)}{min(len(site.right), 2)}"  # a measure means more when a side is one word
    return {
        **_tags(site),
        **dict.fromkeys(_shapes(site) + _words(site) + _context(site, tagged), 1.0),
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
    others = [
        word.text == "&" for word in words[max(0, at - 20) : at + 20] if word.kind == "conjunction"
    ]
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
        and (
            not a.bits & tags.COMMON
            or any(word.bits & (tags.TRADE_WORD | tags.COMP_DESIG) for word in left)
        ),
    }
    return found + [name for name, holds in facts.items() if holds]


def _before_of(words: Sequence[Word]) -> str:
    """The class of the word before "of"."""
    return next(
        (class_of(words[at - 1].bits) for at, word in enumerate(words) if word.lead == "of"), "none"
    )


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


def _context(site: Site, tagged: TaggedText) -> list[str]:
    first, last = site.words[0].first, site.words[-1].last
    before, earlier = lookup_key(tagged.token(first - 1)), lookup_key(tagged.token(first - 2))
    after, later = lookup_key(tagged.token(last + 1)), lookup_key(tagged.token(last + 2))
    gaps = max(tagged.gap(first), 1), max(tagged.gap(last + 1), 1)
    length, is_title = tagged.line(site.words[site.at].first)
    verbs = (CUES.get(tagged.token(index), "") for index in range(last + 1, last + 6))
    kinds = [tagged.letters[index : index + 1].upper().decode() for index in (first - 1, last + 1)]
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
