"""Join companies on firm evidence: numbers, full names, tickers and changes of name."""

from collections import Counter
from collections.abc import Hashable

from transforms.parties.clusters import BY_NAME, Clusters
from transforms.store.database import Database, run_script, stream

_DOMINANT = 0.9  # of the documents, for one of several candidates to be the one that is meant
_LIKELY_RENAMED, _SURELY_RENAMED = 0.65, 0.9

_SAME_NUMBER = """
select node, lead, reason from pairs anti join together using (node, lead)
where reason != 'ticker' order by node, lead"""
_SAME_NAME = """
select list((node, documents, key, is_known) order by node) from company_nodes
where is_full group by stem, form having count(*) > 1 order by min(node)"""
# A register may leave out a legal form.
_REGISTERED = """
select entry.node, list(own.node order by own.node)
from company_nodes entry join company_nodes own using (stem)
where entry.is_listed and entry.form = '' and own.form != '' and not own.is_private
group by all order by entry.node"""
# "Zentary Perth (ASX: ZGX)" is a branch of Zentary Gold, and "Zentary plc" its twin in London.
_SAME_TICKER = """
select node, lead from pairs anti join together using (node, lead)
join company_nodes own using (node) join company_nodes other on other.node = lead
where reason = 'ticker' and (own.category = 'fund') = (other.category = 'fund') and if(
    own.form != '' and other.form != '',
    own.form = other.form,
    starts_with(other.stem, own.stem) or starts_with(own.stem, other.stem) and own.is_full
        or list_contains([short.stem for short in own.short_forms], other.stem)
)
order by node, lead"""
# "Harl, now Morvath" tells of a takeover as often as of a new name, and seldom has legal forms.
_RENAMED = f"""
select former, latter from renames
join company_nodes old on old.node = former join company_nodes new on new.node = latter
where confidence >= if(old.is_full and new.is_full, {_LIKELY_RENAMED}, {_SURELY_RENAMED})
    and (old.is_full and new.is_full or is_own) and not old.is_known and not new.is_known
qualify row_number() over (partition by former order by confidence desc, latter) = 1
order by confidence desc, former"""


def join_companies(database: Database, clusters: Clusters) -> None:
    """The surest evidence comes first. None of it joins two companies with different numbers."""
    run_script(database, __package__, "companies.sql")
    for [node] in stream(database, "select node from company_nodes where is_full"):
        clusters.settle(node)
    sure = "select node, number from node_identifiers where is_sure and scheme != 'ISIN'"
    for node, number in stream(database, f"{sure} and number is not null"):
        clusters.mark(node, [number])

    for [namesakes] in stream(database, _SAME_NAME):
        _join_namesakes(clusters, namesakes)
    for node, lead, scheme in stream(database, _SAME_NUMBER):
        join_unless_numbered_apart(clusters, node, lead, scheme)
    for entry, nodes in stream(database, _REGISTERED):
        if len(set(map(clusters.root, nodes))) == 1:
            join_unless_numbered_apart(clusters, entry, nodes[0], "register")
    for node, lead in stream(database, _SAME_TICKER):
        join_unless_numbered_apart(clusters, node, lead, "ticker")
    for former, latter in stream(database, _RENAMED):
        join_unless_numbered_apart(clusters, former, latter, "renamed")


def join_unless_numbered_apart(clusters: Clusters, node: int, target: int, reason: str) -> bool:
    ours, theirs = _numbers(clusters.marks(node)), _numbers(clusters.marks(target))
    if any(ours[scheme].isdisjoint(theirs[scheme]) for scheme in ours.keys() & theirs.keys()):
        return False
    return clusters.join(node, target, reason)


def dominant(weights: Counter[int]) -> int | None:
    """The one of these candidates that has nearly all the weight."""
    [(first, weight)] = weights.most_common(1)
    return first if weight >= _DOMINANT * weights.total() else None


def _numbers(marks: set[Hashable]) -> dict[str, set[str]]:
    """A company's marks are its numbers, such as "ACN 999000127"."""
    numbers: dict[str, set[str]] = {}
    for number in map(str, marks):
        numbers.setdefault(number.partition(" ")[0], set()).add(number)
    return numbers


def _join_namesakes(clusters: Clusters, namesakes: list[tuple[int, int, str, bool]]) -> None:
    """Where companies with different numbers have one name, the name alone is neither's."""
    _, _, usual, is_known = namesakes[0]
    other_spelling = "known body" if is_known else "spelling"
    reasons = {node: BY_NAME if key == usual else other_spelling for node, _, key, _ in namesakes}
    numbered = {node: count for node, count, _, _ in namesakes if clusters.marks(node)}
    plain = [node for node in reasons if node not in numbered]
    weights: Counter[int] = Counter()
    for node, documents in numbered.items():
        for lead in weights:
            if join_unless_numbered_apart(clusters, node, lead, reasons[node]):
                weights[lead] += documents
                break
        else:
            weights[node] = documents
    meant = dominant(weights) if weights else None
    for node in plain:
        clusters.join(node, plain[0] if meant is None else meant, reasons[node])
