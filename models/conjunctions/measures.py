"""Evidence from outside the sentence: the rest of the document, counts and word vectors."""

from collections.abc import Sequence
from math import log1p

from gazetteers.candidates import Word
from models.conjunctions.lexicon import HABITS, Features, Lexicon, named
from models.conjunctions.sites import LONGEST, Site
from models.conjunctions.tagged_text import TaggedText


def measure(site: Site, tagged: TaggedText, lexicon: Lexicon) -> Features:
    return _document(site, tagged) | _counts(site, tagged, lexicon) | _likeness(site, lexicon)


def _document(site: Site, tagged: TaggedText) -> Features:
    a, b, c, d = site.corners
    left, right, names, pairs = site.left, site.right, tagged.names, tagged.pairs
    left_key, right_key = tagged.key(left), tagged.key(right)
    together = max(tagged.joined[b.head, c.lead], 1)
    right_completed = [pairs(b.head, word.lead) for word in right[1:] if word.kind == "word"]
    left_completed = [pairs(word.head, c.lead) for word in site.opening[:-1] if word.kind == "word"]
    counts = {
        "d.left_alone": names[left_key],
        "d.right_alone": names[right_key],
        "d.both_alone": min(names[left_key], names[right_key]),
        "d.repeated": together - 1,
        "d.reversed": tagged.joined[d.head, a.lead] + tagged.joined[c.head, b.lead],
        "d.b_apart": tagged.words[b.head] - together,
        "d.c_apart": tagged.words[c.lead] - together,
        "d.b_closes": tagged.closers[b.head],
        "d.d_closes": tagged.closers[d.head],
        "d.a_opens": tagged.openers[a.lead],
        "d.c_opens": tagged.openers[c.lead],
        "d.right_completed": sum(right_completed),
        "d.left_completed": sum(left_completed),
        "d.right_apart": pairs(c.head, right[1].lead) - together if len(right) > 1 else 0,
        "d.left_apart": pairs(left[-2].head, b.lead) - together if len(left) > 1 else 0,
    }
    found = {name: min(log1p(count), 3) / 2 for name, count in counts.items() if count > 0}
    if together > 1 and min(counts["d.b_apart"], counts["d.c_apart"]) < together / 2:
        found["d.inseparable"] = 1.0
    return found | _acronyms(site, tagged)


def _acronyms(site: Site, tagged: TaggedText) -> Features:
    """Whether a short form, in brackets or anywhere in the document, has letters of both sides."""
    left = _initials(site.words[max(0, site.at - LONGEST) : site.at])
    right = _initials(site.right)
    found = {}
    spanning = (left[-i:] + right[:j] for i in range(1, 5) for j in range(1, 4))
    if any(len(short) > 2 and short in tagged.acronyms for short in spanning):
        found["d.acronym"] = 1.0
    if short := _bracketed_capitals(tagged, site.words[-1].last + 1):
        found[f"d.bracket={_spelled_side(short, left, right)}"] = 1.0
    return found


def _initials(words: Sequence[Word]) -> str:
    return "".join([word.lead[:1] for word in words if word.kind == "word"])


def _bracketed_capitals(tagged: TaggedText, at: int) -> str:
    """The capitals inside a bracket that opens at this token, in lower case."""
    if tagged.token(at) != "(":
        return ""
    following = "".join([tagged.token(index) for index in range(at + 1, at + 6)])
    inside, _, _ = following.partition(")")
    return "".join(filter(str.isupper, inside)).lower()


def _spelled_side(short: str, left: str, right: str) -> str:
    """Whose initials a short form spells."""
    if short[0] in left and not right.startswith(short[:2]) and right[0] in short[1:]:
        return "spans"
    return "right" if short[0] == right[0] else "other"


def _counts(site: Site, tagged: TaggedText, lexicon: Lexicon) -> Features:
    a, b, c, d = site.corners
    left, right, counts = site.left, site.right, lexicon.counts
    found = {
        "n.joined": counts(f"{b.head} & {c.lead}") / 3,
        "n.reversed": counts(f"{c.head} & {b.lead}") / 3,
        "n.ends_joined": lexicon.joined(b, d) if c is not d else 0,
        "n.starts_joined": lexicon.joined(a, c) if a is not b else 0,
        "n.left_alone": lexicon.alone(tagged.key(left)),
        "n.right_alone": lexicon.alone(tagged.key(right)),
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
    """Conjuncts are alike, so the most alike pair of words shows where they start and end."""
    a, b, c, d = site.corners
    found = {"v.bc": 2 * lexicon.likeness(b, c)}
    if c is not d:
        within = max([lexicon.likeness(b, word) for word in site.right[:-1]])
        found["v.bd"] = 2 * lexicon.likeness(b, d)
        found["v.b_within"] = 2 * within - found["v.bd"]
    if a is not b:
        within = max([lexicon.likeness(c, word) for word in (*site.opening[1:], b)])
        found["v.ac"] = 2 * lexicon.likeness(a, c)
        found["v.c_within"] = 2 * within - found["v.ac"]
    return found
