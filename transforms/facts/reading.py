"""Make what the facts model reads: the sentences that could state a fact, and their mentions."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from gazetteers.tokens import Tokens, tidy
from models.facts.questions import POST_REACH
from models.facts.reading import PLACELESS, THE_ISSUER, Bit, Kind, Mention, Reading
from transforms.facts.amounts import MONEY, PERCENT
from transforms.facts.days import YEARS, Days
from transforms.facts.mentions import named_parties, outermost_names, tagged_roles
from transforms.facts.words import Words
from transforms.names.keys import bare_key, name_key
from transforms.records.analysis import Analysis
from transforms.records.entity import Entity

_DEPTHS = (400, 1500, 6000)  # characters
_AS_ONE_UNIT = (Kind.DAY, Kind.MONEY, Kind.PERCENT)

Mask = NDArray[np.bool_]
Spans = Sequence[Entity] | Sequence[Mention]


def make_reading(analysis: Analysis) -> Reading:
    tokens = analysis.tokens
    names = [entity for _, entity in outermost_names(analysis.entities)]
    parties, roles = named_parties(analysis), list(tagged_roles(analysis))
    in_name, in_role = _covered(tokens, names), _covered(tokens, roles)
    tagged = in_name | in_role
    words = Words(analysis, ~tagged)
    people = [own for own in parties if own.kind is Kind.PERSON]
    parties += words.pronouns(people)
    roles = _near([*roles, *words.posts()], [own for own in parties if own.kind is Kind.PERSON])

    others = [
        own for own in parties if own.party != THE_ISSUER and not own.flags >> Bit.AUTHORITY & 1
    ]
    opens = np.zeros(len(tokens), bool)
    opens[[first for first, _ in analysis.sentences]] = True
    sentence_of = opens.cumsum()
    kept = np.isin(sentence_of, sentence_of[_covered(tokens, [*others, *roles])])
    days = Days(analysis)
    values = [own for own in _values(analysis, kept, days) if not _meets(tokens, own, tagged)]
    values += list(days.nows(words.spans("now"), values))
    found = [*parties, *roles, *values, *words.issuers(), *words.capacities()]
    firsts, ends = _token_ranges(tokens, found)
    is_kept = (kept[firsts] & kept[ends - 1]).tolist()
    mentions = sorted((own for own, keep in zip(found, is_kept, strict=True) if keep), key=_order)

    flags = (
        1 << tokens.gaps.astype(np.int64)
        | opens << Bit.OPENS_SENTENCE
        | (kept & ~np.roll(kept, 1)) << Bit.AFTER_SKIP
        | in_role << Bit.IN_ROLE
        | _covered(tokens, [e for e in analysis.entities if e.type == "OFFICER"]) << Bit.IN_OFFICER
        | in_name << Bit.OTHER_NAME
        | 1 << Bit.DEPTH + np.searchsorted(_DEPTHS, tokens.starts)
    )
    own_flags = np.array([own.flags | 1 << Bit.KIND + own.kind for own in mentions], np.int64)
    np.bitwise_or.at(flags, _token_ranges(tokens, mentions)[0], own_flags)
    return _in_units(analysis, days, kept, flags, names, mentions)


def _in_units(
    analysis: Analysis,
    days: Days,
    kept: Mask,
    flags: NDArray[np.int64],
    names: Sequence[Entity],
    mentions: list[Mention],
) -> Reading:
    """Make one unit of each name, day and amount."""
    tokens = analysis.tokens
    amounts = [
        own for own in mentions if own.kind in _AS_ONE_UNIT and not own.flags >> Bit.UNTAGGED & 1
    ]
    goes_on = np.zeros(len(tokens), bool)
    spelled: dict[int, str] = {}
    for spans, words in ((names, map(_last_word, names)), (amounts, [""] * len(amounts))):
        firsts, ends = _token_ranges(tokens, spans)
        goes_on |= _mask(len(tokens), firsts + 1, ends)
        spelled.update(zip(firsts.tolist(), words, strict=True))
    heads = np.flatnonzero(~goes_on)
    lasts = np.append(heads[1:], len(tokens))[: len(heads)] - 1
    heads, lasts = heads[kept[heads]], lasts[kept[heads]]
    read = [
        (spelled[head], 0) if head in spelled else _plain(tokens.words[head], days)
        for head in heads.tolist()
    ]
    flags = flags[heads] | np.array([own for _, own in read], np.int64)
    columns = flags, tokens.starts[heads], tokens.ends[lasts]
    words = [word for word, _ in read]
    return Reading(analysis.document.text, words, *columns, [*PLACELESS, *mentions])


def _plain(word: str, days: Days) -> tuple[str, int]:
    """An ordinary token as the model reads it, and its flags."""
    if word in YEARS:
        return "0000", days.year_flag(YEARS[word])
    return ("0", 0) if word[0].isdigit() else _lowered(word)


@lru_cache(maxsize=2**15)
def _lowered(word: str) -> tuple[str, int]:
    is_capitals = len(word) > 1 and word.isupper()
    flags = word[0].isupper() << Bit.CAPITAL | is_capitals << Bit.CAPITALS
    return word.lower().replace("’", "'"), flags


def _last_word(name: Entity) -> str:
    """The "securities" or "project" of a name. No other part of it says what it does."""
    words = bare_key(name_key(name.name)).split() if name.type in ("ORG", "ASSET") else []
    return words[-1] if len(words) > 1 else ""


def _values(analysis: Analysis, kept: Mask, days: Days) -> Iterator[Mention]:
    text, tokens = analysis.document.text, analysis.tokens
    edges = np.flatnonzero(np.diff(kept, prepend=False, append=False))
    starts, ends = tokens.starts[edges[::2]].tolist(), tokens.ends[edges[1::2] - 1].tolist()
    for start, end in zip(starts, ends, strict=True):
        yield from days.within(start, end)
        for kind, pattern in ((Kind.MONEY, MONEY), (Kind.PERCENT, PERCENT)):
            for match in pattern.finditer(text, start, end):
                yield Mention(kind, *match.span(), tidy(match[0]))


def _near(roles: Sequence[Mention], people: Iterable[Mention]) -> list[Mention]:
    starts = np.sort([person.start for person in people])
    middles = np.array([role.start for role in roles])
    counts = starts.searchsorted(middles + POST_REACH) - starts.searchsorted(middles - POST_REACH)
    return [role for role, count in zip(roles, counts.tolist(), strict=True) if count]


def _order(mention: Mention) -> tuple[int, int]:
    return mention.start, -mention.end


def _meets(tokens: Tokens, mention: Mention, mask: Mask) -> bool:
    return bool(mask[slice(*tokens.covering(mention.start, mention.end))].any())


def _token_ranges(tokens: Tokens, spans: Spans) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    firsts = tokens.ends.searchsorted([span.start for span in spans], "right")
    return firsts, tokens.starts.searchsorted([span.end for span in spans])


def _covered(tokens: Tokens, spans: Spans) -> Mask:
    return _mask(len(tokens), *_token_ranges(tokens, spans))


def _mask(length: int, firsts: NDArray[np.int64], ends: NDArray[np.int64]) -> Mask:
    steps = np.bincount(firsts, minlength=length + 1) - np.bincount(ends, minlength=length + 1)
    return steps.cumsum()[:length] > 0
