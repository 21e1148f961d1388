"""Join each name that has no legal form to the company that it stands for, if that is clear.

Only the short name moves, and only once, so it never chains two companies together.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from gazetteers.wordlists import word_set
from transforms.parties.clusters import BY_NAME, Clusters
from transforms.parties.companies import dominant, join_unless_numbered_apart
from transforms.parties.company_names import WITHOUT_FORM, WITHOUT_GROUP, WITHOUT_INDUSTRY
from transforms.store.database import Database, run_script, stream

_PLACEHOLDERS = word_set("rules/placeholders") | word_set("rules/own_terms")
# A name that stands alone far more often than its supposed full form is a body of its own, as a
# group is beside one of its divisions.
_OUTSHINES = 4

# The longest come first, so that "Zentary Group" has its place when "Zentary" looks for one.
_SHORTS_AND_MEANINGS = f"""
select * from (
    select stem, node, null as source, home, is_vague, is_branded, in_market, code from short_nodes
    union all by name
    select meanings.stem, node, source, home, meanings.documents, rank,
           is_listed or coalesce(long.has_code, false) as is_listed,
           starts_with(company_nodes.stem, meanings.stem) and (
               is_branch or not is_branded or short.documents > long.documents
           ) as may_be_branch,
           2 * short.documents <= long.documents as is_usual
    from meanings join company_nodes using (node)
    join popularity short on short.stem = meanings.stem
    left join popularity long on long.stem = company_nodes.stem
    where source = 'code' or rank = {WITHOUT_GROUP}
        or rank is not null and (is_full and not is_private or long.is_issuer)
        or short.documents <= {_OUTSHINES} * long.documents
)
order by length(stem) desc, stem, node, source, home"""


class _Short(NamedTuple):
    node: int
    home: str
    is_vague: bool
    is_branded: bool
    in_market: bool  # its documents name a company of the register
    code: str | None  # that its documents give it


class _Meaning(NamedTuple):
    node: int
    source: str  # "name", "defined" or "code"
    home: str | None  # of the documents that show it
    documents: int
    rank: int | None
    is_listed: bool  # it is in the register, or has a ticker
    may_be_branch: bool  # of a group that goes by the short name
    is_usual: bool  # the short name seldom stands without it


_Choice = tuple[int, str]  # a node to join, and the reason


def join_short_names(database: Database, clusters: Clusters) -> None:
    run_script(database, __package__, "short_names.sql")
    for stem, rows in groupby(stream(database, _SHORTS_AND_MEANINGS), itemgetter(0)):
        shorts, meanings = [], []
        for _, node, source, home, vague, branded, in_market, code, *of_meaning in rows:
            if source:
                meanings.append(_Meaning(node, source, home, *of_meaning))
            else:
                shorts.append(_Short(node, home, vague, branded, in_market, code))
        if stem in _PLACEHOLDERS or not shorts:
            continue
        if meanings and (free := _free(clusters, shorts)):
            _attach(clusters, free, meanings)
        has_rivals = (
            len({clusters.root(meaning.node) for meaning in meanings}) > 1
            or len({short.code for short in shorts if short.code}) > 1
        )
        by_home = shorts[0].is_vague and (has_rivals or len(stem) < 3)
        _join_the_rest(clusters, _free(clusters, shorts), by_home=by_home)
        for short in shorts:
            clusters.settle(short.node)


def _free(clusters: Clusters, shorts: Sequence[_Short]) -> list[_Short]:
    """Those that are with no full name yet, nor with a longer one."""
    return [short for short in shorts if not clusters.is_settled(short.node)]


def _attach(clusters: Clusters, shorts: Sequence[_Short], meanings: Sequence[_Meaning]) -> None:
    by_home = defaultdict(list)
    for meaning in meanings:
        by_home[meaning.home].append(meaning)
    anywhere = _anywhere(clusters, shorts[0], meanings)
    in_market = anywhere or _in_market(clusters, meanings)
    choices: defaultdict[int, list[tuple[int, _Choice]]] = defaultdict(list)
    for short in shorts:
        if short.home in by_home:
            choice = _at_home(clusters, by_home[short.home])
        else:
            choice = in_market if short.in_market else anywhere
        if choice:
            choices[clusters.root(short.node)].append((short.node, choice))
    for chosen in choices.values():  # nodes that were joined before must agree
        if len({clusters.root(target) for _, (target, _) in chosen}) == 1:
            for node, (target, reason) in chosen:
                if join_unless_numbered_apart(clusters, node, target, reason):
                    clusters.explain(node, reason)


def _at_home(clusters: Clusters, meanings: Sequence[_Meaning]) -> _Choice | None:
    """By what the same issuer's other documents define, or else by the companies that they name."""
    ranked = _best_ranked(meanings)
    defined = [meaning for meaning in meanings if meaning.source == "defined"]
    if ranked and ranked[0].rank == WITHOUT_FORM:
        defined = []
    meant = _dominant(clusters, defined or ranked)
    return None if meant is None else (meant, "same issuer")


