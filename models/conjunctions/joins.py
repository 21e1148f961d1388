"""The evidence about one conjunction.

A feature's name starts with its kind, so that each kind can be left out.
"""

from collections.abc import Sequence
from functools import reduce
from operator import or_

from gazetteers import tags
from gazetteers.candidates import Word
from gazetteers.tagger import lookup_key
from gazetteers.tokens import Gap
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
    # A measure means more when a side is one word.
    sizes = f"@{min(len(site.opening), 2)}{min(len(site.right), 2)}"
    names = _shapes(site) + _facts(site) + _words(site) + _context(site, tagged)
    return {
        **_tags(site),
        **dict.fromkeys(names, 1.0),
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
    words, at, opening, right = site.words, site.at, site.opening, site.right
    _, _, c, d = corners = site.corners
    class_a, class_b, class_c, class_d = [class_of(word.bits) for word in corners]
    shape_a, shape_b, shape_c, shape_d = [shape(word.text) for word in corners]
    proper = [int(not word.bits & tags.COMMON) for word in corners]
    form = "&" if words[at].text == "&" else "and"
    sizes = f"{min(len(opening), 3)}{min(len(right), 3)}"
    of_left, of_right = _before_of(opening), _before_of(right)
    nearby = [word.text for word in words[max(0, at - 20) : at + 20] if word.kind == "conjunction"]
    ampersands = nearby.count("&")
    return [
        f"t.form={form}",
        f"t.left={min(len(opening), 5)}",
        f"t.right={min(len(right), 5)}",
        f"t.sizes={sizes}",
        f"t.form,sizes={form},{sizes}",
        f"t.bc={class_b},{class_c}",
        f"t.bd={class_b},{class_d}",
        f"t.ac={class_a},{class_c}",
        f"t.d,sizes={class_d},{sizes}",
        f"t.a,sizes={class_a},{sizes}",
        f"t.d,form={class_d},{form}",
        f"t.b,form={class_b},{form}",
        f"t.a.shape={shape_a}",
        f"t.b.shape={shape_b}",
        f"t.c.shape={shape_c}",
        f"t.d.shape={shape_d}",
        f"t.shapes={shape_b},{shape_d},{len(right) > 1}",
        f"t.of={of_left},{of_right}",
        f"t.b,of={class_b},{of_right}",
        f"t.of,d={of_right},{class_d}",
        f"t.plural_head={class_d},{shape_b == 'plural'},{shape_d == 'plural' and c is not d}",
        f"t.proper={proper},{sizes}",
        f"t.commas={min(site.commas, 3)}",
        f"t.others={form},{min(ampersands, 2)},{min(len(nearby) - ampersands, 2)}",
        f"t.longer={max(-2, min(len(opening) - len(right), 2))}",
    ]


def _before_of(words: Sequence[Word]) -> str:
    """The class of the word before "of"."""
    for at, word in enumerate(words):
        if word.lead == "of":
            return class_of(words[at - 1].bits)
    return "none"


def _facts(site: Site) -> list[str]:
    words, at, left, right = site.words, site.at, site.left, site.right
    a, b, c, d = site.corners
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
        "t.named_post": _is_named_post(site),
    }
    return [name for name, holds in facts.items() if holds]


def _is_named_post(site: Site) -> bool:
    """Whether a name comes before two posts, as in "Veldra Chair and Managing Director"."""
    a, b, c, d = site.corners
    joins_posts = b.bits & (c.bits | d.bits) & tags.COMP_POS
    if not joins_posts or a.bits & tags.COMP_POS:
        return False
    if not a.bits & tags.COMMON:
        return True
    return any(word.bits & (tags.TRADE_WORD | tags.COMP_DESIG) for word in site.left)


def _words(site: Site) -> list[str]:
    a, b, c, d = site.corners
    return [
        f"w.a={a.lead},{len(site.opening) > 1}",
        f"w.b={b.head}",
        f"w.c={c.lead}",
        f"w.d={d.head},{len(site.right) > 1}",
        f"w.bc={b.head},{c.lead}",
        f"w.b.ending={b.text[-2:].lower()}",
        f"w.c.ending={c.text[-2:].lower()}",
        f"w.b.suffix={b.text[-3:].lower()}",
        f"w.d.suffix={d.text[-3:].lower()}",
        *[f"w.left={word.head}" for word in site.left],
        *[f"w.right={word.head}" for word in site.right],
        f"w.beside={b.head}",
        f"w.beside={c.head}",
    ]


def _context(site: Site, tagged: TaggedText) -> list[str]:
    first, last = site.words[0].first, site.words[-1].last
    conjunction = site.words[site.at]
    before, earlier = lookup_key(tagged.token(first - 1)), lookup_key(tagged.token(first - 2))
    after, later = lookup_key(tagged.token(last + 1)), lookup_key(tagged.token(last + 2))
    letter_before, letter_after = tagged.letter(first - 1), tagged.letter(last + 1)
    earlier_cue = CUES.get(earlier, "") if before == "the" else ""
    cues_after = (CUES.get(tagged.token(index), "") for index in range(last + 1, last + 6))
    verb = next((cue for cue in cues_after if cue.endswith("verb")), "none")
    gaps = ["2" if tagged.gap(index) >= Gap.LINE else "1" for index in (first, last + 1)]
    length, is_title = tagged.line(conjunction.first)
    definite = "the" in (before, earlier)
    has_article = site.words[site.at + 1] is not site.right[0]
    return [
        f"c.before={before}",
        f"c.after={after}",
        f"c.earlier={earlier}",
        f"c.later={later}",
        f"c.before.cue={CUES.get(before, letter_before)}",
        f"c.after.cue={CUES.get(after, letter_after)}",
        f"c.earlier.cue={earlier_cue}",
        f"c.verb={verb}",
        f"c.after.plural={letter_after == 'L' and shape(after) == 'plural'}",
        f"c.gaps={gaps[0]}{gaps[1]}",
        f"c.line={is_title},{min(length // 30, 2)}",
        f"c.the={definite},{has_article},{shape(site.right[-1].text) == 'plural'}",
        f"c.break_at_join={conjunction.opens_line or site.right[0].opens_line}",
    ]
