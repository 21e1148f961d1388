"""The conjunction classifier: four small models, stored as numbers and applied with numpy alone."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Self

from gazetteers.candidates import Word
from models.conjunctions.classes import ClassModel
from models.conjunctions.copying import choose_copy, outer_items
from models.conjunctions.counts import Counts
from models.conjunctions.extent import trim
from models.conjunctions.joins import join_features
from models.conjunctions.lexicon import Lexicon
from models.conjunctions.linear import Scorer
from models.conjunctions.names import describe
from models.conjunctions.paper import pattern_of
from models.conjunctions.records import LABELS, Conjunction, Join, Label
from models.conjunctions.sites import Site, find_sites
from models.conjunctions.stored import packed, read_arrays, write_arrays
from models.conjunctions.tagged_text import TaggedText

_CLASSIFIER, _COUNTS = "conjunctions.safetensors", "counts.safetensors"
_SCORERS = ("stops", "shares", "plurals")
_BATCH = 512  # conjunctions
_WORTH_A_COPY = 0.03  # below this chance, what would be shared is not worked out


@dataclass(frozen=True, slots=True, eq=False)
class ConjunctionClassifier:
    """Finds a text's candidates, classifies their conjunctions and completes their names."""

    lexicon: Lexicon
    stops: Scorer  # whether a candidate ends at a gap
    classes: ClassModel
    shares: Scorer  # whether these are the words to copy
    plurals: Scorer  # whether a copied plural is made singular

    @classmethod
    def load(cls, path: str | None = None) -> Self:
        """Load a local or remote folder that `save` wrote, or the shipped one.

        Raises ValueError if it is unusable.
        """
        arrays = read_arrays(path, _CLASSIFIER)
        try:
            names = json.loads(arrays["names"].tobytes())
            stops, shares, plurals = (Scorer(names[part], arrays[part]) for part in _SCORERS)
            lexicon = Lexicon(load_counts(path))
            return cls(lexicon, stops, ClassModel(names["classes"], arrays), shares, plurals)
        except (KeyError, json.JSONDecodeError) as error:
            raise ValueError(
                f"The conjunction classifier in {path} is damaged: {error!r}"
            ) from error

    def save(self, path: str) -> None:
        scorers = {part: getattr(self, part) for part in _SCORERS}
        models = {**scorers, "classes": self.classes}
        names = packed({part: model.names for part, model in models.items()})
        weights = {part: scorer.weights for part, scorer in scorers.items()}
        counts = self.lexicon.counts
        write_arrays(path, _COUNTS, {"checksums": counts.checksums, "levels": counts.levels})
        write_arrays(path, _CLASSIFIER, {"names": names, **weights, **self.classes.arrays})

    def read(
        self, tagged: TaggedText, stretches: Sequence[Sequence[Word]] | None = None
    ) -> list[Conjunction]:
        """One row for each candidate, in the order of the text, or of some of its stretches."""
        candidates = [
            words
            for stretch in (tagged.stretches() if stretches is None else stretches)
            for words in trim(stretch, tagged, self.lexicon, self.stops)
        ]
        sites = [list(find_sites(words)) for words in candidates]
        chances = iter(self._probabilities([site for found in sites for site in found], tagged))
        return [self._row(found, [next(chances) for _ in found], tagged) for found in sites]

    def _probabilities(self, sites: Sequence[Site], tagged: TaggedText) -> list[list[float]]:
        found = []
        for start in range(0, len(sites), _BATCH):
            batch = sites[start : start + _BATCH]
            features = [join_features(site, tagged, self.lexicon) for site in batch]

            # A side of one word has nothing to lend.
            possible = [
                (True, True, site.right[0] is not site.words[-1], len(site.opening) > 1)
                for site in batch
            ]
            chances = self.classes.probabilities(features) * possible
            found += (chances / chances.sum(1, keepdims=True)).tolist()
        return found

    def _row(
        self, sites: Sequence[Site], chances: Sequence[list[float]], tagged: TaggedText
    ) -> Conjunction:
        words = sites[0].words
        by_place = {site.at: row for site, row in zip(sites, chances, strict=True)}
        labels = {at: LABELS[row.index(max(row))] for at, row in by_place.items()}
        joins = [self._join(words, at, row, labels, tagged) for at, row in by_place.items()]
        commas = [word.start for word in words if word.kind == "comma"]
        start, end = words[0].start, words[-1].end
        if tagged.token(words[-1].last) == ".":
            end -= 1
        return describe(tagged.text, (start, end), " ".join(pattern_of(words)), joins, commas)

    def _join(
        self,
        words: Sequence[Word],
        at: int,
        chances: list[float],
        labels: dict[int, Label],
        tagged: TaggedText,
    ) -> Join:
        copying = LABELS[chances.index(max(chances[2:]), 2)]
        label, copy = labels[at], None
        if max(chances[2:]) >= _WORTH_A_COPY:
            first, last = outer_items(words, at, labels | {at: copying})
            copy = choose_copy(
                copying, first, last, tagged, self.lexicon, self.shares, self.plurals
            )
        if label == copying and copy is None:
            label = "external"
        return Join(words[at].start, label, chances[LABELS.index(label)], tuple(chances), copy)


def load_counts(path: str | None = None) -> Counts:
    """The counts of a classifier's folder, or of the shipped one."""
    if path is None:
        return _shipped_counts()
    arrays = read_arrays(path, _COUNTS)
    return Counts(arrays["checksums"], arrays["levels"])


@cache
def _shipped_counts() -> Counts:
    arrays = read_arrays(None, _COUNTS)
    return Counts(arrays["checksums"], arrays["levels"])