def _anywhere(clusters: Clusters, short: _Short, meanings: Sequence[_Meaning]) -> _Choice | None:
    """By what any documents say. A witness is an issuer whose documents bear the meaning out."""
    ranked = [own for own in _best_ranked(meanings) if (own.rank or 0) <= WITHOUT_INDUSTRY]
    rank = ranked[0].rank if ranked else None
    defined = _believed_definitions(clusters, meanings)
    if rank in (WITHOUT_FORM, WITHOUT_GROUP):
        candidates, reason = ranked, "legal form" if rank == WITHOUT_FORM else "short form"
    else:
        candidates, reason = ranked + defined, "defined" if defined else "short form"
    meant = _dominant(clusters, candidates)
    if meant is None:
        return None
    # Many could go by plain words, and three letters are the initials of many.
    if rank == WITHOUT_FORM:
        witnesses, is_doubtful = ranked + defined, short.is_vague and not short.is_branded
    else:
        is_plain = rank == WITHOUT_INDUSTRY and not short.is_branded
        witnesses, is_doubtful = defined, short.is_vague or is_plain
    homes = {own.home for own in witnesses if own.home and clusters.root(own.node) == meant}
    return None if is_doubtful and len(homes) < 2 else (meant, reason)


def _believed_definitions(clusters: Clusters, meanings: Sequence[_Meaning]) -> list[_Meaning]:
    """That a name begins with a short one may be all that resolved it, and a branch's does too."""
    defined = [meaning for meaning in meanings if meaning.source == "defined"]
    homes = defaultdict(set)
    for meaning in defined:
        homes[clusters.root(meaning.node)].add(meaning.home)
    return [
        own
        for own in defined
        if own.is_listed
        or not own.may_be_branch
        or (own.is_usual and len(homes[clusters.root(own.node)]) > 1)
    ]


def _in_market(clusters: Clusters, meanings: Sequence[_Meaning]) -> _Choice | None:
    """The listed company with this very name, or that has it as its code and goes by it too."""
    named = {
        clusters.root(own.node) for own in meanings if own.is_listed and own.rank == WITHOUT_FORM
    }
    coded = {clusters.root(own.node) for own in meanings if own.source == "code"}
    going_by = {clusters.root(own.node) for own in meanings if own.source != "code"}
    meant = named or coded & going_by
    return (meant.pop(), "register") if len(meant) == 1 else None


def _best_ranked(meanings: Iterable[_Meaning]) -> list[_Meaning]:
    ranked = [meaning for meaning in meanings if meaning.rank]
    best = min((meaning.rank or 0 for meaning in ranked), default=0)
    return [meaning for meaning in ranked if meaning.rank == best]


def _dominant(clusters: Clusters, meanings: Sequence[_Meaning]) -> int | None:
    weights: Counter[int] = Counter()
    for meaning in meanings:
        weights[clusters.root(meaning.node)] += max(1, meaning.documents)
    return dominant(weights) if weights else None


def _join_the_rest(clusters: Clusters, shorts: Sequence[_Short], *, by_home: bool) -> None:
    """Those that found no fuller name are one body, unless the name is known to have several."""
    leads: dict[str, int] = {}
    for short in shorts:
        lead = leads.setdefault(short.home if by_home else "", short.node)
        join_unless_numbered_apart(clusters, short.node, lead, BY_NAME)
