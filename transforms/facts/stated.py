"""The facts model's claims about one document, in that document's own terms."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from operator import itemgetter

from models.facts.model import Scale
from models.facts.questions import Claim
from models.facts.reading import THE_ISSUER, UNDERSTOOD, Mention
from transforms.records.analysis import Analysis

_AROUND = 300  # characters of a sentence beyond a fact's mentions, since a table has no full stops


@dataclass(frozen=True, slots=True)
class Stated:
    analysis: Analysis
    mentions: Sequence[Mention]
    claims: Sequence[Claim]
    scales: Mapping[str, Scale]

    def name_of(self, mention: Mention) -> str | None:
        """None for an issuer that is not known."""
        return self.analysis.facts.issuer if mention.party == THE_ISSUER else mention.name or None

    def key_of(self, mention: Mention) -> str | None:
        if mention.party == THE_ISSUER:
            return self.analysis.facts.issuer_key
        return (
            None
            if mention.entity_id is None
            else self.analysis.entities[mention.entity_id].name_key
        )

    def confidence(self, label: str, chance: float) -> float | None:
        """None if it is too low to report."""
        scale = self.scales.get(label, Scale())
        confidence = scale.confidence(chance)
        return confidence if confidence >= scale.threshold else None

    def chosen(self, options: Mapping[int, float]) -> tuple[Mention, float]:
        """The likeliest answer and its chance. Mentions that mean the same count together."""
        meanings = {index: _meaning(self.mentions[index]) for index in options}
        totals: defaultdict[object, float] = defaultdict(float)
        for index, chance in options.items():
            totals[meanings[index]] += chance
        best = max(options, key=lambda index: (totals[meanings[index]], options[index]))
        return self.mentions[best], totals[meanings[best]]

    def sentence(self, claim: Claim, value: Mention | None = None) -> tuple[int, int]:
        """The characters of the sentence that states a claim, or of those that it runs over."""
        placed = [self.mentions[own] for own in (claim.first, claim.second) if own > UNDERSTOOD]
        placed += [value] if value else []
        return sentence_around(
            self.analysis, min(own.start for own in placed), max(own.end for own in placed)
        )


def sentence_around(analysis: Analysis, start: int, end: int) -> tuple[int, int]:
    tokens, sentences = analysis.tokens, analysis.sentences
    first, after = tokens.covering(start, end)
    least, most = tokens.covering(start - _AROUND, end + _AROUND)
    opening = sentences[bisect_right(sentences, first, key=itemgetter(0)) - 1][0]
    closing = sentences[bisect_right(sentences, after - 1, key=itemgetter(0)) - 1][1]
    return tokens.starts.item(max(opening, least)), tokens.ends.item(min(closing, most) - 1)


def _meaning(mention: Mention) -> object:
    return mention.party or mention.day or mention.name
