"""Who owns, buys, sells and advises whom: one relation for all the claims that state it."""

import math
from collections import defaultdict

from models.facts.questions import RELATIONS, Claim
from models.facts.reading import UNDERSTOOD
from transforms.facts.amounts import parse_value
from transforms.facts.stated import Stated
from transforms.records.facts import Relation

_LIKELY = 0.5
_MOST_REPEATS = 4


def find_relations(stated: Stated) -> tuple[Relation, ...]:
    groups: defaultdict[tuple[str, ...], list[Claim]] = defaultdict(list)
    explained: set[tuple[str, int]] = set()  # mentions with a likelier claim of that relation
    for claim in sorted(stated.claims, key=lambda claim: -claim.chance):
        pair = claim.first, claim.second
        # The issuer is not assumed where the text names the other side.
        is_assumed = UNDERSTOOD in pair and (claim.label, max(pair)) in explained
        if claim.label in RELATIONS and not is_assumed:
            explained.update((claim.label, index) for index in pair)
            ends = [stated.mentions[index].party for index in (claim.first, claim.second)]
            groups[claim.label, *(sorted(ends) if claim.label == "agreement" else ends)].append(
                claim
            )
    found = [
        relation
        for key, claims in groups.items()
        if not _is_outweighed(key, groups) and (relation := _relation(stated, claims))
    ]
    return tuple(sorted(found, key=lambda relation: relation.start))


def _is_outweighed(key: tuple[str, ...], groups: dict[tuple[str, ...], list[Claim]]) -> bool:
    """Whether the same relation is likelier the other way round."""
    label, subject, object = key
    reverse = groups.get((label, object, subject))
    return bool(reverse and reverse[0].chance > groups[key][0].chance)


def _together(claims: list[Claim]) -> float:
    """The chance that any is true. The repeats count for half, as they are not independent."""
    best, *repeats = claims[: 1 + _MOST_REPEATS]
    return 1 - (1 - best.chance) * math.prod(1 - claim.chance for claim in repeats) ** 0.5


def _relation(stated: Stated, claims: list[Claim]) -> Relation | None:
    best = claims[0]
    first, second = stated.mentions[best.first], stated.mentions[best.second]
    subject, object = stated.name_of(first), stated.name_of(second)
    confidence = stated.confidence(best.label, _together(claims))
    if not (subject and object and confidence):
        return None
    value = None
    for claim in claims:  # a value comes with the sentence that gives it
        if claim.details and claim.chance >= min(best.chance, _LIKELY):
            mention, chance = stated.chosen(claim.details[0])
            if mention.name and chance > _LIKELY:
                best, value = claim, mention
                break
    amount, currency, percent = parse_value(value.name if value else "")
    start, end = stated.sentence(best, value)
    return Relation(
        relation=best.label,
        subject=subject,
        object=object,
        subject_key=stated.key_of(first),
        object_key=stated.key_of(second),
        value=value.name if value else None,
        amount=amount,
        currency=currency,
        percent=percent,
        confidence=confidence,
        start=start,
        end=end,
    )
