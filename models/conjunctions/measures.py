"""Evidence from outside the sentence: the rest of the document, counts and word vectors."""

from math import log1p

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
        "d.right_completed": sum(
            [pairs[b.head, word.lead] for word in right[1:] if word.kind == "word"]
        ),
        "d.left_completed": sum(
            [pairs[word.head, c.lead] for word in site.opening[:-1] if word.kind == "word"]
        ),
        "d.right_apart": pairs[c.head, right[1].lead] - together if len(right) > 1 else 0,
        "d.left_apart": pairs[left[-2].head, b.lead] - together if len(left) > 1 else 0,
    }
    found = {name: min(log1p(count), 3) / 2 for name, count in counts.items() if count > 0}
    if together > 1 and min(counts["d.b_apart"], counts["d.c_apart"]) < together / 2:
        found["d.inseparable"] = 1.0
    return found | _acronyms(site, tagged)


def _acronyms(site: Site, tagged: TaggedText) -> Features:
    """Whether a short form in brackets, or one anywhere in the document, takes letters from both sides."""
    left, right = (
        "".join([word.lead[:1] for word in side if word.kind == "word"])
        for side in (site.words[max(0, site.at - LONGEST) : site.at], site.right)
    )
    found = {}
    spanning = (left[-i:] + right[:j] for i in range(1, 5) for j in range(1, 4))
    if any(len(short) > 2 and short in tagged.acronyms for short in spanning):
        found["d.acronym"] = 1.0
    last = site.words[-1].last
    if tagged.token(last + 1) == "(":
        inside = "".join([tagged.token(index) for index in range(last + 2, last + 7)]).partition(
            ")"
        )[0]
        if short := "".join(filter(str.isupper, inside)).lower():
            spans = (
                len(short) > 1
                and short[0] in left
                and not right.startswith(short[:2])
                and right[0] in short[1:]
            )
            found[
                "d.bracket=" + ("spans" if spans else "right" if short[0] == right[0] else "other")
            ] = 1.0
    return found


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
    """Conjuncts are alike, so the pair of words that is most alike shows where they start and end."""
    a, b, c, d = site.corners
    inner = lexicon.likeness(b, c)
    found = {"v.bc": 2 * inner}
    if c is not d:
        found["v.bd"] = 2 * lexicon.likeness(b, d)
        found["v.b_within"] = (
            2 * max([lexicon.likeness(b, word) for word in site.right[:-1]]) - found["v.bd"]
        )
    if a is not b:
        found["v.ac"] = 2 * lexicon.likeness(a, c)
        found["v.c_within"] = (
            2 * max([lexicon.likeness(c, word) for word in (*site.opening[1:], b)]) - found["v.ac"]
        )
    return found
